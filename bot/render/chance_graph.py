"""The chance of winning through a match with dice, as each roll and each choice moved it."""

from functools import partial
from typing import Any

from bot.games.analysis import Review, percent, points
from bot.games.rules import AnyRules, Seat
from bot.render import reviews
from bot.render.parts import MARGIN
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import RIGHT, Canvas, Picture
from bot.render.raster.masks import Point
from bot.render.raster.palette import Ink
from bot.render.reviews import SPAN, WIDTH, Sign, mark_decisive, mark_mistake
from bot.render.theme import Theme
from bot.render.words import alt_text
from bot.text import Joined, Language, Text, msg, msg_in

_HEIGHT = 560
_TOP, _TALL = 130, 280
_INSET = 24
"""Leaves room for a mistake's sign at the edge of the plot."""
_AXIS = _TOP + _TALL + 20
_ROLL_WIDTH, _CHOICE_WIDTH = 3, 8


def chance_graph(
    review: Review[Any],
    rules: AnyRules,
    first_mark: str,
    theme: Theme,
    say: Language,
    preset: int = 0,
) -> Picture:
    """The first seat is certain to win at the top, and the second at the bottom."""
    canvas = Canvas(WIDTH, _HEIGHT)
    _plot(canvas, review)
    centres = [MARGIN + _place(review, moves, 0)[0] for moves in range(len(review.chances))]
    reviews.number_moves(canvas, centres, _AXIS, preset)
    reviews.legend(canvas, _signs(canvas), say)
    verdict, accounts = _verdict(review, preset), [_account(review, seat) for seat in Seat]
    summary = reviews.label_graph(canvas, rules, first_mark, verdict, accounts, _AXIS, say)
    # Translators: {chances} is a list of percentages.
    course = msg(
        "Graph of the chance of {side}, at the start and after each move: {chances}",
        side=rules.side(Seat.FIRST, first_mark),
        chances=Joined(tuple(map(percent, review.chances)), ", "),
    )
    return Picture(canvas.png(theme), "png", alt_text([*summary, course], say), canvas.caption)


def _verdict(review: Review[Any], preset: int) -> Text:
    if review.decisive is None:
        return msg("Nobody made a mistake")
    number, move = preset + review.decisive + 1, review.moves[review.decisive].move
    return msg("Move {number}, {move}, was the costliest choice", number=number, move=move)


def _account(review: Review[Any], seat: Seat) -> Text:
    # Translators: how far a player's choices and rolls moved their chance, such as "−12.5".
    # {choices} and {rolls} are signed numbers.
    return msg(
        "choices {choices}, rolls {rolls}",
        choices=points(-review.lost_by_choices(seat)),
        rolls=points(-review.lost_by_rolls(seat)),
    )


def _place(review: Review[Any], moves: float, chance: float) -> Point:
    """Within the plot."""
    across = moves / max(1, len(review.moves))
    return _INSET + across * (SPAN - 2 * _INSET), _INSET + (1 - chance) * (_TALL - 2 * _INSET)


def _plot(canvas: Canvas, review: Review[Any]) -> None:
    """A move's first half is its roll, and its second the choice."""
    middle = WIDTH / 2, _TOP + _TALL / 2
    canvas.paint(masks.block(SPAN, _TALL), Ink.CELL, *middle)
    for chance in (0, 0.5, 1):
        canvas.paint(
            masks.block(SPAN, 2), Ink.FAINT, middle[0], _TOP + _place(review, 0, chance)[1]
        )
    canvas.paint(lettering.line("50%", 22), Ink.MUTED, WIDTH - MARGIN - 6, middle[1] - 16, RIGHT)
    rolls, choices = masks.Pen(SPAN, _TALL), masks.Pen(SPAN, _TALL)
    for index, move in enumerate(review.moves):
        assert move.dice is not None
        chance = 1 - move.dice.best if move.seat else move.dice.best
        rolled = _place(review, index + 0.5, chance)
        rolls.line([_place(review, index, review.chances[index]), rolled], _ROLL_WIDTH)
        choices.line([rolled, _place(review, index + 1, review.chances[index + 1])], _CHOICE_WIDTH)
    canvas.paint(rolls.mask(), Ink.MUTED, *middle)
    canvas.paint(choices.mask(), Ink.TEXT, *middle)
    for index, move in enumerate(review.moves):
        x, y = _place(review, index + 1, review.chances[index + 1])
        if index == review.decisive:
            mark_decisive(canvas, 34, MARGIN + x, _TOP + y)
        elif move.mistake:
            mark_mistake(canvas, 26, MARGIN + x, _TOP + y)


def _signs(canvas: Canvas) -> list[Sign]:
    roll, choice = masks.block(28, _ROLL_WIDTH), masks.box(28, _CHOICE_WIDTH, _CHOICE_WIDTH / 2)
    return [
        Sign(msg_in("of a die", "Roll"), "─", partial(canvas.paint, roll, Ink.MUTED)),
        Sign(msg_in("of a move", "Choice"), "━", partial(canvas.paint, choice, Ink.TEXT)),
        Sign(msg("Mistake"), "!", partial(mark_mistake, canvas, 26)),
    ]
