"""``nttbot check``."""

import os
import re
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.setup import complete, config_option, settings_from

if TYPE_CHECKING:
    from bot.config import Settings

_VERDICTS = {True: ("ok  ", "green"), False: ("FAIL", "red"), None: ("wait", "yellow")}


def _channel_id(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    """Also reads a channel's link or mention, which are easier to copy."""
    if text is None:
        return None
    found = re.fullmatch(r"(?:<?#|\S+/channels/[^/]+/)?(\d{1,19})(?:>|/\d*)?", text.strip())
    if not found:
        raise click.BadParameter("give the channel's ID or link: right-click it, and Copy Link.")
    return int(found[1])


@click.command("check")
@config_option
@click.option(
    "--channel",
    metavar="ID",
    callback=_channel_id,
    help="Also try a board and a thread in this channel. Its link works too.",
)
@click.option(
    "--user",
    metavar="ID",
    type=click.IntRange(1, 2**63 - 1),
    help="Also try a direct message to this person.",
)
@click.option(
    "--tap",
    is_flag=True,
    help="Also wait for you to tap a button in the channel, and answer it. Stop the bot first.",
)
def command(config: Path | None, channel: int | None, user: int | None, tap: bool) -> None:
    """Check the settings, the database, the token, the developer portal and the commands.

    Without --channel or --user, it changes nothing.
    """
    if tap and channel is None:
        raise click.UsageError("--tap needs --channel, where the button is to be.")
    settings = settings_from(config)
    _say(True, "Settings", f"read from {settings.source}" if settings.source else "no file; valid")
    database, has_run = complete(_check_database(settings.database.url))
    discord = complete(_check_discord(settings, has_run, channel, user, tap))
    sys.exit(0 if database and discord else 1)


def _say(passed: bool | None, subject: str, finding: str) -> bool:
    word, colour = _VERDICTS[passed]
    click.echo(f"{click.style(word, fg=colour)} {subject}: {finding}")
    return passed is not False


async def _check_database(url: str) -> tuple[bool, bool]:
    """Whether it is usable, and whether this release has run on it."""
    from db.engines import UnusableDatabase, describe, is_postgres
    from db.revisions import revisions, stored_revision

    try:
        revision = await stored_revision(url)
    except UnusableDatabase as error:
        return _say(False, "Database", str(error)), False
    if not is_postgres(url) and not _writable(Path(url)):
        fault = f"{url} cannot be written; check its folder's permissions."
        return _say(False, "Database", fault), False
    if revision is None:
        state = "will be set up at the first start"
    elif revision != revisions()[-1]:
        state = f"has schema {revision}, and will be backed up and migrated at the next start"
    else:
        state = f"is sound, with schema {revision}"
    return _say(True, "Database", f"{describe(url)} {state}"), revision == revisions()[-1]


def _writable(path: Path) -> bool:
    folder = next(parent for parent in path.parents if parent.exists())
    return folder.is_dir() and all(os.access(p, os.W_OK) for p in (folder, path) if p.exists())


async def _check_discord(
    settings: "Settings", has_run: bool, channel_id: int | None, user_id: int | None, tap: bool
) -> bool:
    from bot.client import CannotConnect, check_discord
    from db.claims import claim
    from db.engines import UnusableDatabase

    if settings.discord.token is None:
        return _say(False, "Token", "none is set; set DISCORD_TOKEN, or token in config.toml.")
    token, passed = settings.discord.token.get_secret_value(), []
    async with AsyncExitStack() as stack:
        try:
            if tap:  # A running bot would answer the tap too.
                await stack.enter_async_context(claim(settings.database.url, None, None))
        except UnusableDatabase as error:
            passed.append(tap := _say(False, "Tap", str(error)))
        subject = "Token"
        try:
            async for found in check_discord(
                settings.discord, token, has_run, channel_id, user_id, tap
            ):
                passed.append(_say(*found))
                subject = "Connection"
        except CannotConnect as error:
            return _say(False, subject, str(error))
    return all(passed)
