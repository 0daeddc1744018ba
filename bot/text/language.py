"""Puts messages into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from gettext import NullTranslations
from typing import Any

from bot.text.message import Joined, Listing, Message

_WIDE_STOPS = tuple("。！？")


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    """Calling one words a message: ``ENGLISH(msg("Row {row}", row=2))``."""

    locale: str
    """Babel's name for it, which decides how lists, numbers and dates are written."""
    catalogue: NullTranslations

    def __call__(self, text: object) -> str:
        if type(text) is str:
            return text
        if isinstance(text, Message):
            return self._template(text).format_map({name: self(gap) for name, gap in text.gaps})
        if isinstance(text, Joined):
            return self.join(map(self, text.parts), text.separator)
        if isinstance(text, Listing):
            from babel.lists import format_list  # Slow to import, and most runs list nothing.

            return format_list([self(item) for item in text.items], text.style, self.locale)
        if isinstance(text, Decimal):
            from babel.numbers import format_decimal

            return format_decimal(text, "0.0", self.locale)
        if isinstance(text, date):
            from babel.dates import format_date

            return format_date(text, "medium", self.locale)
        return str(text)

    def join(self, parts: Iterable[str], separator: str) -> str:
        """Japanese and Chinese put no space after a sentence, but bold type needs one to end."""
        if separator != " " or not self.locale.startswith(("ja", "zh")):
            return separator.join(parts)
        spaced = (part if part.endswith(_WIDE_STOPS) else f"{part} " for part in parts)
        return "".join(spaced).removesuffix(" ")

    def _template(self, message: Message) -> str:
        if message.many:
            count: Any = dict(message.gaps)["count"]
            return self.catalogue.ngettext(message.template, message.many, count)
        if message.context:
            return self.catalogue.pgettext(message.context, message.template)
        return self.catalogue.gettext(message.template)


ENGLISH = Language("en_GB", NullTranslations())
