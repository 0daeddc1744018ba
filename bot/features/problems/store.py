"""Posted problems. The attempts at one are matches."""

from sqlalchemy import bindparam, insert, or_, select, update

from bot.features.matches.match import Match
from bot.features.matches.setups import Setup
from bot.features.matches.store import find, of_player
from bot.features.matches.venue import Venue, VenueKind
from bot.features.problems.problem import Assignment, Problem, Tally, Try
from bot.games.analysis import Value
from bot.games.outcome import Outcome, Reason
from bot.games.players import NO_SERVER, Human
from bot.games.rules import Seat
from db.schema import matches, problems
from db.session import AnyRow, Session

c, m = problems.c, matches.c
_LOAD = select(problems).where(c.id == bindparam("problem"))
_INSERT = insert(problems)
_TRIES = (
    select(m.first_id, m.first_name, m.second_id, m.second_name, m.host, m.problem_goal)
    .add_columns(m.reason, m.winner, m.assisted)
    .where(m.problem_id == bindparam("problem"))
    .order_by(m.id)
)
_LAST_ATTEMPT = (
    select(matches)
    .where(m.problem_id == bindparam("problem"), of_player(in_guild=False))
    .order_by(m.id.desc())
    .limit(1)
)
_PLAYED_IN = select(m.guild_id).where(of_player(in_guild=False), m.guild_id != NO_SERVER)
_SET_FOR = select(problems).where(
    c.user_id != bindparam("user"),
    c.variant.startswith(bindparam("game")),
    or_(c.guild_id == bindparam("guild"), c.guild_id.in_(_PLAYED_IN)),
    or_(c.guild_id != NO_SERVER, c.channel_id == bindparam("channel")),
)


async def add(session: Session, problem: Problem) -> int:
    venue, setup = problem.venue, problem.setup
    row = {
        "guild_id": venue.guild_id,
        "venue": venue.kind.value,
        "channel_id": venue.channel_id,
        "user_id": problem.author.id,
        "name": problem.author.name,
        "variant": setup.variant,
        "moves": " ".join(setup.moves),
        "first_mark": setup.first_mark,
        "goal": problem.goal.value,
        "note": problem.note,
        "language": problem.language,
        "created_at": problem.created_at,
    }
    return await session.add(_INSERT, row)


async def load(session: Session, problem_id: int) -> Problem | None:
    rows = await session.rows(_LOAD, {"problem": problem_id})
    return _from_row(rows[0]) if rows else None


async def set_for(session: Session, user_id: int, venue: Venue, game: str) -> list[Problem]:
    """By others, in the server or conversation ``venue`` and wherever else the user has played."""
    where = {"user": user_id, "guild": venue.guild_id, "channel": venue.channel_id, "game": game}
    return [_from_row(row) for row in await session.rows(_SET_FOR, where)]


async def last_attempt(session: Session, problem_id: int, user_id: int) -> Match | None:
    found = await find(session, _LAST_ATTEMPT, problem=problem_id, user=user_id)
    return found[0] if found else None


def _from_row(row: AnyRow) -> Problem:
    return Problem(
        id=row.id,
        venue=Venue(VenueKind(row.venue), row.guild_id, row.channel_id),
        message_id=row.message_id,
        author=Human(row.user_id, row.name),
        setup=Setup(row.variant, tuple(row.moves.split()), row.first_mark),
        goal=Value(row.goal),
        note=row.note,
        language=row.language,
        created_at=row.created_at,
    )


async def place(session: Session, problem_id: int, message_id: int | None) -> None:
    await session.change(update(problems).where(c.id == problem_id).values(message_id=message_id))


async def tally(session: Session, problem_id: int) -> Tally:
    tries = []
    for row in await session.rows(_TRIES, {"problem": problem_id}):
        player = Human(*(row[2:4] if row.host else row[:2]))
        winner = None if row.winner is None else Seat(row.winner)
        outcome = row.reason and Outcome(Reason(row.reason), winner)
        solved = Assignment(problem_id, Value(row.problem_goal)).met_by(outcome, Seat(row.host))
        tries.append(Try(player, solved, row.assisted))
    return Tally.of(tries)
