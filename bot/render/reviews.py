"""Who was winning after each move of a match."""

from itertools import groupby
from typing import Any

from bot.domain.analysis import Review, Value
from bot.domain.theme import Theme
from bot.games.rules import AnyRules, Seat
from bot.render import masks
from bot.render.boards import ARTISTS
from bot.render.canvas import LEFT, RIGHT, Canvas, Picture
from bot.render.frame import MARGIN, SMALL, highlighted_disc
from bot.render.inks import RIM, SIDE, SIDE_STROKE, Ink
from bot.render.words import paragraph

_WIDTH, _HEIGHT = 680, 530
_SPAN = _WIDTH - 2 * MARGIN
_MIDDLE = 250
_REACH = 112
"""From the middle line to the end of a bar."""
_AXIS = 392


def value_graph(
    review: Review[Any], rules: AnyRules, first_mark: str, theme: Theme, preset: int = 0
) -> Picture:
    """One column for the start and one for each move. ``preset`` moves came before the start."""
    canvas = Canvas(_WIDTH, _HEIGHT)
    sides = [rules.side(seat, first_mark) for seat in Seat]
    edges = [MARGIN + round(i * _SPAN / len(review.values)) for i in range(len(review.values) + 1)]
    canvas.paint(masks.text(_verdict(review, preset), 32, _SPAN), Ink.TEXT, MARGIN, 42, LEFT)
    for seat in Seat:
        y = _AXIS + 40 if seat else _MIDDLE - _REACH - 34
        emblem = ARTISTS[rules.game].emblem(first_mark, seat, 26)
        canvas.paint(emblem, SIDE_STROKE[seat], MARGIN + 13, y)
        canvas.paint(masks.text(f"{sides[seat]} winning", SMALL), Ink.TEXT, MARGIN + 36, y, LEFT)
        accuracy = masks.text(_accuracy(review, seat), SMALL)
        canvas.paint(accuracy, Ink.MUTED, _WIDTH - MARGIN, y, RIGHT)
    _bars(canvas, review, edges)
    _mistakes(canvas, review, edges)
    _axis(canvas, edges, preset)
    _legend(canvas, review)
    return Picture(canvas.png(theme), "png", _describe(review, sides, preset))


def _verdict(review: Review[Any], preset: int) -> str:
    if review.decisive is None:
        return "No proved mistake" if Value.UNKNOWN in review.values else "Nobody made a mistake"
    move = f"Move {preset + review.decisive + 1}, {review.moves[review.decisive].move},"
    if Value.UNKNOWN in review.values[review.decisive + 1 :]:
        return f"{move} is the last proved mistake"
    # Not "decided the match": the side that was winning may yet have resigned or timed out.
    return f"{move} was the turning point"


def _accuracy(review: Review[Any], seat: Seat) -> str:
    kept, tested = review.accuracy(seat)
    return f"accuracy {kept / tested:.0%} ({kept} of {tested})" if tested else "no move to judge"


def _stretches(review: Review[Any]) -> list[tuple[Value, int, int]]:
    """Each value that held for a while, with its first and last column."""
    groups = groupby(range(len(review.values)), review.values.__getitem__)
    return [(value, (run := list(columns))[0], run[-1]) for value, columns in groups]


def _bars(canvas: Canvas, review: Review[Any], edges: list[int]) -> None:
    canvas.paint(masks.block(_SPAN, 2 * _REACH + 16), Ink.CELL, _WIDTH / 2, _MIDDLE)
    canvas.paint(masks.block(_SPAN, 2), Ink.FAINT, _WIDTH / 2, _MIDDLE)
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
                canvas.paint(masks.text("?", 30), Ink.TEXT, left + width / 2, _MIDDLE)


def _hatching(width: int, height: int, period: int = 16) -> masks.Mask:
    pen = masks.Pen(width, height)
    for x in range(-height, width + period, period):
        pen.line([(x, height + 4), (x + height + 8, -4)], period / 4)
    return pen.mask()


def _mistakes(canvas: Canvas, review: Review[Any], edges: list[int]) -> None:
    """Each goes in its maker's half of the column, which the mistake has just emptied."""
    size = max(18, min(36, 2 * (_SPAN // len(edges)) - 2))
    for index, move in enumerate(review.moves):
        x, down = (edges[index + 1] + edges[index + 2]) / 2, 1 if move.seat else -1
        if index == review.decisive:
            _decider(canvas, 44, x, _MIDDLE + 76 * down)
        elif move.mistake:
            _mistake(canvas, size, x, _MIDDLE + 32 * down)


def _mistake(canvas: Canvas, size: int, x: float, y: float) -> None:
    canvas.paint(masks.disc(size + 4), Ink.CELL, x, y)
    canvas.paint(masks.disc(size), Ink.TEXT, x, y)
    canvas.paint(masks.text("!", round(size * 0.75)), Ink.BOARD, x, y)


def _decider(canvas: Canvas, size: int, x: float, y: float) -> None:
    canvas.paint(masks.disc(size + 6), Ink.CELL, x, y)
    for mask, ink in highlighted_disc(size):
        canvas.paint(mask, ink, x, y)
    canvas.paint(masks.text("!!", round(size * 0.7)), Ink.ON_HIGHLIGHT, x, y)


def _axis(canvas: Canvas, edges: list[int], preset: int) -> None:
    columns = len(edges) - 1
    centres = [(edges[column] + edges[column + 1]) / 2 for column in range(columns)]
    every = next((step for step in (1, 2, 5, 10) if columns <= 10 * step), 20)
    for column in range(0, columns, every):
        canvas.paint(masks.text(str(preset + column), 22), Ink.MUTED, centres[column], _AXIS)


def _legend(canvas: Canvas, review: Review[Any]) -> None:
    y, x = _HEIGHT - 34, MARGIN

    def name(words: str) -> int:
        label = masks.text(words, 22)
        canvas.paint(label, Ink.MUTED, x + 36, y, LEFT)
        return label.width + 60

    canvas.paint(masks.block(_SPAN, 2), Ink.CELL, _WIDTH / 2, y - 30)
    _mistake(canvas, 26, x + 14, y)
    x += name("Mistake")
    _decider(canvas, 28, x + 14, y)
    x += name("Last mistake")
    if Value.DRAW in review.values:
        canvas.paint(masks.box(28, 12, 4), Ink.MUTED, x + 14, y)
        x += name("Drawn")
    if Value.UNKNOWN in review.values:
        canvas.paint(_hatching(28, 28, 10), Ink.MUTED, x + 14, y)
        name("Unknown")


def _describe(review: Review[Any], sides: list[str], preset: int) -> str:
    states = {
        Value.WIN: f"{sides[0]} winning",
        Value.LOSS: f"{sides[1]} winning",
        Value.DRAW: "drawn",
        Value.UNKNOWN: "unknown",
    }
    course = ", ".join(
        f"{states[value]} {f'after move {preset + first}' if first else 'at the start'}"
        for value, first, _ in _stretches(review)
    )
    accuracies = [f"{sides[seat]}: {_accuracy(review, seat)}" for seat in Seat]
    return paragraph([_verdict(review, preset), *accuracies, f"Graph of the match: {course}"])
