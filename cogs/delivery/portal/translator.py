"""Gives Discord the descriptions of the commands, and the names of their choices, to localise."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.text import Language, catalogues


async def localised(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """The commands in every language."""
    translator = Translator()
    await translator.load()
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


class Translator(app_commands.Translator):
    """Only what was made from a message is translated, so the names of commands are not."""

    def __init__(self) -> None:
        self._languages: dict[discord.Locale, Language] = {}

    async def load(self) -> None:
        codes = {locale: catalogues.nearest(locale.value) for locale in discord.Locale}
        for code in sorted(set(codes.values()) - {catalogues.SOURCE}):
            language = await asyncio.to_thread(catalogues.read, code)
            self._languages |= {locale: language for locale in codes if codes[locale] == code}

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
