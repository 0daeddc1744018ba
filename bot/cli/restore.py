"""``nttbot restore``."""

from datetime import datetime
from pathlib import Path

import click

from bot.cli.setup import complete, config_option, services_for, settings_from


@click.command("restore")
@config_option
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(config: Path | None, file: Path, yes: bool) -> None:
    """Replace the database with the backup FILE. Stop the bot first.

    The present database is set aside. Whoever has erased their data since the backup stays erased.
    """
    from bot.config import DatabaseSettings
    from bot.features.privacy.erasures import Erasures
    from db.engines import describe
    from db.restoring import restore
    from db.revisions import revisions
    from db.upgrade import BACKUPS_KEPT

    settings = settings_from(config)
    url = settings.database.url
    if not yes:
        click.confirm(f"Replace the data in {describe(url)} with {file}?", abort=True)

    async def erase_again(draft: str, made: dict[str, datetime]) -> int:
        on_draft = settings.model_copy(update={"database": DatabaseSettings(url=draft)})
        async with services_for(on_draft) as services:
            return await services[Erasures].repeat(made)

    done = complete(restore(url, file, erase_again))
    click.echo(f"Checked {file}: it is sound.")
    if done.revision != revisions()[-1]:
        click.echo(f"Migrated its data from schema {done.revision} to {revisions()[-1]}.")
    if done.set_aside:
        click.echo(f"Set the earlier database aside for {BACKUPS_KEPT.days} days: {done.set_aside}")
    if done.erased is None:
        click.echo(
            "There was no readable record of erasures, so anyone who erased their data after this "
            "backup is back. Run nttbot forget for each one whom you know of."
        )
    else:
        click.echo(f"People erased again, because they had asked since the backup: {done.erased}.")
    click.echo(f"Restored {describe(url)}. You can start the bot.")
