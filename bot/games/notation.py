"""Reading cells, numbers and options the way people type them."""

import re
import unicodedata
from enum import StrEnum
from typing import NamedTuple, TypeVar

from bot.games.cell_words import EXAMPLE, cell_in_words
from bot.games.errors import OffBoard, Unreadable
from bot.games.rules import Options
from bot.text import ENGLISH, Language, msg, one_of, plural

LONGEST_INPUT = 200
LETTERS = "abcdefghijklmnopqrstuvwxyz"
CELL = r"(?:[a-z] ?[0-9]{1,2}|[0-9]{1,2} ?[a-z])"

_QUOTES = "`'\"“”„‟‘’‚‛«»‹›「」『』 "
# What other keyboards and autocorrection give for a plain character, beyond what NFKC undoes.
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−ー", "-")
    | dict.fromkeys("。۔।", ".")
    | dict.fromkeys("、،", ",")
    | dict.fromkeys("✕✖⨯", "×")
    | {"؛": ";"}
    | dict(zip("АаВСсЕеІіКМНОоРрЅѕТХхУу", "aabcceeiikmhooppsstxxyy", strict=True))  # Cyrillic
    | dict(zip("ΑαΒΕΗΙΚΜΝΟοΡΤΧχ", "aabehikmnooptxx", strict=True))  # Greek
)
# Besides the format characters: what makes a digit an emoji, and the Hangul filler.
_INVISIBLE = re.compile("[\ufe00-\ufe0f\u20e3\u1160]")

Choice = TypeVar("Choice", bound=StrEnum)


class Cell(NamedTuple):
    """Counted from 0 at the top left, and ordered as a page is read."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{LETTERS[self.column]}{self.row + 1}"


def fold(text: object, name: str, longest: int = LONGEST_INPUT) -> str:
    """Lower case, with plain letters, digits, dashes and single spaces, and without quotes around
    it or invisible marks. ``name`` is that of the option that gave the text."""
    if isinstance(text, bool) or not isinstance(text, str | int):
        # Translators: {name} is the name of an option, such as "board", and stays English.
        raise Unreadable(msg("The {name} must be text.", name=name))
    too_long = abs(text) > 10**9 if isinstance(text, int) else len(text) > longest
    if too_long:
        raise Unreadable(
            plural(
                "That is too long; the limit is {count} character.",
                "That is too long; the limit is {count} characters.",
                longest,
            )
        )
    plain = str(text)
    if not plain.isascii():
        plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", plain).translate(_PLAIN))
        plain = "".join(
            str(unicodedata.decimal(c, c)) for c in plain if unicodedata.category(c) != "Cf"
        )
    return " ".join(plain.lower().split()).strip(_QUOTES)


def tidy(text: object, name: str) -> str:
    """``fold``, less the full stop that a phone adds. Not for boards, where a dot is a cell."""
    return unpunctuated(fold(text, name))


def unpunctuated(plain: str) -> str:
    return plain.rstrip(".!" + _QUOTES) or plain


def read_cell(text: str, rows: int, columns: int, say: Language = ENGLISH) -> Cell:
    """``b2``, ``2 B`` and, on a 3×3 board, ``top middle`` in English or in ``say``."""
    plain = re.sub(r"[ ,\-_()]+", " ", tidy(text, "cell")).strip()
    last = Cell(rows - 1, columns - 1)
    if re.fullmatch(CELL, plain):
        letter, digits = re.findall("[a-z]", plain)[0], re.findall("[0-9]+", plain)[0]
        cell = Cell(int(digits) - 1, LETTERS.index(letter))
        if not (0 <= cell.row < rows and cell.column < columns):
            raise OffBoard(str(cell), str(last))
        return cell
    if (rows, columns) != (3, 3):
        raise Unreadable(
            # Translators: {last} is a cell.
            msg("Give a cell as a column letter and a row number, a1 to {last}.", last=last)
        )
    if (named := cell_in_words(plain, ENGLISH) or cell_in_words(text, say)) is None:
        raise Unreadable(
            # Translators: {example} is your translation of "top middle".
            msg(
                "Give a cell as a column letter and a row number, a1 to c3, or words such as "
                '"{example}".',
                example=EXAMPLE,
            )
        )
    return Cell(*named)


def read_count(text: object, name: str, least: int, most: int) -> int:
    """A whole number within bounds."""
    if isinstance(text, float) and text.is_integer():
        text = int(text)
    plain = tidy(text, name) if isinstance(text, str | int) and not isinstance(text, bool) else ""
    if not re.fullmatch("[0-9]{1,9}", plain) or not least <= int(plain) <= most:
        raise Unreadable(
            # Translators: {name} is the name of an option, such as "limit", and stays English.
            msg(
                "The {name} must be a whole number from {least} to {most}.",
                name=name,
                least=least,
                most=most,
            )
        )
    return int(plain)


def read_choice(options: Options, name: str, default: Choice) -> Choice:
    """The member of ``default``'s enum that the option names, whatever its case and spacing."""
    given = options.get(name)
    if given is None:
        return default
    squeezed = re.sub("[ _-]", "", tidy(given, name))
    for choice in type(default):
        if squeezed == choice.replace("-", ""):
            return choice
    raise Unreadable(
        # Translators: {name} is an option's name. {choices} is a list of values to type.
        msg("The {name} option must be {choices}.", name=name, choices=one_of(type(default)))
    )
