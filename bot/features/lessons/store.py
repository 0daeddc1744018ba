"""Each person's progress in the lessons, which belongs to no server."""

from dataclasses import asdict, dataclass, fields
from datetime import datetime

from sqlalchemy import bindparam, select

from db.schema import lessons
from db.session import Session


@dataclass(frozen=True, slots=True)
class Progress:
    """In one lesson."""

    lesson: str
    place: str | None
    """Where it goes on; ``None`` once it has been played to its end."""
    passed: bool
    """Stays true when the lesson is taken again."""
    changed_at: datetime


c = lessons.c
_OF_GAME = c.user_id == bindparam("user"), c.game == bindparam("of_game")
_LOAD = (
    select(*(c[field.name] for field in fields(Progress)))
    .where(*_OF_GAME)
    .order_by(c.changed_at.desc())
)
_PASSED = select(c.passed).where(
    *(column == bindparam(column.name) for column in lessons.primary_key)
)


async def progress(session: Session, user_id: int, game: str) -> list[Progress]:
    """Newest first."""
    rows = await session.rows(_LOAD, {"user": user_id, "of_game": game})
    return [Progress(*row) for row in rows]


async def save(session: Session, user_id: int, game: str, reached: Progress) -> None:
    """A pass is never taken away."""
    key = {"user_id": user_id, "game": game, "lesson": reached.lesson}
    await session.lock(user_id)
    passed = reached.passed or bool(await session.value(_PASSED, key))
    await session.put(lessons, key | asdict(reached) | {"passed": passed})
