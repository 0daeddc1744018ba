"""A match as the exports record it: ``variant``, ``moves`` and, with dice, ``rolls``."""

import re
from random import Random
from typing import Any

from bot.games import GAMES
from bot.games.errors import Unreadable
from bot.games.move_lines import MoveLine, with_typed_roll
from bot.games.notation import fold, read_count, tidy
from bot.games.rules import ROLLS, AnyRules, Options
from bot.text import msg

_LONGEST_LIST = 2000


def read_record(record: Options) -> tuple[AnyRules, Any]:
    """The variant, and the position after the moves. Raises ``Unreadable``."""
    rules = _read_variant(record.get("variant"))
    rolls = [read_count(roll, "roll", min(ROLLS), max(ROLLS)) for roll in _items(record, "rolls")]
    if rolls and not rules.dice:
        raise Unreadable(msg("Only the dice rules have rolls, so leave them out."))
    position = MoveLine(None, _items(record, "moves")).play(rules, rolls)
    return rules, with_typed_roll(rules, position, record)


def _read_variant(given: object) -> AnyRules:
    """Like ``rules_for``, for a key that may be anything."""
    name, _, rest = re.sub(" ?: ?", ":", fold(given, "variant", _LONGEST_LIST)).partition(":")
    if name in GAMES and rest and (options := re.fullmatch(GAMES[name].key_form, rest)):
        return GAMES[name].variant(options.groupdict(), Random(0))
    raise Unreadable(
        msg(
            "The variant must be as the exports give it, such as {example}.",
            example="nim:classic:wins:3,5,7",
        )
    )


def _items(record: Options, name: str) -> list[str]:
    """An array, or one text with spaces or commas, as a spreadsheet's cell holds it."""
    given = record.get(name)
    if isinstance(given, list):
        return [tidy(item, name) for item in given]
    return [] if given is None else fold(given, name, _LONGEST_LIST).replace(",", " ").split()
