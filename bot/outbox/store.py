"""The outbox's table."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import fields
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, delete, func, or_, select, update

from bot.outbox.row import Row
from db.database import Database
from db.schema import outbox
from db.session import Session
from db.shards import Shard, on_shard

c = outbox.c
_NAMES = [field.name for field in fields(Row)]
_ALL = select(*(c[name] for name in _NAMES))
_SAME = (
    c.kind == bindparam("its_kind"),
    c.subject == bindparam("its_subject"),
    c.serial == bindparam("its_serial"),
)
_END, _PUT_OFF = delete(outbox).where(*_SAME), update(outbox).where(*_SAME)
_AMONG = _ALL.where(
    c.kind == bindparam("of_kind"), c.subject.in_(bindparam("subjects", expanding=True))
)


class Outbox:
    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        self._database = database
        self._now = now
        self._settled: dict[tuple[str, str, int], Row | None] = {}
        """What has become of rows, until ``flush`` stores it."""
        self.on_due: Callable[[], None] = lambda: None
        """Called after a commit that has added a row which is due."""

    async def add(self, session: Session, rows: Iterable[Row]) -> None:
        rows = list({row.key: row for row in rows}.values())
        await session.put(outbox, *({name: getattr(row, name) for name in _NAMES} for row in rows))
        if any(row.due_at <= self._now() for row in rows):
            session.after_commit.add(self.on_due)

    def settle(self, row: Row, then: Row | None = None) -> None:
        """Ends the row, or puts it off, unless a newer one has replaced it. It costs no commit of
        its own, so a kill may have the row delivered again."""
        self._settled[*row.key, row.serial] = then

    async def flush(self) -> None:
        if not (settled := dict(self._settled)):
            return
        ended, put_off = [], []
        for (kind, subject, serial), then in settled.items():
            same = {"its_kind": kind, "its_subject": subject, "its_serial": serial}
            if then:
                put_off.append(same | {name: getattr(then, name) for name in _NAMES})
            else:
                ended.append(same)

        async def job(session: Session) -> None:
            await session.change_each(_END, ended)
            await session.change_each(_PUT_OFF, put_off)

        await self._database.write(job)
        self._settled = {k: v for k, v in self._settled.items() if settled.get(k, ...) is not v}

    async def owed(self, session: Session, kind: str, subjects: Iterable[object]) -> list[Row]:
        """The rows of that kind and those subjects, with what has become of them so far."""
        settled = self._settled  # A flush puts a new one in its place.
        wanted = {"of_kind": kind, "subjects": [str(subject) for subject in subjects]}
        rows = (Row(*found) for found in await session.rows(_AMONG, wanted))
        return [left for row in rows if (left := settled.get((*row.key, row.serial), row))]

    async def has(self, session: Session, row: Row) -> bool:
        """Whether it has neither ended nor been replaced."""
        return row.serial in [r.serial for r in await self.owed(session, row.kind, [row.subject])]

    async def due(
        self, shard: Shard, limit: int, but_servers: Collection[int], but_channels: Collection[int]
    ) -> list[Row]:
        """Oldest first. Only one of this and ``flush`` may run at a time."""
        query = _ALL.where(c.due_at <= self._now(), on_shard(outbox, shard))
        for column, but in ((c.guild_id, but_servers), (c.channel_id, but_channels)):
            if but:
                query = query.where(column.not_in(sorted(but)))
        found = await self._database.read(lambda s: s.rows(query.order_by(c.due_at).limit(limit)))
        rows = (Row(*each) for each in found)
        return [row for row in rows if (*row.key, row.serial) not in self._settled]

    async def is_behind_in(self, channel_id: int) -> bool:
        late = select(c.kind).where(self._late(), c.channel_id == channel_id).limit(1)
        return bool(await self._database.read(lambda session: session.rows(late)))

    def _late(self) -> ColumnElement[bool]:
        return or_(c.due_at <= self._now(), c.tries > 0)

    async def backlog(self, shard: Shard) -> tuple[int, timedelta]:
        """How many rows are due or failing, and for how long the oldest has been."""
        now = self._now()
        oldest = func.min(func.coalesce(c.failing_since, c.due_at))
        late = self._late(), on_shard(outbox, shard)
        query = select(func.count(), oldest).where(*late)
        ((count, since),) = await self._database.read(lambda session: session.rows(query))
        return count, now - (since or now)
