import pytest

from bot.games import GAMES
from bot.games.errors import IllegalMove
from bot.render import rules_picture
from bot.render.boards import ARTISTS
from bot.render.theme import DEFAULT_THEME
from bot.text import ENGLISH
from tests.render.scenes import opened


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_picture_is_also_told_in_words(game):
    drawn = rules_picture(game, DEFAULT_THEME, ENGLISH)
    assert opened(drawn).format == drawn.extension.upper()
    assert all(ENGLISH(lesson.caption) in drawn.alt for lesson in ARTISTS[game].lessons())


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
