"""What a variant is called while its board has yet to be found."""

from bot.games import GAMES
from bot.games.rules import AnyRules
from bot.text import Text


def fresh_title(rules: AnyRules) -> Text:
    return GAMES[rules.game].fresh_title(rules)
