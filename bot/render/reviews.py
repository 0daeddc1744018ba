"""Who was winning after each move of a match, and what that graph shares with the one for dice."""

from collections.abc import Callable
from functools import partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from bot.games.analysis import Review, Value, whole_percent
from bot.games.rules import AnyRules, Seat
from bot.render.boards import ARTISTS
from bot.render.parts import MARGIN, SMALL, highlighted_disc, sharing_a_line, undrawn
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import LEFT, RIGHT, Canvas, Picture
from bot.render.raster.palette import RIM, SIDE, SIDE_STROKE, Ink
from bot.render.theme import Theme
from bot.render.words import alt_text
from bot.text import Joined, Language, Text, lines, msg, msg_in

WIDTH, _HEIGHT = 680, 530
SPAN = WIDTH - 2 * MARGIN
_FIRST_LABEL = 104
_MIDDLE = 250
_REACH = 112
"""From the middle line to the end of a bar."""
_AXIS = 392
_AT_THE_START = {
    **dict.fromkeys((Value.WIN, Value.LOSS), msg("{side} winning at the start")),
    Value.DRAW: msg("drawn at the start"),
    Value.UNKNOWN: msg("unknown at the start"),
}
_AFTER = {
    **dict.fromkeys((Value.WIN, Value.LOSS), msg("{side} winning after move {number}")),
    Value.DRAW: msg("drawn after move {number}"),
    Value.UNKNOWN: msg("unknown after move {number}"),
}


class Sign(NamedTuple):
    """An entry of a graph's legend."""

    name: Text
    typed: str
    """Stands for it in a caption."""
    draw: Callable[[int, int], None]
    """Takes its centre."""


def value_graph(
    review: Review[Any],
    rules: AnyRules,
    first_mark: str,
    theme: Theme,
    say: Language,
    preset: int = 0,
) -> Picture:
    """One column for the start and one for each move. ``preset`` moves came before the start."""
    canvas = Canvas(WIDTH, _HEIGHT)
    edges = [MARGIN + round(i * SPAN / len(review.values)) for i in range(len(review.values) + 1)]
    _bars(canvas, review, edges)
    _mistakes(canvas, review, edges)
    number_moves(canvas, [(left + right) / 2 for left, right in pairwise(edges)], _AXIS, preset)
    legend(canvas, _signs(canvas, review), say)
    verdict, accuracies = _verdict(review, preset), [_accuracy(review, seat) for seat in Seat]
    summary = label_graph(canvas, rules, first_mark, verdict, accuracies, _AXIS, say)
    alt = alt_text([*summary, _course(review, rules, first_mark, preset)], say)
    return Picture(canvas.png(theme), "png", alt, canvas.caption)


def label_graph(
    canvas: Canvas,
    rules: AnyRules,
    mark: str,
    verdict: Text,
    accounts: list[Text],
    axis: int,
    say: Language,
) -> list[Text]:
    """Heads it, and gives each seat's account on its side. Returns the same for the alt text."""
    sides = [rules.side(seat, mark) for seat in Seat]
    winning = [msg("{side} winning", side=side) for side in sides]
    canvas.paint(lettering.line(say(verdict), 32, SPAN), Ink.TEXT, MARGIN, 42, LEFT)
    for seat, y in zip(Seat, (_FIRST_LABEL, axis + 40), strict=True):
        canvas.paint(ARTISTS[rules.game].emblem(mark, seat, 26), SIDE_STROKE[seat], MARGIN + 13, y)
        left, right = sharing_a_line([say(winning[seat]), say(accounts[seat])], SMALL, SPAN - 60)
        canvas.paint(left, Ink.TEXT, MARGIN + 36, y, LEFT)
        canvas.paint(right, Ink.MUTED, WIDTH - MARGIN, y, RIGHT)
    halves = undrawn(say, *(Joined((winning[s], accounts[s]), " · ") for s in Seat), signs="↑ ↓")
    canvas.caption = say(lines(undrawn(say, verdict), halves, canvas.caption))
    return [verdict, *(Joined((sides[seat], accounts[seat]), ": ") for seat in Seat)]


def _verdict(review: Review[Any], preset: int) -> Text:
    if review.decisive is None:
        unsure = Value.UNKNOWN in review.values
        return msg("No proved mistake") if unsure else msg("Nobody made a mistake")
    if Value.UNKNOWN in review.values[review.decisive + 1 :]:
        verdict = msg("Move {number}, {move}, is the last proved mistake")
    else:
        # Not "decided the match": the side that was winning may yet have resigned or timed out.
        verdict = msg("Move {number}, {move}, was the turning point")
    return verdict(number=preset + review.decisive + 1, move=review.moves[review.decisive].move)


def _accuracy(review: Review[Any], seat: Seat) -> Text:
    kept, tested = review.accuracy(seat)
    if not tested:
        return msg("no move to judge")
    share = whole_percent(kept / tested)
    return msg("accuracy {share} ({kept} of {tested})", share=share, kept=kept, tested=tested)


def _stretches(review: Review[Any]) -> list[tuple[Value, int, int]]:
    """Each value that held for a while, with its first and last column."""
    groups = groupby(range(len(review.values)), review.values.__getitem__)
    return [(value, (run := list(columns))[0], run[-1]) for value, columns in groups]


