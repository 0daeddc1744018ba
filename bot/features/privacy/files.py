"""Long lists as files: read a page at a time, kept compressed, and made to fit."""

import time
import zlib
from array import array
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BufferedWriter, BytesIO
from itertools import count, islice
from pathlib import PurePath
from typing import IO, Any, NamedTuple, TypeVar, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.engine.executor import Executor, Lane
from db.database import Database
from db.session import AnyRow, Session

T = TypeVar("T")
Page = Callable[[Session, AnyRow | None], Awaitable[Sequence[AnyRow]]]
"""The rows that follow a row, or the first ones. After the last there are none."""

LARGEST_FILE = 10 * 2**20
"""Even where Discord would take more, because a file is in memory while it is sent."""
_ZIPPED_AT_ONCE = 2**18


class File(NamedTuple):
    name: str
    data: bytes


class Layout(NamedTuple):
    """What a whole file has around its records."""

    before: bytes = b""
    between: bytes = b""
    after: bytes = b""


class Records:
    """A file's records, of which only one page at a time is not compressed."""

    def __init__(self) -> None:
        self._pages: list[tuple[bytes, array[int]]] = []

    def add(self, page: Iterable[bytes]) -> None:
        records = list(page)
        self._pages.append((zlib.compress(b"".join(records), 1), array("I", map(len, records))))

    def __len__(self) -> int:
        return sum(len(sizes) for _, sizes in self._pages)

    def __iter__(self) -> Iterator[bytes]:
        for packed, sizes in self._pages:
            yield from map(BytesIO(zlib.decompress(packed)).read, sizes)

    def size(self, layout: Layout) -> int:
        """Of one plain file with them all."""
        around = len(layout.before + layout.after) + len(layout.between) * max(len(self) - 1, 0)
        return around + sum(sum(sizes) for _, sizes in self._pages)


async def each_page(
    database: Database, executor: Executor, page: Page, take: Callable[[Sequence[AnyRow]], None]
) -> None:
    """``take`` runs off the event loop, and others have their turn between two pages."""

    async def after(last: AnyRow | None) -> Sequence[AnyRow]:
        return await database.read(lambda session: page(session, last))

    rows = await after(None)
    while rows:
        await executor.run(Lane.SHALLOW, partial(take, rows))
        rows = await after(rows[-1])


async def read_in_pages(
    database: Database, executor: Executor, page: Page, convert: Callable[[AnyRow], T]
) -> list[T]:
    found: list[T] = []
    await each_page(database, executor, page, lambda rows: found.extend(map(convert, rows)))
    return found


async def read_records(
    database: Database, executor: Executor, page: Page, convert: Callable[[AnyRow], bytes]
) -> Records:
    records = Records()
    await each_page(database, executor, page, lambda rows: records.add(map(convert, rows)))
    return records


def fitted(name: str, records: Records, layout: Layout, limit: int) -> list[File]:
    """The plain file if it is within ``limit`` bytes, or else zipped, or else as numbered parts.

    Each part is a whole file of its kind. Only a single record can be over the limit.
    """
    limit, path, total = min(limit, LARGEST_FILE), PurePath(name), len(records)
    if records.size(layout) <= limit:
        _write(plain := BytesIO(), records, layout)
        return [File(name, plain.getvalue())]
    files = [_zipped(name, records, layout)]
    tries = count(len(files[0].data) // limit + 1)
    while len(files) < total and any(len(file.data) > limit for file in files):
        size, left = -(-total // next(tries)), iter(records)
        files.clear()
        files += (
            _zipped(f"{path.stem}-{number}{path.suffix}", islice(left, size), layout)
            for number, _ in enumerate(range(0, total, size), 1)
        )
    return files


def _write(file: IO[bytes], records: Iterable[bytes], layout: Layout) -> None:
    file.write(layout.before)
    for index, record in enumerate(records):
        file.write(layout.between + record if index else record)
    file.write(layout.after)


def _zipped(name: str, records: Iterable[bytes], layout: Layout) -> File:
    packed, entry = BytesIO(), ZipInfo(name, time.localtime()[:6])
    entry.compress_type = ZIP_DEFLATED
    with (
        ZipFile(packed, "w") as archive,
        BufferedWriter(cast(Any, archive.open(entry, "w")), _ZIPPED_AT_ONCE) as file,
    ):
        _write(file, records, layout)
    return File(f"{PurePath(name).stem}.zip", packed.getvalue())
