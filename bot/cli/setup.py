"""What the commands that use the settings or the database share."""

import logging
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from bot.config import LoadedSettings, Settings
    from bot.services import Services

T = TypeVar("T")
NewLoop = Callable[[], "AbstractEventLoop"] | None

NO_TOKEN = """\
There is no Discord token yet. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
  3. Set DISCORD_TOKEN to it, in the environment or in a file named .env. Or put it in the
     config.toml that nttbot init writes."""

config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="The settings file. By default config.toml, here or in your config folder.",
)


def settings_from(path: Path | None, warn: bool = True) -> "LoadedSettings":
    from bot.config import load_settings
    from bot.config_file import ConfigError

    try:
        settings = load_settings(path)
    except ConfigError as error:
        raise click.ClickException(str(error)) from None
    for warning in settings.warnings if warn else ():
        click.echo(f"Warning: {warning}", err=True)
    return settings


@asynccontextmanager
async def services_for(settings: "Settings") -> AsyncIterator["Services"]:
    """The features without Discord, on a database that must exist."""
    from datetime import UTC, datetime

    from bot.wiring import open_services
    from db.failure import StorageFailed
    from db.revisions import require_stored

    await require_stored(settings.database.url)
    services = await open_services(settings, lambda: datetime.now(UTC))
    try:
        yield services
    except StorageFailed:
        raise click.ClickException("The database failed. Run the command again.") from None
    finally:
        await services.close()


def start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    chosen = logging.getLevelNamesMapping()[level.upper()]
    for name in ("bot", "cogs", "db"):
        logging.getLogger(name).setLevel(chosen)
    # Never debug: discord.py would log payloads, and URLs that hold interaction tokens.
    logging.getLogger("discord").setLevel(max(chosen, logging.INFO))


def complete(work: Coroutine[Any, Any, T], new_loop: NewLoop = None) -> T:
    """Runs ``work``, and turns a database that cannot be used into a plain message.

    Every file that it makes, such as a database or a backup, is private to its owner.
    """
    import asyncio

    from db.engines import UnusableDatabase

    if sys.platform == "win32":  # psycopg cannot use the default loop there.
        new_loop = new_loop or asyncio.SelectorEventLoop
    umask = os.umask(0o077)
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            return runner.run(work)
    except UnusableDatabase as error:
        raise click.ClickException(str(error)) from None
    finally:
        os.umask(umask)


def serve_until_stopped(
    serve: Callable[[], Coroutine[Any, Any, None]], new_loop: NewLoop = None
) -> None:
    """SIGTERM and Ctrl-C cancel ``serve`` once, and it cleans up as it unwinds."""
    import asyncio

    async def main() -> None:
        task, loop = asyncio.create_task(serve()), asyncio.get_running_loop()

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        for number in (signal.SIGINT, signal.SIGTERM):
            try:
                loop.add_signal_handler(number, stop)
            except NotImplementedError:  # Windows.
                signal.signal(number, lambda *_: task.done() or loop.call_soon_threadsafe(stop))
        with suppress(asyncio.CancelledError):
            await task

    status = 0
    try:
        with suppress(KeyboardInterrupt):
            complete(main(), new_loop)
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
