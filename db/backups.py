"""The backups that a running bot makes by itself."""

import asyncio
import glob
import logging
import math
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import func, select

from db.copying import back_up
from db.engines import UnusableDatabase, connection_to, is_postgres, unusable
from db.postgres_url import PostgresUrl
from db.upgrade import home_of

TIME_IN_NAMES = "%Y%m%d-%H%M%S"
SPARE_BYTES = 100 * 2**20
"""A backup leaves this much free, since the database may be on the same disk."""
_LOOK_EVERY = timedelta(minutes=1)
_RETRY_AFTER = timedelta(hours=1)

log = logging.getLogger(__name__)


class Backups:
    """The folder is its only memory, and it touches no file there that it did not name."""

    def __init__(
        self,
        url: str,
        folder: str,
        every: timedelta,
        keep: int,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        """A blank ``folder`` is ``backups``, beside the database or in the user's data folder."""
        self._url, self._every, self._keep, self._now = url, every, keep, now
        self.folder = Path(folder) if folder else home_of(url).with_name("backups")
        name = home_of(url).stem
        if is_postgres(url):
            name += re.sub(r"\W", "-", f"-{PostgresUrl.parse(url).options.get('dbname', '')}")
        self._prefix = f"{name}.auto-"

    def age(self) -> float:
        """Of the last good one, in seconds. It is infinite while there is none."""
        now = self._now()
        ages = [(now - made).total_seconds() for made in self._listed().values() if made <= now]
        return min(ages, default=math.inf)

    async def run(self) -> None:
        """Until it is cancelled. It waits first, so that a start has the machine to itself."""
        while True:
            await asyncio.sleep(min(self._every, _LOOK_EVERY).total_seconds())
            if not await self.make_if_due():
                await asyncio.sleep(min(self._every, _RETRY_AFTER).total_seconds())

    async def make_if_due(self) -> bool:
        """False if it failed, which is logged. No old one is deleted until the new one is good."""
        if await asyncio.to_thread(self.age) < self._every.total_seconds():
            return True
        path = self.folder / f"{self._prefix}{self._now():{TIME_IN_NAMES}}.sqlite3"
        try:
            await asyncio.to_thread(self._make_room, await _size_of(self._url))
            await back_up(self._url, path)
            log.info("Backed up the database to %s.", path)
            await asyncio.to_thread(self._delete_old, path)
        except Exception as error:  # Whatever it is, the bot goes on and tries again.
            known = isinstance(error, UnusableDatabase)
            cause = error if known else unusable(self._url, "back up", error)
            log.warning("The backup in %s failed, and will be tried again. %s", self.folder, cause)
            return False
        return True

    def _named(self, ending: str) -> list[Path]:
        with suppress(OSError):
            return sorted(self.folder.glob(f"{glob.escape(self._prefix)}*.sqlite3{ending}"))
        return []

    def _listed(self) -> dict[Path, datetime]:
        """Oldest first. A file gets its name only once it has been checked."""
        listed = {}
        for path in self._named(""):
            with suppress(ValueError):
                time = path.stem.removeprefix(self._prefix)
                listed[path] = datetime.strptime(time, TIME_IN_NAMES).replace(tzinfo=UTC)
        return listed

    def _make_room(self, size: int) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for left_by_a_kill in self._named(".part*"):
            left_by_a_kill.unlink()
        needed, free = size + SPARE_BYTES, shutil.disk_usage(self.folder).free
        if free < needed:
            raise UnusableDatabase(
                f"The disk has {free >> 20} MB free, and a backup needs {needed >> 20} MB. "
                "Free some space, or set backups.folder."
            )

    def _delete_old(self, new: Path) -> None:
        newest_first = [path for path in reversed(self._listed()) if path != new]
        for path in newest_first[self._keep - 1 :]:
            for ending in ("", "-wal", "-shm"):
                Path(f"{path}{ending}").unlink(missing_ok=True)


async def _size_of(url: str) -> int:
    if not is_postgres(url):
        return (await asyncio.to_thread(Path(url).stat)).st_size
    async with connection_to(url) as connection:
        size = await connection.scalar(select(func.pg_database_size(func.current_database())))
        return int(size or 0)
