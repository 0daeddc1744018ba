"""Each game's buttons, and the words that explain them."""

from cogs.kit.keypads.keypad import Keypad
from cogs.kit.keypads.nim import NimKeypad
from cogs.kit.keypads.ntt import NttKeypad
from cogs.kit.keypads.tactix import TactixKeypad

KEYPADS: dict[str, Keypad] = {"ntt": NttKeypad(), "tactix": TactixKeypad(), "nim": NimKeypad()}


def options_in(variant: str) -> dict[str, str]:
    """The options that ask for the variant whose key a button holds."""
    game, *parts = variant.split(":")
    return dict(zip(KEYPADS[game].key_options, parts, strict=False))
