"""``nttbot backup``."""

import os
from pathlib import Path

import click

from bot.cli.setup import complete, config_option, settings_from


@click.command("backup")
@config_option
@click.argument("path", type=click.Path())
def command(config: Path | None, path: str) -> None:
    """Copy the database to a new SQLite file, even while the bot runs.

    If PATH is a folder, the file is named after the time.
    """
    from datetime import UTC, datetime

    from bot.config_file import absolute
    from db.copying import back_up

    url = settings_from(config).database.url
    target = absolute(path, None)
    if target.is_dir() or path.endswith(("/", os.sep)):
        target /= f"nttbot-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    complete(back_up(url, target))
    click.echo(f"Backed up to {target}")
