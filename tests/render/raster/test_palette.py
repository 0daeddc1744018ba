import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.render.colours import contrast
from bot.render.raster.palette import ON, RIM, SIDE_STROKE, Ink, colours, palette
from bot.render.theme import DEFAULT_THEME, PRESETS, Theme
from tests.render.scenes import BLUE

COLOURS = st.tuples(*[st.integers(0, 255)] * 3).map(lambda rgb: int.from_bytes(bytes(rgb)))


def assert_readable(theme):
    of = colours(theme)
    for ground in (Ink.BOARD, Ink.CELL):
        for text in (Ink.TEXT, Ink.MUTED):
            assert contrast(of[text], of[ground]) >= 4.5
        for shape in (*RIM.values(), Ink.CHIP):
            assert contrast(of[shape], of[ground]) >= 3
    for stroke in (*SIDE_STROKE, Ink.HIGHLIGHT_STROKE):
        assert contrast(of[stroke], of[Ink.BOARD]) >= 3
    for fill, digits in ON.items():
        assert contrast(of[digits], of[fill]) >= 4.5


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.builds(Theme, COLOURS, COLOURS, COLOURS, COLOURS, COLOURS))
@example(Theme(*[0x757575] * 5))
@example(Theme(*[0x767676] * 5))
def test_text_and_marks_are_readable_on_any_colours(theme):
    assert_readable(theme)


@pytest.mark.parametrize("theme", PRESETS.values(), ids=PRESETS)
def test_presets_are_readable(theme):
    assert_readable(theme)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.builds(Theme, COLOURS, COLOURS, COLOURS, COLOURS, COLOURS))
def test_a_mark_keeps_its_colour_just_when_that_shows_on_the_board(theme):
    of = colours(theme)
    chosen = (theme.first, theme.second, theme.highlight)
    for stroke, colour in zip((*SIDE_STROKE, Ink.HIGHLIGHT_STROKE), chosen, strict=True):
        assert (of[stroke] == colour) == (contrast(colour, theme.board) >= 3)


def test_a_colour_that_nearly_shows_is_nudged_and_not_turned_dark():
    gold = colours(BLUE)[Ink.HIGHLIGHT_STROKE]
    assert contrast(gold, BLUE.highlight) < 1.3


def test_the_palette_fits_a_png():
    assert len(palette(DEFAULT_THEME)) <= 3 * 256