def _bars(canvas: Canvas, review: Review[Any], edges: list[int]) -> None:
    canvas.paint(masks.block(SPAN, 2 * _REACH + 16), Ink.CELL, WIDTH / 2, _MIDDLE)
    canvas.paint(masks.block(SPAN, 2), Ink.FAINT, WIDTH / 2, _MIDDLE)
    gap = 4 if len(edges) < 30 else 0
    for column, value in enumerate(review.values):
        x, width = edges[column] + gap // 2, edges[column + 1] - edges[column] - gap
        if value is Value.DRAW:
            canvas.paint(masks.box(width, 12, gap), Ink.MUTED, x, _MIDDLE, LEFT)
        elif value is not Value.UNKNOWN:
            seat = Seat.FIRST if value is Value.WIN else Seat.SECOND
            y = _MIDDLE + _REACH / 2 * (1 if seat else -1)
            canvas.paint(masks.box(width, _REACH - 4, gap * 1.5), RIM[SIDE[seat]], x, y, LEFT)
            inner = masks.box(width - gap, _REACH - 8, gap)
            canvas.paint(inner, SIDE[seat], x + gap // 2, y, LEFT)
    for value, first, last in _stretches(review):
        if value is Value.UNKNOWN:
            left, width = edges[first], edges[last + 1] - edges[first]
            canvas.paint(_hatching(width, 2 * _REACH + 16), Ink.FAINT, left, _MIDDLE, LEFT)
            if width >= 40:
                canvas.paint(masks.disc(38), Ink.CELL, left + width / 2, _MIDDLE)
                canvas.paint(lettering.line("?", 30), Ink.TEXT, left + width / 2, _MIDDLE)


def _hatching(width: int, height: int, period: int = 16) -> masks.Mask:
    pen = masks.Pen(width, height)
    for x in range(-height, width + period, period):
        pen.line([(x, height + 4), (x + height + 8, -4)], period / 4)
    return pen.mask()


def _mistakes(canvas: Canvas, review: Review[Any], edges: list[int]) -> None:
    """Each goes in its maker's half of the column, which the mistake has just emptied."""
    size = max(18, min(36, 2 * (SPAN // len(edges)) - 2))
    for index, move in enumerate(review.moves):
        x, down = (edges[index + 1] + edges[index + 2]) / 2, 1 if move.seat else -1
        if index == review.decisive:
            mark_decisive(canvas, 44, x, _MIDDLE + 76 * down)
        elif move.mistake:
            mark_mistake(canvas, size, x, _MIDDLE + 32 * down)


def mark_mistake(canvas: Canvas, size: int, x: float, y: float) -> None:
    canvas.paint(masks.disc(size + 4), Ink.CELL, x, y)
    canvas.paint(masks.disc(size), Ink.TEXT, x, y)
    canvas.paint(lettering.line("!", round(size * 0.75)), Ink.BOARD, x, y)


def mark_decisive(canvas: Canvas, size: int, x: float, y: float) -> None:
    canvas.paint(masks.disc(size + 6), Ink.CELL, x, y)
    for mask, ink in highlighted_disc(size):
        canvas.paint(mask, ink, x, y)
    canvas.paint(lettering.line("!!", round(size * 0.7)), Ink.ON_HIGHLIGHT, x, y)


def number_moves(canvas: Canvas, centres: list[float], y: int, preset: int) -> None:
    """``centres`` has a place for the start and one for each move."""
    every = next((step for step in (1, 2, 5, 10) if len(centres) <= 10 * step), 20)
    for moves in range(0, len(centres), every):
        canvas.paint(lettering.line(str(preset + moves), 22), Ink.MUTED, centres[moves], y)


def _signs(canvas: Canvas, review: Review[Any]) -> list[Sign]:
    signs = [
        Sign(msg("Mistake"), "!", partial(mark_mistake, canvas, 26)),
        Sign(msg("Last mistake"), "!!", partial(mark_decisive, canvas, 28)),
    ]
    if Value.DRAW in review.values:
        bar = partial(canvas.paint, masks.box(28, 12, 4), Ink.MUTED)
        signs.append(Sign(msg_in("a position", "Drawn"), "▬", bar))
    if Value.UNKNOWN in review.values:
        hatched = partial(canvas.paint, _hatching(28, 28, 10), Ink.MUTED)
        signs.append(Sign(msg_in("a position", "Unknown"), "▨", hatched))
    return signs


def legend(canvas: Canvas, signs: list[Sign], say: Language) -> None:
    labels = sharing_a_line([say(sign.name) for sign in signs], 22, SPAN + 24 - 60 * len(signs))
    if not all(label.width for label in labels):
        canvas.caption = " · ".join(f"{sign.typed} {say(sign.name)}" for sign in signs)
        return
    left, y = MARGIN, canvas.height - 34
    canvas.paint(masks.block(SPAN, 2), Ink.CELL, WIDTH / 2, y - 30)
    for sign, label in zip(signs, labels, strict=True):
        sign.draw(left + 14, y)
        canvas.paint(label, Ink.MUTED, left + 36, y, LEFT)
        left += label.width + 60


def _course(review: Review[Any], rules: AnyRules, mark: str, preset: int) -> Text:
    course = tuple(
        (_AFTER if first else _AT_THE_START)[value](
            side=rules.side(Seat.SECOND if value is Value.LOSS else Seat.FIRST, mark),
            number=preset + first,
        )
        for value, first, _ in _stretches(review)
    )
    # Translators: {course} is a list such as "drawn at the start".
    return msg("Graph of the match: {course}", course=Joined(course, ", "))
