"""A language in which every translated word is unmistakable, to find those that were not."""

import re
from functools import cache
from gettext import NullTranslations

from bot.text import Language

_CIPHER = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ",
)
# Gaps, commands and notation in backticks, links and Discord's own markup.
_NOT_WORDS = r"\{\w*\}|(?<!`)`[^`\n]+`(?!`)|https?://\S+|<[@#t][^>]*>"


@cache
def _disguise(template):
    parts = re.split(f"({_NOT_WORDS})", template)
    return "".join(part if i % 2 else part.translate(_CIPHER) for i, part in enumerate(parts))


class _Catalogue(NullTranslations):
    def gettext(self, message):
        return _disguise(message)

    def pgettext(self, context, message):
        return _disguise(message)

    def ngettext(self, one, many, count):
        return _disguise(one if count == 1 else many)


PSEUDO = Language("ru", _Catalogue())


def escaped_words(text, allowed=()):
    """The English words in what ``PSEUDO`` worded. Single letters and patterns are notation."""
    words = re.findall("[A-Za-z]{2,}", re.sub(_NOT_WORDS, " ", text))
    return [word for word in words if word not in allowed and set(word) - set("oxOX")]
