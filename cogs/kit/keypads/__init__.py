"""Each game's options and buttons, and the words that explain them."""

import re
from typing import Any

from bot.games import GAMES
from bot.games.rules import AnyRules
from cogs.kit.controls import Control, UnknownControl, Verb
from cogs.kit.keypads.keypad import Keypad
from cogs.kit.keypads.nim import NimKeypad
from cogs.kit.keypads.ntt import NttKeypad
from cogs.kit.keypads.tactix import TactixKeypad
from cogs.kit.screen import Row

KEYPADS: dict[str, Keypad] = {"ntt": NttKeypad(), "tactix": TactixKeypad(), "nim": NimKeypad()}


def options_in(variant: str) -> dict[str, str]:
    """The options that ask for the variant whose key a button holds."""
    game, _, rest = variant.partition(":")
    if not (found := re.match(GAMES[game].key_form, rest)):
        raise UnknownControl
    return found.groupdict()


def keypad_rows(
    rules: AnyRules, position: Any, picked: str, verb: Verb, subject: object
) -> list[Row]:
    """A game's keypad under a position that is in no match, such as a lesson's.

    Each argument is ``subject``, which has no space in it, and then the key's own two parts.
    """
    return [
        [k.button(Control(verb, f"{subject} {k.verb} {k.argument}")) for k in row]
        for row in KEYPADS[rules.game].keys(rules, position, picked)
    ]
