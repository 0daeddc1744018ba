import numpy as np
import pytest

from bot.render import sample, strip
from bot.render.theme import DEFAULT_THEME, ROLES, Theme
from bot.text import ENGLISH
from tests.render.scenes import BLUE, LONGEST, NIM, NTT, TACTIX, VARIANTS, area, match, opened


def test_the_sample_shows_every_role_in_its_exact_colour():
    theme = Theme(0x010203, 0x405060, 0xA0B0C0, 0xD01020, 0x30E040)
    image = opened(sample(theme, ENGLISH)).convert("RGB")
    areas = {int.from_bytes(bytes(rgb)): count for count, rgb in image.getcolors()}
    assert all(areas[getattr(theme, role)] > 1500 for role in ROLES)


def test_the_sample_shows_both_sides_in_each_of_the_three_games():
    image = opened(sample(BLUE, ENGLISH))
    for left in (14, 234, 454):
        board = image.crop((left, 0, left + 220, 220))
        assert area(board, BLUE.first) > 100
        assert area(board, BLUE.second) > 100


def test_a_strip_is_low_and_tells_every_board():
    drawn = strip([match(rules)[1] for rules in (NTT, TACTIX, NIM)], DEFAULT_THEME, ENGLISH)
    width, height = opened(drawn).size
    assert height * 270 / width < 110
    assert all(words in drawn.alt for words in ("a1 empty", "Chips left: ", "Pile c has"))


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.key[:32])
def test_any_board_keeps_to_its_third_of_a_strip(rules):
    drawn = strip([match(LONGEST)[0], match(rules)[1], match(LONGEST)[0]], DEFAULT_THEME, ENGLISH)
    pixels = np.asarray(opened(drawn))
    assert pixels[:220, 230:438].any()
    assert not pixels[:, [224, 444]].any()
    assert not pixels[[2, 218]].any()
    assert len(drawn.alt) <= 1024
