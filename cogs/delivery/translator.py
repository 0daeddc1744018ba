"""Gives Discord the descriptions of the commands, and the names of their choices, to localise."""

import asyncio
import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from platformdirs import user_cache_path

from bot.text import Language, catalogues


async def localised(tree: app_commands.CommandTree[Any]) -> list[Any]:
    """The commands in every language. They are kept, since that means compiling every catalogue."""
    commands = tree.get_commands()
    kept = await asyncio.to_thread(_place_for, [command.to_dict(tree) for command in commands])
    with suppress(OSError, ValueError):
        return list(json.loads(await asyncio.to_thread(kept.read_bytes)))
    translator = Translator()
    await translator.load()
    translated = [await command.get_translated_payload(tree, translator) for command in commands]
    with suppress(OSError):
        await asyncio.to_thread(_keep, kept, translated)
    return translated


def _place_for(in_english: list[Any]) -> Path:
    """Named after all that the translations depend on, so that none is ever out of date."""
    sources = [Path(__file__), *sorted(catalogues.FOLDER.parent.rglob("*.p[oy]"))]
    digest = sha256(json.dumps([in_english, discord.__version__]).encode())
    for source in sources:
        digest.update(source.name.encode() + source.read_bytes())
    return user_cache_path("nttbot") / "commands" / f"{digest.hexdigest()}.json"


def _keep(path: Path, commands: list[Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(commands))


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
