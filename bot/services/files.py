"""Long lists as files: read a page at a time, written off the event loop, and made to fit."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import PurePath
from typing import NamedTuple, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

from bot.engine.executor import Executor, Lane
from db.database import Database
from db.session import AnyRow, Session

T = TypeVar("T")
Page = Callable[[Session, AnyRow | None], Awaitable[Sequence[AnyRow]]]
"""The rows that follow a row, or the first ones. After the last there are none."""


class File(NamedTuple):
    name: str
    data: bytes


async def read_in_pages(
    database: Database, executor: Executor, page: Page, convert: Callable[[AnyRow], T]
) -> list[T]:
    """Others have their turn at the database and the event loop between two pages."""

    def converted(rows: Sequence[AnyRow]) -> list[T]:
        return [convert(row) for row in rows]

    async def after(last: AnyRow | None) -> Sequence[AnyRow]:
        return await database.read(lambda session: page(session, last))

    found: list[T] = []
    rows = await after(None)
    while rows:
        found += await executor.run(Lane.SHALLOW, partial(converted, rows))
        rows = await after(rows[-1])
    return found


def fitted(
    name: str, records: Sequence[T], write: Callable[[Sequence[T]], bytes], limit: int
) -> list[File]:
    """The plain file if it is within ``limit`` bytes, or else zipped, or else as numbered parts.

    Each part is a whole file of its kind. Only a single record can be over the limit.
    """
    whole = File(name, write(records))
    if len(whole.data) <= limit:
        return [whole]
    files, path = [_zipped(whole)], PurePath(name)
    tries = count(len(files[0].data) // limit + 1)
    while len(files) < len(records) and any(len(file.data) > limit for file in files):
        size = -(-len(records) // next(tries))
        files = [
            _zipped(File(f"{path.stem}-{number}{path.suffix}", write(records[at : at + size])))
            for number, at in enumerate(range(0, len(records), size), 1)
        ]
    return files


def _zipped(file: File) -> File:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    return File(f"{PurePath(file.name).stem}.zip", packed.getvalue())
