"""What the rules of fair play ask of earlier matches."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import bindparam, func, select, union_all

from bot.features.matches.match import Match, Stakes, Status
from bot.features.matches.store import find, of_player
from bot.games.outcome import Reason
from bot.games.players import Computer
from db.schema import matches
from db.session import Session

c = matches.c
_FRESH = (
    select(c.variant, c.moves, c.preset)
    .where(of_player(Status.LIVE, Status.FINISHED, in_guild=False), c.fresh)
    .where(c.game == bindparam("game"))
    .order_by(c.id.desc())
    .limit(bindparam("limit"))
)
_THEIR_SEATS = (
    select(c.id).where(
        seat.in_(bindparam("users", expanding=True)),
        c.status == Status.FINISHED,
    )
    for seat in (c.first_id, c.second_id)
)
_ABORTED = select(matches).where(
    c.id.in_(union_all(*_THEIR_SEATS)),
    c.reason == Reason.ABORTED,
    c.stakes == Stakes.TOO_SHORT,
    c.changed_at >= bindparam("since"),
)
_FIRST_SEEN = select(func.min(c.created_at)).where(of_player())
_FROM_START = select(matches).where(
    of_player(Status.FINISHED),
    c.start_key == bindparam("start"),
    c.season == bindparam("season"),
    c.stakes == Stakes.UNRATED,
)


async def fresh_starts(
    session: Session, user_id: int, game: str, limit: int
) -> list[tuple[str, tuple[str, ...]]]:
    """The variant and the preset moves of a player's latest, in any server."""
    rows = await session.rows(_FRESH, {"user": user_id, "game": game, "limit": limit})
    return [(row.variant, tuple(row.moves.split()[: row.preset])) for row in rows]


async def aborted(session: Session, user_ids: Collection[int], since: datetime) -> list[Match]:
    """Those players' matches in any server that would have been rated, whoever was absent."""
    return await find(session, _ABORTED, users=sorted(user_ids), since=since)


async def first_seen(session: Session, guild_id: int, user_id: int) -> datetime | None:
    seen: datetime | None = await session.value(_FIRST_SEEN, {"guild": guild_id, "user": user_id})
    return seen


async def counted_from(session: Session, match: Match, season: int) -> list[Match]:
    """The player's counted matches against the same level from the same start."""
    assert isinstance(match.computer, Computer)
    found = await find(
        session,
        _FROM_START,
        guild=match.guild_id,
        user=match.people[0].id,
        start=match.start_key,
        season=season,
    )
    return [old for old in found if old.computer == match.computer and old.on_a_table]
