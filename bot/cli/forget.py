"""``nttbot forget``."""

from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZipFile

import click

from bot.cli.setup import complete, config_option, services_for, settings_from

if TYPE_CHECKING:
    from bot.config import Settings


@click.command("forget")
@config_option
@click.argument("user_id", type=click.IntRange(1, 2**63 - 1), metavar="USER_ID")
@click.option("--export", is_flag=True, help="Print their data as JSON instead, and erase nothing.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(config: Path | None, user_id: int, export: bool, yes: bool) -> None:
    """Erase a person's data, as their own Erase button would. The bot may be running.

    To find USER_ID, turn on Developer Mode in Discord, and use Copy User ID on their name.
    """
    settings = settings_from(config)
    if export:
        for document in complete(_export(settings, user_id)):
            click.echo(document)
        return
    if not yes:
        question = f"Resign the matches of {user_id} and erase their data? This cannot be undone."
        click.confirm(question, abort=True)
    if complete(_erase(settings, user_id)):
        click.echo(f"Erased {user_id}. The bot updates Discord now, or at its next start.")
    else:
        click.echo(f"Nothing was stored about {user_id}. Check that this is their user ID.")


async def _erase(settings: "Settings", user_id: int) -> bool:
    from bot.features.privacy.erasures import Erasures

    async with services_for(settings) as services:
        return await services[Erasures].erase_from_outside(user_id)


async def _export(settings: "Settings", user_id: int) -> list[bytes]:
    """One document, unless it is so large that the Export button would split it too."""
    from bot.features.privacy.service import PrivacyService
    from bot.games.players import Human

    async with services_for(settings) as services:
        files = await services[PrivacyService].export(Human(user_id))
    return [_unzipped(data) if name.endswith(".zip") else data for name, data in files]


def _unzipped(data: bytes) -> bytes:
    with ZipFile(BytesIO(data)) as archive:
        return archive.read(archive.namelist()[0])
