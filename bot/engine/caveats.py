"""Where Hard may not be exact. Asking loads no solver, so a screen may do it."""

from typing import Any

from bot.engine.engines import ENGINES
from bot.games.rules import AnyRules, Seat
from bot.text import Text


def caveat(rules: AnyRules, position: Any, seat: Seat) -> Text | None:
    """A short note with no full stop, if Hard in ``seat`` may miss the best move from here."""
    return ENGINES[rules.game].caveat(rules, position, seat)
