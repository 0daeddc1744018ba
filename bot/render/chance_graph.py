"""The chance of winning through a match with dice, as each roll and each choice moved it."""

from typing import Any

from bot.games.analysis import Review, percent, points
from bot.games.rules import AnyRules, Seat
from bot.render.parts import MARGIN, sharing_a_line
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import LEFT, RIGHT, Canvas, Picture
from bot.render.raster.masks import Point
from bot.render.raster.palette import Ink
from bot.render.reviews import graph_caption, label_graph, mark_decisive, mark_mistake
from bot.render.theme import Theme
from bot.render.words import alt_text
from bot.text import Joined, Language, Text, msg, msg_in

_WIDTH, _HEIGHT = 680, 560
_SPAN = _WIDTH - 2 * MARGIN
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
    canvas = Canvas(_WIDTH, _HEIGHT)
    sides = [rules.side(seat, first_mark) for seat in Seat]
    verdict = _verdict(review, preset)
    rows = {_TOP - 26: _account(review, Seat.FIRST), _AXIS + 40: _account(review, Seat.SECOND)}
    label_graph(canvas, rules, first_mark, verdict, rows, say)
    _plot(canvas, review)
    _axis(canvas, review, preset)
    _legend(canvas, say)
    accounts = [Joined((sides[seat], _account(review, seat)), ": ") for seat in Seat]
    # Translators: {chances} is a list of percentages.
    course = msg(
        "Graph of the chance of {side}, at the start and after each move: {chances}",
        side=sides[Seat.FIRST],
        chances=Joined(tuple(map(percent, review.chances)), ", "),
    )
    alt = alt_text([verdict, *accounts, course], say)
    caption = graph_caption(
        say, verdict, sides, [_account(review, s) for s in Seat], canvas.caption
    )
    return Picture(canvas.png(theme), "png", alt, caption)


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
    return _INSET + across * (_SPAN - 2 * _INSET), _INSET + (1 - chance) * (_TALL - 2 * _INSET)


def _plot(canvas: Canvas, review: Review[Any]) -> None:
    """A move's first half is its roll, and its second the choice."""
    middle = _WIDTH / 2, _TOP + _TALL / 2
    canvas.paint(masks.block(_SPAN, _TALL), Ink.CELL, *middle)
    for chance in (0, 0.5, 1):
        canvas.paint(
            masks.block(_SPAN, 2), Ink.FAINT, middle[0], _TOP + _place(review, 0, chance)[1]
        )
    canvas.paint(lettering.line("50%", 22), Ink.MUTED, _WIDTH - MARGIN - 6, middle[1] - 16, RIGHT)
    rolls, choices = masks.Pen(_SPAN, _TALL), masks.Pen(_SPAN, _TALL)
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


def _axis(canvas: Canvas, review: Review[Any], preset: int) -> None:
    count = len(review.chances)
    every = next((step for step in (1, 2, 5, 10) if count <= 10 * step), 20)
    for moves in range(0, count, every):
        x = MARGIN + _place(review, moves, 0)[0]
        canvas.paint(lettering.line(str(preset + moves), 22), Ink.MUTED, x, _AXIS)


def _legend(canvas: Canvas, say: Language) -> None:
    y = _HEIGHT - 34
    names = [msg_in("of a die", "Roll"), msg_in("of a move", "Choice"), msg("Mistake")]
    labels = sharing_a_line([say(name) for name in names], 22, _SPAN + 24 - 60 * len(names))
    if not all(label.width for label in labels):
        canvas.caption = " · ".join(f"{s} {say(n)}" for s, n in zip("─━!", names, strict=True))
        return
    canvas.paint(masks.block(_SPAN, 2), Ink.CELL, _WIDTH / 2, y - 30)
    lefts = [MARGIN]
    for label in labels:
        canvas.paint(label, Ink.MUTED, lefts[-1] + 36, y, LEFT)
        lefts.append(lefts[-1] + label.width + 60)
    canvas.paint(masks.block(28, _ROLL_WIDTH), Ink.MUTED, lefts[0], y, LEFT)
    canvas.paint(masks.box(28, _CHOICE_WIDTH, _CHOICE_WIDTH / 2), Ink.TEXT, lefts[1], y, LEFT)
    mark_mistake(canvas, 26, lefts[2] + 14, y)
