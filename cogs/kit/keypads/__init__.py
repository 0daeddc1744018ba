"""Each game's options and buttons, and the words that explain them."""

import re

from bot.games import GAMES
from cogs.kit.controls import UnknownControl
from cogs.kit.keypads.keypad import Keypad
from cogs.kit.keypads.nim import NimKeypad
from cogs.kit.keypads.ntt import NttKeypad
from cogs.kit.keypads.tactix import TactixKeypad

KEYPADS: dict[str, Keypad] = {"ntt": NttKeypad(), "tactix": TactixKeypad(), "nim": NimKeypad()}


def options_in(variant: str) -> dict[str, str]:
    """The options that ask for the variant whose key a button holds."""
    game, _, rest = variant.partition(":")
    if not (found := re.match(GAMES[game].key_form, rest)):
        raise UnknownControl
    return found.groupdict()
