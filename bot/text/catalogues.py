"""The languages that there are: English, and one for each ``.po`` file in ``locales``.

A catalogue is compiled in memory when it is first wanted, so no compiled file can be missing or
out of date. A language is known by its file's name, such as "de" or "pt_BR".
"""

import asyncio
from functools import cache, lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from bot.text.language import ENGLISH, Language

FOLDER = Path(__file__).with_name("locales")
SOURCE = "en"

_OWN_NAMES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "ja": "日本語",
    "pt_BR": "Português (Brasil)",
    "ru": "Русский",
    "tr": "Türkçe",
    "uk": "Українська",
}
"""As Babel has them. Asking it would keep over a megabyte of data for each language."""

_in_use = {SOURCE: ENGLISH}


@cache
def codes() -> tuple[str, ...]:
    return SOURCE, *sorted(path.stem for path in FOLDER.glob("*.po"))


@lru_cache(maxsize=256)
def nearest(locale: str) -> str:
    """The language for a code or for one of Discord's locales, such as "es-419"."""
    exact = locale.replace("-", "_")
    return next((code for code in (exact, exact.partition("_")[0]) if code in codes()), SOURCE)


@cache
def own_name(code: str) -> str:
    """Such as "Deutsch"."""
    if code in _OWN_NAMES:
        return _OWN_NAMES[code]
    from babel import Locale

    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


@cache
def _compiled(code: str) -> bytes:
    from babel.messages.mofile import write_mo  # Slow to import, and English needs neither.
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (FOLDER / f"{code}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    return compiled.getvalue()


def read(code: str) -> Language:
    """For a single use. It blocks."""
    return ENGLISH if code == SOURCE else Language(code, GNUTranslations(BytesIO(_compiled(code))))


def language(code: str) -> Language:
    """It blocks, unless the language has been loaded."""
    if code not in _in_use:
        _in_use.setdefault(code, read(code))
    return _in_use[code]


async def load(code: str) -> Language:
    return _in_use.get(code) or await asyncio.to_thread(language, code)
