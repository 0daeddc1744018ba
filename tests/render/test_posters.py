import pytest

from bot.domain.theme import DEFAULT_THEME, ROLES, Theme
from bot.games import GAMES
from bot.games.errors import IllegalMove
from bot.render import rules_picture, sample
from bot.render.boards import ARTISTS
from tests.render.scenes import opened


def test_the_sample_shows_every_role_in_its_exact_colour():
    theme = Theme(0x010203, 0x405060, 0xA0B0C0, 0xD01020, 0x30E040)
    image = opened(sample(theme)).convert("RGB")
    areas = {int.from_bytes(bytes(rgb)): count for count, rgb in image.getcolors()}
    assert all(areas[getattr(theme, role)] > 1500 for role in ROLES)


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_picture_is_also_told_in_words(game):
    drawn = rules_picture(game, DEFAULT_THEME)
    assert opened(drawn).format == drawn.extension.upper()
    assert all(lesson.caption.replace("\n", " ") in drawn.alt for lesson in ARTISTS[game].lessons())


@pytest.mark.parametrize("game", GAMES)
def test_lessons_agree_with_the_rules(game):
    *steps, ending = ARTISTS[game].lessons()
    assert ending.scene.rules.result(ending.scene.position).winner is not None
    for scene, _, allowed in steps:
        assert scene.rules.result(scene.position) is None
        if not allowed:
            with pytest.raises(IllegalMove):
                scene.rules.play(scene.position, scene.hint)
        elif scene.hint:
            assert scene.hint in scene.rules.moves(scene.position)
