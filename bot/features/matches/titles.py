"""What a variant is called while its board has yet to be found."""

from bot.games.nim import NimRules
from bot.games.rules import AnyRules
from bot.games.tactix import TactixRules
from bot.text import Text, msg


def fresh_title(rules: AnyRules) -> Text:
    """A fresh start keeps the rule set and the ending, but not the piles or the shape."""
    if isinstance(rules, NimRules):
        # Translators: {rules} is such as "game-1".
        wins = msg("Nim, fresh piles, {rules}, last chip wins")
        # Translators: {rules} is such as "game-1".
        loses = msg("Nim, fresh piles, {rules}, last chip loses")
    elif isinstance(rules, TactixRules):
        # Translators: {rules} is such as "game-1".
        wins = msg("TacTix, fresh shape, {rules}, last chip wins")
        # Translators: {rules} is such as "game-1".
        loses = msg("TacTix, fresh shape, {rules}, last chip loses")
    else:
        return rules.title
    return (loses if rules.taking.misere else wins)(rules=rules.taking.rule_set)
