"""Gives Discord the list of commands. It takes a list whole or not at all."""

import asyncio
import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.http import Route

from bot.text import Language, catalogues
from cogs.delivery.failures import Undelivered, delivery
from cogs.delivery.portal.application import user_install_url

Commands = list[Any]

_ENTRY_POINT = 4
"""The type of the command that launches an Activity, which discord.py does not know."""
_ON_ACCOUNTS = 1
"""The integration type of a user install."""
_AMONG_PEOPLE = 2
"""The context of people's own DMs, which only a user install reaches."""
_AGAIN_AFTER_FAILURE = 60
_AGAIN_AFTER_REFUSAL = 3600

log = logging.getLogger(__name__)


class _Offer(NamedTuple):
    commands: Commands
    without: str = ""


class CommandSync:
    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree
        self.usable = True
        """False while Discord is known to lack commands, or refuses every list."""
        self.trouble = ""
        """What is amiss, for the operator."""

    async def run(self) -> None:
        """Goes on until Discord has taken a list."""
        offers = await self._offers()
        while True:
            refusal = None
            for offer in offers:
                try:
                    await self._sync(offer.commands)
                except Undelivered as failure:
                    refusal = refusal or failure
                    log.warning("Discord refused the commands%s (%s).", offer.without, failure)
                    continue
                log.info("Synced %d commands%s.", len(offer.commands), offer.without)
                self.usable, self.trouble = True, ""
                if refusal:
                    self.trouble = f"Discord took the commands only{offer.without} ({refusal})."
                return
            self.usable, self.trouble = False, f"Discord refuses the commands ({refusal})."
            log.warning("Could not sync the commands in any form. The next try is in an hour.")
            await asyncio.sleep(_AGAIN_AFTER_REFUSAL)

    async def _offers(self) -> list[_Offer]:
        """The whole list, and then ever plainer ones."""
        translated = await localised(self._tree)
        english = [command.to_dict(self._tree) for command in self._tree.get_commands()]
        offers = [_Offer(translated), _Offer(english, " without translations")]
        if _on_accounts(english):
            offers += [
                _Offer(_for_servers(translated), " without user installs"),
                _Offer(_for_servers(english), " without translations and user installs"),
            ]
        return offers

    async def _sync(self, ours: Commands) -> None:
        """Waits out a passing failure, and raises a refusal."""
        client = self._tree.client
        while True:
            lacking = not self.usable
            try:
                theirs = await registered(client)
                lacking |= bool({c["name"] for c in ours} - {c["name"] for c in theirs})
                # Discord refuses a list that drops an Activity's entry point.
                whole = [*ours, *(c for c in theirs if c.get("type") == _ENTRY_POINT)]
                async with delivery(client, may_be_invalid=True):
                    await client.http.bulk_upsert_global_commands(client.application_id or 0, whole)
                return
            except Undelivered as failure:
                if not failure.passing:
                    raise
                self.usable, self.trouble = not lacking, f"Could not sync the commands ({failure})."
                log.warning("%s They will be sent again.", self.trouble)
                await asyncio.sleep(max(failure.retry_after, _AGAIN_AFTER_FAILURE))


async def registered(client: discord.Client) -> Commands:
    """The commands that Discord has."""
    path = "/applications/{application_id}/commands"
    listing = Route("GET", path, application_id=client.application_id)
    async with delivery(client):
        return list(await client.http.request(listing, params={"with_localizations": "true"}))


def shortfalls(client: discord.Client, commands: Commands) -> Iterator[str]:
    """What Discord's list lacks of one that was synced whole."""
    ours = [command for command in commands if command.get("type") != _ENTRY_POINT]
    if not ours:
        yield "Discord has none of the bot's commands."
        return
    if not any(command.get("description_localizations") for command in ours):
        yield "Discord has the commands without their translations."
    if user_install_url(client.application) and not _on_accounts(ours):
        yield "User Install is on, but Discord does not offer the commands on accounts."


def _on_accounts(commands: Commands) -> bool:
    return any(_ON_ACCOUNTS in (command.get("integration_types") or ()) for command in commands)


def _for_servers(commands: Commands) -> Commands:
    dropped = {"integration_types": _ON_ACCOUNTS, "contexts": _AMONG_PEOPLE}
    return [
        command | {key: [n for n in command[key] if n != dropped[key]] for key in dropped}
        for command in commands
    ]


async def localised(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """The commands in every language."""
    codes = {locale: catalogues.nearest(locale.value) for locale in discord.Locale}
    others = sorted(set(codes.values()) - {catalogues.SOURCE})
    read = {code: await asyncio.to_thread(catalogues.read, code) for code in others}
    translator = _Translator({locale: read.get(code) for locale, code in codes.items()})
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


class _Translator(app_commands.Translator):
    """Only what was made from a message is translated, so the names of commands are not."""

    def __init__(self, languages: dict[discord.Locale, Language | None]) -> None:
        self._languages = languages

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        say = self._languages.get(locale)
        if say is None or "text" not in string.extras:
            return None
        words = say(string.extras["text"])
        return None if words == string.message else words
