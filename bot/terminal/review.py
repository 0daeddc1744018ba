"""The review that follows a match at the keyboard."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.games.analysis import Review, ReviewedMove, percent, points
from bot.games.rules import Seat
from bot.text import ENGLISH


def review_lines(review: Review[Any], names: Mapping[Seat, str]) -> Iterator[str]:
    """Each mistake with a better move, and then how each seat played."""
    for number, move in enumerate(review.moves, 1):
        if move.better:
            cost = f"{names[move.seat]}: {move.move} {_cost(move)}"
            yield f"Move {number}, {cost}. Better was {move.better.move}."
    unjudged = sum(not move.judged for move in review.moves)
    if unjudged:
        yield f"Not judged, as too large to solve: {unjudged} of {len(review.moves)} moves."
    elif review.decisive is None:
        yield "Nobody made a mistake."
    for seat in Seat:
        yield f"{names[seat]}: {_summary(review, seat)}."


def _cost(move: ReviewedMove[Any]) -> str:
    if move.dice:
        best, played = (ENGLISH(percent(chance)) for chance in (move.dice.best, move.dice.played))
        return f"cut the chance from {best} to {played}"
    return f"turned a {move.before} into a {move.after}"


def _summary(review: Review[Any], seat: Seat) -> str:
    if review.chances:
        choices, rolls = points(-review.lost_by_choices(seat)), points(-review.lost_by_rolls(seat))
        return f"choices {ENGLISH(choices)}, rolls {ENGLISH(rolls)}, in points of chance"
    kept, tested = review.accuracy(seat)
    if not tested:
        return "no move had a win or a draw to keep"
    return f"{kept} of {tested} right where there was a win or a draw to keep"
