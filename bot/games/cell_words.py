"""The words that name the cells of a 3×3 board."""

import re
import unicodedata
from functools import cache

from bot.text import Language, Text, msg_in

# Translators: not shown, but read from what a player types. List, with commas between, every
# word for the top row: each gender, case and everyday spelling. Case and accents are ignored.
# Words may be typed in any order, and with no space between them, as in Japanese.
_TOP = msg_in("cell words", "top, upper, up")
# Translators: every word for the bottom row, with commas between; see "top, upper, up".
_BOTTOM = msg_in("cell words", "bottom, lower, down")
# Translators: every word for the left column, with commas between; see "top, upper, up".
_LEFT = msg_in("cell words", "left")
# Translators: every word for the right column, with commas between; see "top, upper, up".
_RIGHT = msg_in("cell words", "right")
# Translators: every word for the middle row, the middle column or the centre, with commas between.
_MIDDLE = msg_in("cell words", "middle, mid, centre, center")
# Translators: words that are skipped in a cell's name, with commas between: articles,
# prepositions, particles, and words such as "corner" or "cell" ("en haut à gauche", "左の上").
_SKIPPED = msg_in("cell words", "the, in, at, corner, cell")
# Translators: an example of what to type for b1. Use only words from the lists of "cell words".
EXAMPLE = msg_in("cell words", "top middle")

_Place = tuple[int | None, int | None]
"""What one word says of the row and of the column."""
_MEANINGS: dict[Text, tuple[_Place, ...]] = {
    _TOP: ((0, None),),
    _BOTTOM: ((2, None),),
    _LEFT: ((None, 0),),
    _RIGHT: ((None, 2),),
    _MIDDLE: ((None, None),),
    _SKIPPED: (),
}


def cell_in_words(text: str, say: Language) -> tuple[int, int] | None:
    """The row and the column, if the words can mean just one cell."""
    letters, vocabulary = _letters(text), _vocabulary(say)
    # Every way to read each start of the text, which may have no spaces to go by.
    readings: list[set[tuple[_Place, ...]]] = [{()}, *(set() for _ in letters)]
    for start in range(len(letters)):
        for word, meaning in vocabulary if readings[start] else ():
            if letters.startswith(word, start):
                longer = (reading + meaning for reading in readings[start])
                readings[start + len(word)].update(each for each in longer if len(each) <= 2)
    cells = {cell for reading in readings[-1] if (cell := _cell(reading))}
    return cells.pop() if len(cells) == 1 else None


def _cell(reading: tuple[_Place, ...]) -> tuple[int, int] | None:
    rows = [row for row, _ in reading if row is not None]
    columns = [column for _, column in reading if column is not None]
    # "top" alone could be any of three cells; "middle" alone can only be the centre.
    complete = len(reading) == 2 or reading == _MEANINGS[_MIDDLE]
    if not complete or len(rows) > 1 or len(columns) > 1:
        return None
    return rows[0] if rows else 1, columns[0] if columns else 1


@cache
def _vocabulary(say: Language) -> list[tuple[str, tuple[_Place, ...]]]:
    return [
        (letters, meaning)
        for listed, meaning in _MEANINGS.items()
        for word in re.split("[,、，]", say(listed))
        if (letters := _letters(word))
    ]


def _letters(text: str) -> str:
    """Without case, accents, spaces or punctuation. Turkish's two i's count as one."""
    apart = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(filter(str.isalnum, apart))
