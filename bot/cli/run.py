"""``nttbot run``."""

import gc
import logging
import os
import re
import signal
import stat
import sys
from collections.abc import Iterable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.setup import (
    NO_TOKEN,
    NewLoop,
    config_option,
    serve_until_stopped,
    settings_from,
    start_logging,
)

if TYPE_CHECKING:
    from bot.config import Settings

log = logging.getLogger(__name__)


@click.command("run")
@config_option
@click.option("--shards", metavar="LIST", help="The shards of this process, such as 0-3 or 0,2.")
@click.option("--shard-count", type=click.IntRange(1, 4096), help="The shards of all processes.")
def command(config: Path | None, shards: str | None, shard_count: int | None) -> None:
    """Connect to Discord."""
    for number in (signal.SIGINT, signal.SIGTERM):  # Until there is something to clean up.
        signal.signal(number, lambda *_: sys.exit(0))
    shard_ids = None if shards is None else read_shards(shards, shard_count)
    gc.disable()  # Until all is imported: a collection would find nothing to free.
    # numpy would start a thread for each core, which only large matrices need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    settings = settings_from(config)
    if settings.discord.token is None:
        raise click.ClickException(f"{NO_TOKEN}\nTo try the bot without one, run: nttbot demo")
    token = settings.discord.token.get_secret_value()
    start_logging(settings.log.level)
    _make_private(settings.files_with_secrets)
    # The event loop waits this long for the GIL after each system call while a job runs.
    sys.setswitchinterval(0.001)
    serve_until_stopped(lambda: _serve(settings, token, shard_ids, shard_count), _fast_loop())


def _fast_loop() -> NewLoop:
    try:
        from uvloop import new_event_loop
    except ImportError:  # There is none for Windows.
        return None
    return lambda: new_event_loop()


def read_shards(text: str, count: int | None) -> list[int]:
    if count is None:
        raise click.UsageError(
            "--shards needs --shard-count, the number in all processes together."
        )
    shards: set[int] = set()
    for part in text.replace(" ", "").split(","):
        found = re.fullmatch("([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not found or not int(found[1]) <= int(found[2] or found[1]) < count:
            raise click.UsageError(f"--shards takes numbers or ranges from 0 to {count - 1}.")
        shards.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return sorted(shards)


def _make_private(paths: Iterable[Path]) -> None:
    """For files that were written or restored by hand. Windows has no such modes."""
    for path in filter(os.path.isfile, paths) if os.name == "posix" else ():
        mode = stat.S_IMODE(path.stat().st_mode)
        try:
            if mode & 0o077:
                path.chmod(mode & 0o700)
                log.info("Made %s private to its owner.", path)
        except OSError as error:
            if mode & stat.S_IROTH:
                log.warning(
                    "Everyone can read %s, and I cannot stop that: %s.", path, error.strerror
                )


async def _look_after_files(url: str) -> None:
    """Only once the database has opened, since until then a backup may be all that is left."""
    import asyncio

    from db.engines import is_postgres
    from db.sqlite_file import with_neighbours
    from db.upgrade import backups, delete_old_backups

    _make_private([*backups(url), *([] if is_postgres(url) else with_neighbours(Path(url)))])
    while True:
        await asyncio.to_thread(delete_old_backups, url)
        await asyncio.sleep(3600)


async def _serve(
    settings: "Settings", token: str, shard_ids: list[int] | None, shard_count: int | None
) -> None:
    import asyncio

    from bot.client import CannotConnect, NttBot
    from db.backups import Backups
    from db.claims import claim

    gc.freeze()
    # A full collection walks every cache, and finds little. Under load it would stall all taps
    # every 10 s; this makes it ten times as rare.
    gc.set_threshold(700, 10, 100)
    gc.enable()
    try:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(claim(settings.database.url, shard_ids, shard_count))
            bot = NttBot(settings, shard_ids=shard_ids, shard_count=shard_count)
            await stack.enter_async_context(bot)
            stack.push_async_callback(bot.close)
            await bot.log_in(token)
            stack.callback(asyncio.create_task(_look_after_files(settings.database.url)).cancel)
            # Of several processes, the one with shard 0 does it.
            if settings.backups.every_hours and 0 in (shard_ids or [0]):
                backups = Backups(settings.database.url, *settings.backups.plan)
                assert bot.app is not None
                bot.app.services.metrics.watch_backups(backups.age)
                stack.callback(asyncio.create_task(backups.run()).cancel)
            if settings.metrics.enabled:
                from bot.cli.health import health_endpoint

                await stack.enter_async_context(health_endpoint(bot))
            try:
                await bot.serve()
            finally:
                log.info("Stopping.")
    except CannotConnect as error:
        raise click.ClickException(str(error)) from None
