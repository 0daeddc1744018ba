"""Attempts at the daily puzzles, puzzle ratings, best runs, and each server's last post."""

from datetime import date

from sqlalchemy import bindparam, func, or_, select

from bot.features.matches.match import Match, Status
from bot.features.matches.store import find, of_player
from bot.features.puzzles.rated import PuzzleRating
from bot.features.puzzles.streak import Streak
from bot.features.ratings.store import LISTED, Key, from_row
from bot.games.outcome import Reason
from bot.games.players import Human
from db.schema import guilds, matches, puzzle_records, standings
from db.session import Session

g, m, r, s = guilds.c, matches.c, puzzle_records.c, standings.c
_OF_DAY = m.guild_id == bindparam("guild"), m.puzzle_day == bindparam("day")
_OF_GAME = *_OF_DAY, m.game == bindparam("game")
_THE_PUZZLE = m.game == bindparam("game"), m.puzzle_day == bindparam("day")
_ANY_ATTEMPT = select(m.id).where(*_OF_DAY).limit(1)
_LAST_ATTEMPT = select(matches).where(*_OF_GAME).order_by(m.id.desc()).limit(1)
_SOLVERS = select(func.count()).where(*_OF_GAME, m.winner == m.host)
_ATTEMPT = select(matches).where(of_player(), *_THE_PUZZLE)
_HELPED = select(m.id).where(
    of_player(in_guild=False), *_THE_PUZZLE, or_(m.assisted, m.reason == Reason.RESIGNED)
)
_MISSED = select(m.id).where(of_player(in_guild=False), *_THE_PUZZLE, m.puzzle_missed)
_DAYS_SOLVED = select(m.puzzle_day, m.slips).where(
    of_player(Status.FINISHED),
    m.game == bindparam("game"),
    m.puzzle_day.is_not(None),
    m.winner == m.host,
    ~m.assisted,
    ~m.puzzle_late,
    ~m.puzzle_missed,
)
_RECORD = select(puzzle_records).where(r.user_id == bindparam("user"), r.game == bindparam("game"))


async def attempt(
    session: Session, guild_id: int, user_id: int, game: str, day: date
) -> Match | None:
    found = await find(session, _ATTEMPT, user=user_id, guild=guild_id, game=game, day=day)
    return found[0] if found else None


async def helped_with(session: Session, user_id: int, game: str, day: date) -> bool:
    """Whether the player has had a hint for a day's puzzle, or its solution, in any server."""
    return bool(await session.rows(_HELPED, {"user": user_id, "game": game, "day": day}))


async def missed(session: Session, user_id: int, game: str, day: date) -> bool:
    """Whether the player has had too many wrong tries at a day's puzzle, in any server."""
    return bool(await session.rows(_MISSED, {"user": user_id, "game": game, "day": day}))


async def days_solved(session: Session, guild_id: int, user_id: int, game: str) -> dict[date, bool]:
    """Those whose puzzle added to the player's streak, each with whether its solve was clean."""
    rows = await session.rows(_DAYS_SOLVED, {"guild": guild_id, "user": user_id, "game": game})
    return {row.puzzle_day: not row.slips for row in rows}


async def rated_so_far(session: Session, user_id: int, game: str) -> tuple[PuzzleRating, list[str]]:
    """With the marks of the latest puzzles, oldest first."""
    for row in await session.rows(_RECORD, {"user": user_id, "game": game}):
        rating = PuzzleRating(row.rating, row.played, row.solved) if row.played else PuzzleRating()
        return rating, (row.recent or "").split()
    return PuzzleRating(), []


async def best_run(session: Session, user_id: int, game: str) -> int:
    rows = await session.rows(_RECORD, {"user": user_id, "game": game})
    return rows[0].best_run or 0 if rows else 0


async def note(session: Session, user_id: int, game: str, **columns: int | str) -> None:
    await session.put(puzzle_records, {"user_id": user_id, "game": game, **columns})


async def last_posted(session: Session, guild_id: int) -> date:
    posted = await session.value(select(g.puzzles_posted).where(g.guild_id == guild_id))
    return posted or date.min


async def note_post(session: Session, guild_id: int, day: date) -> None:
    await session.put(guilds, {"guild_id": guild_id, "puzzles_posted": day})


async def has_begun(session: Session, guild_id: int, day: date) -> bool:
    """Whether anyone in the server has seen that day's puzzles."""
    if await last_posted(session, guild_id) >= day:
        return True
    return bool(await session.rows(_ANY_ATTEMPT, {"guild": guild_id, "day": day}))


async def last_attempt(session: Session, guild_id: int, game: str, day: date) -> Match | None:
    found = await find(session, _LAST_ATTEMPT, guild=guild_id, game=game, day=day)
    return found[0] if found else None


async def solvers(session: Session, guild_id: int, game: str, day: date) -> int:
    return int(await session.value(_SOLVERS, {"guild": guild_id, "game": game, "day": day}))


async def streaks_since(session: Session, key: Key, day: date) -> list[tuple[Human, Streak]]:
    """Of those who began a daily puzzle of that day or a later one."""
    recent = select(func.coalesce(m.first_id, m.second_id)).where(
        m.guild_id == key.guild_id, m.puzzle_day >= day, m.game == key.game
    )
    listed = [s[name] == value for name, value in key._asdict().items()]
    rows = await session.rows(select(standings).where(*listed, LISTED, s.user_id.in_(recent)))
    entries = ((Human(row.user_id, row.name), from_row(row)[2]) for row in rows)
    return [(player, entry) for player, entry in entries if isinstance(entry, Streak)]
