"""Keeps two runs of the bot from answering the same servers. A claim ends with its process."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from math import gcd
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from db.engines import (
    UnusableDatabase,
    Watchdog,
    as_unusable,
    connect_to_postgres,
    describe,
    is_postgres,
    unusable,
)
from db.shards import Shard

PATIENCE_SECONDS = 2.0
"""How long a start waits for the claim of a process that is just ending."""
LEASE_SECONDS = 20.0
"""PostgreSQL drops the claim of a machine that it has not heard from for this long."""

_EVERY_SHARD = Shard(0, 1)
# Only claims use advisory locks with two keys, which are a shard's id and the count.
_CLAIMED = """
    SELECT pid, classid::int, objid::int FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""

log = logging.getLogger(__name__)


def claim(
    url: str, shard_ids: Sequence[int] | None, shard_count: int | None
) -> AbstractAsyncContextManager[None]:
    """Holds a SQLite file, or shards of a PostgreSQL database. ``None`` means all of them.

    Raises ``UnusableDatabase`` if another run holds any. It also cancels the body and raises that,
    if another run took them while PostgreSQL was out of reach.
    """
    if not is_postgres(url):
        return _claim_file(url)
    if shard_ids is None or shard_count is None:
        return _claim_shards(url, [_EVERY_SHARD])
    return _claim_shards(url, [Shard(shard_id, shard_count) for shard_id in shard_ids])


async def _patiently(take: Callable[[], Awaitable[bool]]) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not await take():
        if time.monotonic() >= deadline:
            return False
        await asyncio.sleep(random.uniform(0.05, 0.3))  # Uneven, so that one of two starts wins.
    return True


@asynccontextmanager
async def _claim_file(url: str) -> AsyncIterator[None]:
    lock = FileLock(f"{await asyncio.to_thread(Path(url).resolve)}.lock", blocking=False)

    async def take() -> bool:
        try:
            lock.acquire()
        except Timeout:
            return False
        except OSError as error:
            raise unusable(url, "lock", error) from error
        return True

    if not await _patiently(take):
        raise UnusableDatabase(
            f"Another nttbot is already running on {url}. Stop it first: a SQLite file serves "
            "one process, and two would answer every command twice."
        )
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def _claim_shards(url: str, shards: list[Shard]) -> AsyncIterator[None]:
    lease = _Lease(url, shards)
    taken = UnusableDatabase(
        f"Another nttbot is already running some of these shards on {describe(url)}. Stop it "
        "first, or give each process its own --shards with the same --shard-count. If its "
        f"machine was cut off, try again in {LEASE_SECONDS:.0f} seconds."
    )
    with as_unusable(url, "reach"):
        if not await _patiently(lease.take):
            raise taken

    async def stop_when_lost() -> None:
        await lease.keep()
        running.reschedule(0)

    try:
        async with asyncio.timeout(None) as running:
            keeper = asyncio.create_task(stop_when_lost())
            try:
                yield
            finally:
                keeper.cancel()
                await asyncio.wait([keeper])
                await lease.drop()
    except TimeoutError:
        if running.expired():
            raise taken from None
        raise


class _Lease:
    """Locks in a transaction that stays open, and that holds no rows and no snapshot.

    A session's locks would not do: PgBouncer may keep a session after its client has gone.
    """

    def __init__(self, url: str, shards: list[Shard]) -> None:
        self._url, self._shards = url, shards
        self._connection: Any = None
        self._own_backends: set[int] = set()

    async def take(self) -> bool:
        """False if another run holds a server of these shards."""
        self._connection = await connect_to_postgres(self._url, autocommit=True)
        held = False
        try:
            held = await self._lock()
            return held
        finally:
            if not held:
                await self.drop()

    async def keep(self) -> None:
        """Renews the lease, or takes it anew. Returns once another run has it."""
        while True:
            await asyncio.sleep(LEASE_SECONDS / 4)
            try:
                if self._connection:
                    await self._ask("SELECT 1")
                elif not await _patiently(self.take):
                    return
            except Exception as error:
                if self._connection:
                    log.warning("%s", unusable(self._url, "keep the claim on", error))
                await self.drop()

    async def drop(self) -> None:
        if self._connection:
            await self._connection.close()
        self._connection = None

    async def _ask(self, statement: str) -> Any:
        watchdog = Watchdog(self._connection, LEASE_SECONDS / 2)
        watchdog.restart()
        try:
            return await self._connection.execute(statement)
        finally:
            watchdog.stop()

    async def _lock(self) -> bool:
        await self._ask(
            "BEGIN ISOLATION LEVEL READ COMMITTED; "
            f"SET LOCAL idle_in_transaction_session_timeout = {round(LEASE_SECONDS * 1000)}"
        )
        # A lost connection of this run may keep its locks for a while, and is no rival.
        self._own_backends.update(await (await self._ask("SELECT pg_backend_pid()")).fetchone())
        # Locking before looking means that of two starts at once, at least one sees the other.
        locks = (f"SELECT pg_advisory_xact_lock_shared({s.id}, {s.count})" for s in self._shards)
        await self._ask(";".join(locks))
        claimed = await (await self._ask(_CLAIMED)).fetchall()
        await self._ask("SELECT 1")  # Ends the snapshot of the query before.
        return not any(
            _overlap(ours, Shard(shard_id, count))
            for backend, shard_id, count in claimed
            if backend not in self._own_backends
            for ours in self._shards
        )


def _overlap(one: Shard, other: Shard) -> bool:
    """Whether some server falls in both, also when their counts differ."""
    return (one.id - other.id) % gcd(one.count, other.count) == 0
