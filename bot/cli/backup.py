"""``nttbot backup``."""

from pathlib import Path

import click

from bot.cli.setup import complete, config_option, settings_from


@click.command("backup")
@config_option
@click.argument("path", type=click.Path(path_type=Path))
def command(config: Path | None, path: Path) -> None:
    """Copy the database to a new SQLite file, even while the bot runs.

    If PATH is a folder, the file is named after the time.
    """
    from datetime import UTC, datetime

    from bot.config_file import absolute
    from db.copying import back_up

    url = settings_from(config).database.url
    path = absolute(str(path), None)
    if path.is_dir():
        path /= f"nttbot-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    complete(back_up(url, path))
    click.echo(f"Backed up to {path}")
