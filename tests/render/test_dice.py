from dataclasses import replace
from itertools import combinations

import pytest

from bot import render
from bot.games.analysis import Review, percent
from bot.games.outcome import Outcome, Reason
from bot.games.rules import ROLLS, Seat
from bot.render.theme import DEFAULT_THEME
from bot.text import ENGLISH
from tests.render.dice import dice_match
from tests.render.scenes import grey, opened, plainly_different

either_game = pytest.mark.parametrize("game", ["tactix", "nim"])


def each_roll(game, **changes):
    rules, (scene, *_), _ = dice_match(game)
    return [replace(scene, position=rules.rolled(scene.position, r), **changes) for r in ROLLS]


@either_game
def test_the_roll_shows_in_the_picture_its_alt_text_and_the_text_board(game):
    scenes = each_roll(game)
    for one, other in combinations(map(grey, scenes), 2):
        assert plainly_different(one, other) > 150
    for roll, scene in zip(ROLLS, scenes, strict=True):
        assert f"The die shows {roll}." in render.picture(scene, DEFAULT_THEME, ENGLISH).alt
        assert f"Die: [{roll}]" in render.text_board(scene, ENGLISH)


@either_game
def test_a_match_that_was_resigned_shows_no_die(game):
    scenes = each_roll(game, outcome=Outcome(Reason.RESIGNED, Seat.FIRST))
    assert len({render.picture(scene, DEFAULT_THEME, ENGLISH) for scene in scenes}) == 1
    assert "Die" not in render.text_board(scenes[0], ENGLISH)


@either_game
def test_an_analysis_gives_chances_and_claims_no_win(game):
    scene = dice_match(game)[1][2]
    best = max(scene.chances, key=scene.chances.get)
    line = f"{ENGLISH(percent(scene.chances[best]))}: {best}"
    for words in (
        render.picture(scene, DEFAULT_THEME, ENGLISH).alt,
        render.text_board(scene, ENGLISH),
    ):
        assert line in words
        assert "Wins" not in words and "Loses" not in words


def test_a_replay_shows_the_rolls():
    _, scenes, review = dice_match("nim")
    rolls = [move.dice.roll for move in review.moves]
    bare, rolled = (render.replay(scenes[-1], DEFAULT_THEME, ENGLISH, r) for r in ((), rolls))
    assert opened(rolled).n_frames == len(rolls) + 1
    assert opened(rolled).tobytes() != opened(bare).tobytes()


@either_game
def test_the_graph_tells_each_chance_and_what_choices_and_rolls_did(game):
    rules, _, review = dice_match(game)
    alt = render.chance_graph(review, rules, "x", DEFAULT_THEME, ENGLISH).alt
    assert f"Move {review.decisive + 1}, {review.moves[review.decisive].move}, was the" in alt
    assert f"choices −{100 * review.lost_by_choices(Seat.FIRST):.1f}, rolls" in alt
    assert ", ".join(ENGLISH(percent(chance)) for chance in review.chances) in alt


def test_a_match_with_no_move_has_a_graph():
    rules, _, review = dice_match("nim")
    empty = Review((), review.values[:1], review.chances[:1])
    alt = render.chance_graph(empty, rules, "x", DEFAULT_THEME, ENGLISH).alt
    assert alt.startswith("Nobody made a mistake. First: choices 0, rolls 0.")
