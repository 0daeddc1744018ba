"""Why a move with dice is good, in plain words."""

from collections.abc import Sequence

from bot.games.analysis import Explanation, percent
from bot.games.rules import ROLLS
from bot.games.taking import Taking
from bot.text import lines, msg, sentences


def explain_last_chip(taking: Taking) -> Explanation:
    if taking.misere:
        return Explanation(msg("This move takes the last chip, which loses."))
    return Explanation(msg("This move takes the last chip, which wins."))


def explain(chance: float, every_chance: Sequence[float], by_roll: Sequence[float]) -> Explanation:
    """``by_roll`` is the mover's chance after each roll of the opponent's and its best answer."""
    if chance == 1:
        return Explanation(msg("This move wins with best play, whatever is rolled."))
    best, worst = percent(max(every_chance)), percent(min(every_chance))
    if best == worst:
        comparison = msg("Every move is about as good.")
    elif percent(chance) == best:
        comparison = msg("No move does better, and the worst gives {worst}.", worst=worst)
    else:
        # Translators: {best} is a percentage.
        comparison = msg("The best move gives {best}.", best=best)
    rolls = (
        # Translators: a line of a small table; keep it within 30 characters.
        msg("They roll {roll}: you have {chance}", roll=roll, chance=percent(left))
        for roll, left in zip(ROLLS, by_roll, strict=True)
    )
    verdict = msg(
        "This move gives you a chance of {chance} against best play.", chance=percent(chance)
    )
    return Explanation(sentences(verdict, comparison), lines(*rolls))
