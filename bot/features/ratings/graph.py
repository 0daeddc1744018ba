"""A player's rating, match by match."""

from collections.abc import Sequence
from datetime import datetime

from bot.render.parts import MARGIN, SMALL, undrawn
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import CENTRE, LEFT, RIGHT, Canvas, Picture
from bot.render.raster.palette import Ink
from bot.render.theme import Theme
from bot.render.words import alt_text
from bot.text import Language, msg

_WIDTH, _HEIGHT = 680, 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 104, 644, 100, 372


def rating_graph(points: Sequence[tuple[datetime, int]], theme: Theme, say: Language) -> Picture:
    """Points, oldest first, are evenly spaced: by the clock, an evening's play would be a blot."""
    ratings = [rating for _, rating in points]
    ticks = _ticks(min(ratings) - 10, max(ratings) + 10)

    def height(rating: int) -> float:
        return _BOTTOM - (rating - ticks[0]) / (ticks[-1] - ticks[0]) * (_BOTTOM - _TOP)

    def across(index: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (index / (len(points) - 1) if points[1:] else 0.5)

    canvas = Canvas(_WIDTH, _HEIGHT)
    heads = msg("Rating {rating}", rating=ratings[-1]), msg("Best {rating}", rating=max(ratings))
    now, best = lettering.line(say(heads[0]), 36, 360), lettering.line(say(heads[1]), SMALL, 250)
    canvas.paint(now, Ink.TEXT, MARGIN, 42, LEFT)
    canvas.paint(best, Ink.MUTED, _WIDTH - MARGIN, 43, RIGHT)
    line = [(across(index), height(rating)) for index, rating in enumerate(ratings)]
    area = masks.Pen(_WIDTH, _HEIGHT).polygon(
        [*line, (line[-1][0], _BOTTOM), (line[0][0], _BOTTOM)]
    )
    canvas.layer((area.mask(), Ink.CELL))
    for tick in ticks:
        canvas.paint(masks.block(_RIGHT - _LEFT + 20, 1), Ink.FAINT, _LEFT - 8, height(tick), LEFT)
        canvas.paint(lettering.line(str(tick), 22, 76), Ink.MUTED, _LEFT - 18, height(tick), RIGHT)
    stroke = masks.Pen(_WIDTH, _HEIGHT).line(line, 5 if len(line) < 100 else 3)
    canvas.layer((stroke.mask(), Ink.FIRST_RIM))
    for point in line if len(line) <= 30 else ():
        canvas.paint(masks.disc(12), Ink.FIRST_RIM, *point)
    canvas.paint(masks.disc(26), Ink.BOARD, *line[-1])
    canvas.paint(masks.disc(20), Ink.HIGHLIGHT_STROKE, *line[-1])
    first, last = say(points[0][0]), say(points[-1][0])
    dates = [(first, _LEFT - 8, LEFT), (last, _WIDTH - MARGIN, RIGHT)]
    for date, x, align in [(first, (_LEFT + _RIGHT) // 2, CENTRE)] if first == last else dates:
        canvas.paint(lettering.line(date, 22, 260), Ink.MUTED, x, _BOTTOM + 36, align)
    # Translators: {start} and {end} are ratings.
    course = msg(
        "Graph of a rating from {start} on {first_day} to {end} on {last_day}",
        start=ratings[0],
        first_day=first,
        end=ratings[-1],
        last_day=last,
    )
    # Translators: {best} is a rating.
    extremes = msg("Best {best}, lowest {lowest}", best=max(ratings), lowest=min(ratings))
    alt = alt_text([course, extremes], say)
    return Picture(canvas.png(theme), "png", alt, undrawn(say, *heads))


def _ticks(low: int, high: int) -> range:
    """A few round numbers, the outer ones at or beyond ``low`` and ``high``."""
    steps = (unit * 10**power for power in range(1, 20) for unit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4 * step)
    return range(low // step * step, high + step, step)
