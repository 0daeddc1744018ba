"""A player's rating, match by match."""

from collections.abc import Sequence
from datetime import datetime

from bot.domain.theme import Theme
from bot.render import masks
from bot.render.canvas import CENTRE, LEFT, RIGHT, Canvas, Picture
from bot.render.frame import MARGIN, SMALL
from bot.render.inks import Ink
from bot.render.words import paragraph

_WIDTH, _HEIGHT = 680, 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 104, 644, 100, 372


def rating_graph(points: Sequence[tuple[datetime, int]], theme: Theme) -> Picture:
    """Points, oldest first, are evenly spaced: by the clock, an evening's play would be a blot."""
    ratings = [rating for _, rating in points]
    ticks = _ticks(min(ratings) - 10, max(ratings) + 10)

    def height(rating: int) -> float:
        return _BOTTOM - (rating - ticks[0]) / (ticks[-1] - ticks[0]) * (_BOTTOM - _TOP)

    def across(index: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (index / (len(points) - 1) if points[1:] else 0.5)

    canvas = Canvas(_WIDTH, _HEIGHT)
    canvas.paint(masks.text(f"Rating {ratings[-1]}", 36), Ink.TEXT, MARGIN, 42, LEFT)
    canvas.paint(masks.text(f"Best {max(ratings)}", SMALL), Ink.MUTED, _WIDTH - MARGIN, 43, RIGHT)
    line = [(across(index), height(rating)) for index, rating in enumerate(ratings)]
    area = masks.Pen(_WIDTH, _HEIGHT).polygon(
        [*line, (line[-1][0], _BOTTOM), (line[0][0], _BOTTOM)]
    )
    canvas.layer((area.mask(), Ink.CELL))
    for tick in ticks:
        canvas.paint(masks.block(_RIGHT - _LEFT + 20, 1), Ink.FAINT, _LEFT - 8, height(tick), LEFT)
        canvas.paint(masks.text(str(tick), 22, 76), Ink.MUTED, _LEFT - 18, height(tick), RIGHT)
    stroke = masks.Pen(_WIDTH, _HEIGHT).line(line, 5 if len(line) < 100 else 3)
    canvas.layer((stroke.mask(), Ink.FIRST_RIM))
    for point in line if len(line) <= 30 else ():
        canvas.paint(masks.disc(12), Ink.FIRST_RIM, *point)
    canvas.paint(masks.disc(26), Ink.BOARD, *line[-1])
    canvas.paint(masks.disc(20), Ink.HIGHLIGHT_STROKE, *line[-1])
    first, last = _day(points[0][0]), _day(points[-1][0])
    dates = [(first, _LEFT - 8, LEFT), (last, _WIDTH - MARGIN, RIGHT)]
    for date, x, align in [(first, (_LEFT + _RIGHT) // 2, CENTRE)] if first == last else dates:
        canvas.paint(masks.text(date, 22), Ink.MUTED, x, _BOTTOM + 36, align)
    course = f"Graph of a rating from {ratings[0]} on {first} to {ratings[-1]} on {last}"
    alt = paragraph([course, f"Best {max(ratings)}, lowest {min(ratings)}"])
    return Picture(canvas.png(theme), "png", alt)


def _ticks(low: int, high: int) -> range:
    """A few round numbers, the outer ones at or beyond ``low`` and ``high``."""
    steps = (unit * 10**power for power in range(1, 20) for unit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4 * step)
    return range(low // step * step, high + step, step)


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"
