from datetime import UTC, datetime, timedelta
from itertools import cycle

import numpy as np
import pytest

from bot.features.ratings.graph import rating_graph
from bot.games.analysis import Review, ReviewedMove, Value
from bot.games.rules import Seat
from bot.render import value_graph
from bot.render.raster.palette import Ink
from bot.render.theme import DEFAULT_THEME
from bot.text import ENGLISH
from tests.render.scenes import LONGEST, match, opened

VALUES = {"w": Value.WIN, "d": Value.DRAW, "l": Value.LOSS, "?": Value.UNKNOWN}
MOVES = match(LONGEST, choose=min)[-1].moves


def graph(course, preset=0):
    """``course`` has a letter for the first seat's value at the start and after each move."""
    values = [VALUES[letter] for letter in course]
    moves = [
        ReviewedMove(seat, move, *(value.opposite if seat else value for value in pair))
        for seat, move, *pair in zip(cycle(Seat), MOVES, values, values[1:])
    ]
    return value_graph(
        Review(tuple(moves), tuple(values)), LONGEST, "x", DEFAULT_THEME, ENGLISH, preset
    )


def test_the_graph_names_the_deciding_move_and_each_accuracy():
    assert graph("wwwdd").alt == (
        "Move 3, a:1, was the turning point. First: accuracy 50% (1 of 2). "
        "Second: accuracy 100% (1 of 1). "
        "Graph of the match: First winning at the start, drawn after move 3."
    )


@pytest.mark.parametrize(
    ("course", "verdict"),
    [
        ("w", "Nobody made a mistake"),
        ("??ww", "No proved mistake"),
        ("wl??", "Move 1, a:1, is the last proved mistake"),
    ],
)
def test_the_verdict_claims_no_more_than_is_proved(course, verdict):
    assert graph(course).alt.startswith(verdict)


def test_bars_rise_for_the_first_seat_fall_for_the_second_and_miss_where_unknown():
    plot = np.asarray(opened(graph("?wl")))[130:370]
    unknown, first, second = np.array_split(plot[:, 24:-24], 3, axis=1)
    assert not np.isin(unknown, [Ink.FIRST, Ink.SECOND]).any()
    assert (first[:120] == Ink.FIRST).mean() > 0.75
    assert (second[120:] == Ink.SECOND).mean() > 0.75


def test_moves_are_numbered_as_in_the_match_when_some_were_preset():
    assert graph("wwll", preset=4).alt.startswith("Move 6,")


def test_the_longest_and_wildest_match_fits():
    drawn = graph("wl" * 63)
    assert drawn.alt.startswith("Move 125,")
    assert len(drawn.alt) <= 1024
    assert opened(drawn).size == opened(graph("w")).size


@pytest.mark.parametrize(
    "ratings",
    [[1000], [1000, 1000], [-40, 0, 12], [900 + i * 37 % 700 for i in range(500)]],
    ids=len,
)
def test_a_rating_graph_ends_on_the_newest_rating(ratings):
    start = datetime(2026, 3, 1, tzinfo=UTC)
    points = [(start + timedelta(hours=i), rating) for i, rating in enumerate(ratings)]
    drawn = rating_graph(points, DEFAULT_THEME, ENGLISH)
    assert f"from {ratings[0]} on 1 Mar 2026 to {ratings[-1]} on" in drawn.alt
    rows, _ = np.nonzero(np.asarray(opened(drawn)) == Ink.HIGHLIGHT_STROKE)
    assert 100 < rows.mean() < 372
