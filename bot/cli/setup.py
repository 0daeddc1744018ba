"""What the commands that use the settings or the database share."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from bot.config import Settings

T = TypeVar("T")

NO_TOKEN = """\
There is no Discord token yet. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
  3. Set DISCORD_TOKEN to it, or put it in config.toml (see config.example.toml)."""

config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="The settings file. By default config.toml, here or in your config folder.",
)


def settings_from(path: Path | None) -> "Settings":
    from bot.config import ConfigError, load_settings

    try:
        return load_settings(path)
    except ConfigError as error:
        raise click.ClickException(str(error)) from None


def start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    chosen = logging.getLevelNamesMapping()[level.upper()]
    for name in ("bot", "cogs", "db"):
        logging.getLogger(name).setLevel(chosen)
    # Never debug: discord.py would log payloads, and URLs that hold interaction tokens.
    logging.getLogger("discord").setLevel(max(chosen, logging.INFO))


def complete(work: Coroutine[Any, Any, T]) -> T:
    """Runs ``work``, and turns a database that cannot be used into a plain message."""
    import asyncio

    from db.engines import UnusableDatabase

    try:
        return asyncio.run(work)
    except UnusableDatabase as error:
        raise click.ClickException(str(error)) from None


def serve_until_stopped(serve: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """SIGTERM and Ctrl-C cancel ``serve`` once, and it cleans up as it unwinds."""
    import asyncio

    async def main() -> None:
        task = asyncio.create_task(serve())
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels by itself.
                asyncio.get_running_loop().add_signal_handler(
                    number, lambda: task.cancelling() or task.cancel()
                )
        with suppress(asyncio.CancelledError):
            await task

    status = 0
    try:
        with suppress(KeyboardInterrupt):
            complete(main())
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    if threading.active_count() > 1:
        # Everything is stored and closed. A search cannot be interrupted, and a compiler that is
        # still warming up can crash the interpreter's own shutdown.
        logging.shutdown()
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
