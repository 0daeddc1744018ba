"""How far each person has climbed, which belongs to no server."""

from datetime import datetime

from sqlalchemy import bindparam, or_, select

from bot.engine.starts import Start
from bot.features.ladder.rules import Climb, Rung
from db.schema import ladders, matches
from db.session import Session

_NOT_AGAIN_WITHIN = 10
_BEATEN = select(ladders.c.beaten).where(
    ladders.c.user_id == bindparam("user"), ladders.c.game == bindparam("of_game")
)
_RECENT = (
    select(matches.c.variant, matches.c.moves, matches.c.preset)
    .where(
        or_(matches.c.first_id == bindparam("user"), matches.c.second_id == bindparam("user")),
        matches.c.game == bindparam("of_game"),
        matches.c.kind == Rung.name,
    )
    .order_by(matches.c.id.desc())
    .limit(_NOT_AGAIN_WITHIN)
)


async def climb(session: Session, user_id: int, game: str) -> Climb:
    return Climb(game, await session.value(_BEATEN, {"user": user_id, "of_game": game}) or 0)


async def beat(session: Session, user_id: int, game: str, rung: int, now: datetime) -> None:
    """A win on a lower rung, in a match that was left open, changes nothing."""
    await session.lock(user_id)
    if rung > (await climb(session, user_id, game)).beaten:
        row = {"user_id": user_id, "game": game, "beaten": rung, "changed_at": now}
        await session.put(ladders, row)


async def recent_starts(session: Session, user_id: int, game: str) -> list[Start]:
    rows = await session.rows(_RECENT, {"user": user_id, "of_game": game})
    return [Start(variant, tuple(moves.split()[:preset])) for variant, moves, preset in rows]
