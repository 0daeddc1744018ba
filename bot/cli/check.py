"""``nttbot check``."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.setup import complete, config_option, settings_from

if TYPE_CHECKING:
    from bot.config import Settings


@click.command("check")
@config_option
def command(config: Path | None) -> None:
    """Check the settings, the database and the token. Changes nothing."""
    settings = settings_from(config)
    _say(True, "Settings", f"read from {settings.source}" if settings.source else "no file; valid")
    passed = [complete(_check_database(settings.database.url)), complete(_check_token(settings))]
    sys.exit(0 if all(passed) else 1)


def _say(passed: bool, subject: str, finding: str) -> bool:
    verdict = click.style("ok  ", fg="green") if passed else click.style("FAIL", fg="red")
    click.echo(f"{verdict} {subject}: {finding}")
    return passed


async def _check_database(url: str) -> bool:
    from db.engines import UnusableDatabase, describe, is_postgres
    from db.upgrade import revisions, stored_revision

    try:
        revision = await stored_revision(url)
    except UnusableDatabase as error:
        return _say(False, "Database", str(error))
    if not is_postgres(url) and not _writable(Path(url)):
        return _say(False, "Database", f"{url} cannot be written; check its folder's permissions.")
    if revision is None:
        state = "will be set up at the first start"
    elif revision != revisions()[-1]:
        state = f"has schema {revision}, and will be backed up and migrated at the next start"
    else:
        state = f"is sound, with schema {revision}"
    return _say(True, "Database", f"{describe(url)} {state}")


def _writable(path: Path) -> bool:
    folder = next(parent for parent in path.parents if parent.exists())
    return folder.is_dir() and all(os.access(p, os.W_OK) for p in (folder, path) if p.exists())


async def _check_token(settings: "Settings") -> bool:
    from bot.client import CannotConnect, check_token

    if settings.discord.token is None:
        return _say(False, "Token", "none is set; set DISCORD_TOKEN, or token in config.toml.")
    try:
        name = await check_token(settings.discord, settings.discord.token.get_secret_value())
    except CannotConnect as error:
        return _say(False, "Token", str(error))
    return _say(True, "Token", f"Discord knows it as {name}")
