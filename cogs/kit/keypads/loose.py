"""A game's keypad under a position that is in no match, such as a lesson's."""

from typing import Any

from bot.games.rules import AnyRules
from cogs.kit.controls import Control, Verb
from cogs.kit.keypads import KEYPADS
from cogs.kit.screen import Row


def keypad_rows(
    rules: AnyRules, position: Any, picked: str, verb: Verb, subject: object
) -> list[Row]:
    """Each argument is ``subject``, which has no space in it, and then the key's own two parts."""
    return [
        [k.button(Control(verb, f"{subject} {k.verb} {k.argument}")) for k in row]
        for row in KEYPADS[rules.game].keys(rules, position, picked)
    ]
