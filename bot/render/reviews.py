"""Who was winning after each move of a match."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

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

_WIDTH, _HEIGHT = 680, 530
_SPAN = _WIDTH - 2 * MARGIN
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


def value_graph(
    review: Review[Any],
    rules: AnyRules,
    first_mark: str,
    theme: Theme,
    say: Language,
    preset: int = 0,
) -> Picture:
    """One column for the start and one for each move. ``preset`` moves came before the start."""
    canvas = Canvas(_WIDTH, _HEIGHT)
    sides = [rules.side(seat, first_mark) for seat in Seat]
    edges = [MARGIN + round(i * _SPAN / len(review.values)) for i in range(len(review.values) + 1)]
    verdict, accuracies = _verdict(review, preset), [_accuracy(review, seat) for seat in Seat]
    rows = {_MIDDLE - _REACH - 34: accuracies[0], _AXIS + 40: accuracies[1]}
    label_graph(canvas, rules, first_mark, verdict, rows, say)
    _bars(canvas, review, edges)
    _mistakes(canvas, review, edges)
    _axis(canvas, edges, preset)
    _legend(canvas, review, say)
    alt = alt_text(_describe(review, sides, preset), say)
    caption = graph_caption(say, verdict, sides, accuracies, canvas.caption)
    return Picture(canvas.png(theme), "png", alt, caption)


def label_graph(
    canvas: Canvas, rules: AnyRules, mark: str, verdict: Text, rows: dict[int, Text], say: Language
) -> None:
    """``rows`` has the height and the account of each seat's line."""
    canvas.paint(lettering.line(say(verdict), 32, _SPAN), Ink.TEXT, MARGIN, 42, LEFT)
    for seat, (y, account) in zip(Seat, rows.items(), strict=True):
        canvas.paint(ARTISTS[rules.game].emblem(mark, seat, 26), SIDE_STROKE[seat], MARGIN + 13, y)
        labels = [say(msg("{side} winning", side=rules.side(seat, mark))), say(account)]
        left, right = sharing_a_line(labels, SMALL, _SPAN - 60)
        canvas.paint(left, Ink.TEXT, MARGIN + 36, y, LEFT)
        canvas.paint(right, Ink.MUTED, _WIDTH - MARGIN, y, RIGHT)


def graph_caption(
    say: Language, verdict: Text, sides: list[Text], accounts: list[Text], legend: str
) -> str:
    halves = [Joined((msg("{side} winning", side=sides[s]), accounts[s]), " · ") for s in Seat]
    return say(lines(undrawn(say, verdict), undrawn(say, *halves, signs="↑ ↓"), legend))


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
                canvas.paint(lettering.line("?", 30), Ink.TEXT, left + width / 2, _MIDDLE)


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


def _axis(canvas: Canvas, edges: list[int], preset: int) -> None:
    columns = len(edges) - 1
    centres = [(edges[column] + edges[column + 1]) / 2 for column in range(columns)]
    every = next((step for step in (1, 2, 5, 10) if columns <= 10 * step), 20)
    for column in range(0, columns, every):
        canvas.paint(lettering.line(str(preset + column), 22), Ink.MUTED, centres[column], _AXIS)


def _legend(canvas: Canvas, review: Review[Any], say: Language) -> None:
    y = _HEIGHT - 34
    entries: list[tuple[Text, str, Callable[[int], None]]] = [
        (msg("Mistake"), "!", lambda x: mark_mistake(canvas, 26, x, y)),
        (msg("Last mistake"), "!!", lambda x: mark_decisive(canvas, 28, x, y)),
    ]
    if Value.DRAW in review.values:
        drawn = msg_in("a position", "Drawn")
        entries.append((drawn, "▬", lambda x: canvas.paint(masks.box(28, 12, 4), Ink.MUTED, x, y)))
    if Value.UNKNOWN in review.values:
        unknown = msg_in("a position", "Unknown")
        entries.append(
            (unknown, "▨", lambda x: canvas.paint(_hatching(28, 28, 10), Ink.MUTED, x, y))
        )
    labels = sharing_a_line([say(name) for name, *_ in entries], 22, _SPAN + 24 - 60 * len(entries))
    if not all(label.width for label in labels):
        canvas.caption = " · ".join(f"{sign} {say(name)}" for name, sign, _ in entries)
        return
    canvas.paint(masks.block(_SPAN, 2), Ink.CELL, _WIDTH / 2, y - 30)
    left = MARGIN
    for (*_, draw_sign), label in zip(entries, labels, strict=True):
        draw_sign(left + 14)
        canvas.paint(label, Ink.MUTED, left + 36, y, LEFT)
        left += label.width + 60


def _describe(review: Review[Any], sides: list[Text], preset: int) -> list[Text]:
    course = tuple(
        (_AFTER if first else _AT_THE_START)[value](
            side=sides[value is Value.LOSS], number=preset + first
        )
        for value, first, _ in _stretches(review)
    )
    accuracies = [Joined((sides[seat], _accuracy(review, seat)), ": ") for seat in Seat]
    # Translators: {course} is a list such as "drawn at the start".
    graph = msg("Graph of the match: {course}", course=Joined(course, ", "))
    return [_verdict(review, preset), *accuracies, graph]
