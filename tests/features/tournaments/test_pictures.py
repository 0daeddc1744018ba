"""The table and the bracket."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.features.tournaments.pictures import bracket_picture, table_picture
from bot.features.tournaments.rules import KNOCKOUT, ROUND_ROBIN
from bot.features.tournaments.rules.knockout import bracket
from bot.features.tournaments.rules.pairing import Result
from bot.features.tournaments.rules.scores import scores
from bot.games.outcome import points
from bot.render.theme import DEFAULT_THEME
from bot.text import ENGLISH
from tests.features.tournaments.steps import Crosstable, next_step
from tests.pseudo import PSEUDO, escaped_words

NAMES = {1: "Ann", 2: "Bo", 3: "Cy"}


def played(format):
    """Three players, of whom the first named wins each series."""
    crosstable = Crosstable.create(format).join(1600).join(1500).join(1400).start(Random(0))
    while not (step := next_step(crosstable)).waits:
        crosstable = step.crosstable
        for pairing in (pairing for pairing in step.paired if pairing.is_open):
            won = Result.FIRST_WON if pairing.first < pairing.second else Result.SECOND_WON
            crosstable = crosstable.record(pairing.key, won)
    return crosstable


def table(names=NAMES, say=ENGLISH):
    return table_picture(scores(played(ROUND_ROBIN)), names, DEFAULT_THEME, say)


def knockout(names=NAMES, say=ENGLISH):
    return bracket_picture(bracket(played(KNOCKOUT)), 2, names, DEFAULT_THEME, say)


def test_points_are_written_with_fractions():
    assert [points(score) for score in (0, 0.5, 2, 2.25, 10.75)] == ["0", "½", "2", "2¼", "10¾"]


def test_the_alt_text_tells_all_that_is_drawn():
    assert table().alt == "Standings. 1: Ann, on 2. 2: Bo, on 1. 3: Cy, on 0."
    assert knockout().alt == "Bracket. Ann goes through without playing. Bo beat Cy. Ann beat Bo."


@pytest.mark.parametrize("draw", [table, knockout])
def test_every_word_is_in_the_readers_language(draw):
    disguised = draw(say=PSEUDO)
    assert set(escaped_words(disguised.alt)) <= set(NAMES.values())
    assert replace(disguised, alt="") != replace(draw(), alt="")


def test_a_long_name_stays_in_its_column():
    figures = [
        Image.open(BytesIO(table(NAMES | {1: name}).data)).crop((346, 0, 640, 200)).tobytes()
        for name in ("Ann", "W" * 32)
    ]
    assert figures[0] == figures[1]


@pytest.mark.parametrize("draw", [table, knockout])
def test_a_name_is_drawn_as_far_as_the_font_allows(draw):
    assert draw(NAMES | {1: "🎲 Ann 李"}).data == draw().data
    assert draw(NAMES | {1: "李明"}).data == draw(NAMES | {1: "#1"}).data


@pytest.mark.parametrize("draw", [table, knockout])
def test_a_name_that_the_font_lacks_stands_beside_the_picture_as_text(draw):
    assert draw().caption == ""
    assert draw(NAMES | {3: "山田`**"}).caption == "#3 `山田'**`"
