"""Each person's progress in the lessons, which belongs to no server."""

from dataclasses import asdict, fields

from sqlalchemy import bindparam, insert, select, update

from bot.features.lessons.progress import Progress
from db.schema import lessons
from db.session import Session

c = lessons.c
_OF_GAME = c.user_id == bindparam("user"), c.game == bindparam("of_game")
_LOAD = (
    select(*(c[field.name] for field in fields(Progress)))
    .where(*_OF_GAME)
    .order_by(c.changed_at.desc())
)
_UPDATE = update(lessons).where(*_OF_GAME, c.lesson == bindparam("of_lesson"))
_INSERT = insert(lessons)


async def progress(session: Session, user_id: int, game: str) -> list[Progress]:
    """Newest first."""
    rows = await session.rows(_LOAD, {"user": user_id, "of_game": game})
    return [Progress(*row) for row in rows]


async def save(session: Session, user_id: int, game: str, reached: Progress) -> None:
    """A pass is never taken away."""
    await session.lock(user_id)
    values = asdict(reached)
    changes = {name: value for name, value in values.items() if name != "passed" or value}
    key = {"user": user_id, "of_game": game, "of_lesson": reached.lesson}
    if not (await session.change(_UPDATE, changes | key)).rowcount:
        await session.change(_INSERT, values | {"user_id": user_id, "game": game})
