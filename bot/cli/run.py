"""``nttbot run``."""

import gc
import logging
import os
import re
import signal
import sys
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
    # The event loop waits this long for the GIL after each system call while numba compiles.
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


async def _serve(
    settings: "Settings", token: str, shard_ids: list[int] | None, shard_count: int | None
) -> None:
    from bot.client import CannotConnect, NttBot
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
            if settings.metrics.enabled:
                from bot.cli.health import health_endpoint

                await stack.enter_async_context(health_endpoint(bot))
            try:
                await bot.serve()
            finally:
                log.info("Stopping.")
    except CannotConnect as error:
        raise click.ClickException(str(error)) from None
