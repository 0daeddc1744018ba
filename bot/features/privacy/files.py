"""Long lists as files: read a page at a time, kept compressed, and made to fit."""

import marshal
import time
import zlib
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BufferedWriter, BytesIO
from itertools import accumulate, count, islice
from pathlib import PurePath
from typing import Any, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.engine.executor import Executor, Lane
from db.database import Database
from db.session import AnyRow, Session

Page = Callable[[AnyRow | None, Session], Awaitable[Sequence[AnyRow]]]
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

    def around(self, records: Iterable[bytes]) -> Iterator[bytes]:
        yield self.before
        for index, record in enumerate(records):
            yield self.between + record if index else record
        yield self.after


class Records:
    """A file's records, of which only one page at a time is not compressed."""

    def __init__(self) -> None:
        self._pages: list[bytes] = []
        self.count = 0

    def add(self, page: Iterable[bytes]) -> None:
        records = list(page)
        self._pages.append(zlib.compress(marshal.dumps(records), 1))
        self.count += len(records)

    def __iter__(self) -> Iterator[bytes]:
        for page in self._pages:
            yield from marshal.loads(zlib.decompress(page))


async def each_page(
    database: Database, executor: Executor, page: Page, take: Callable[[Sequence[AnyRow]], None]
) -> None:
    """``take`` runs off the event loop, and others have their turn between two pages."""
    last = None
    while rows := await database.read(partial(page, last)):
        await executor.run(Lane.SHALLOW, partial(take, rows))
        last = rows[-1]


def fitted(name: str, records: Records, layout: Layout, limit: int) -> list[File]:
    """The plain file if it is within ``limit`` bytes, or else zipped, or else as numbered parts.

    Each part is a whole file of its kind. Only a single record can be over the limit.
    """
    limit, path = min(limit, LARGEST_FILE), PurePath(name)
    if all(size <= limit for size in accumulate(map(len, layout.around(records)))):
        return [File(name, b"".join(layout.around(records)))]
    files = [_zipped(path, layout.around(records))]
    tries = count(len(files[0].data) // limit + 1)
    while len(files) < records.count and any(len(file.data) > limit for file in files):
        size, left = -(-records.count // next(tries)), iter(records)
        files.clear()
        for number, _ in enumerate(range(0, records.count, size), 1):
            part = layout.around(islice(left, size))
            files.append(_zipped(path.with_stem(f"{path.stem}-{number}"), part))
    return files


def _zipped(path: PurePath, content: Iterable[bytes]) -> File:
    packed, entry = BytesIO(), ZipInfo(path.name, time.localtime()[:6])
    entry.compress_type = ZIP_DEFLATED
    with (
        ZipFile(packed, "w") as archive,
        BufferedWriter(cast(Any, archive.open(entry, "w")), _ZIPPED_AT_ONCE) as file,
    ):
        file.writelines(content)
    return File(f"{path.stem}.zip", packed.getvalue())
