from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.notation import Cell
from bot.games.outcome import Outcome, Reason
from bot.games.rules import Seat
from bot.render import picture, replay, text_board
from bot.render.artist import example
from bot.render.boards import ARTISTS
from bot.render.endings import ending
from bot.render.parts import FOOT, HEADER, KEY, LEGEND
from bot.render.raster.canvas import Canvas
from bot.render.raster.palette import Ink
from bot.render.scene import Picked, Scene
from bot.render.status import CARD_LEFT
from bot.render.theme import DEFAULT_THEME, PRESETS
from bot.render.words import VALUE_NAMES, status
from bot.text import ENGLISH
from tests.render.scenes import (
    BLUE,
    LONGEST,
    NIM,
    NTT,
    NTT_4,
    TACTIX,
    VARIANTS,
    analysed,
    area,
    grey,
    match,
    opened,
    plainly_different,
    variant,
)

every_variant = pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.key[:32])
every_game = pytest.mark.parametrize("rules", [NTT, TACTIX, NIM], ids=lambda rules: rules.game)


PALE = DEFAULT_THEME.recoloured({"board": "white", "first": "yellow", "highlight": "lightcyan"})


def bare(scene, theme=DEFAULT_THEME):
    """The board in grey, without the status beside or above it."""
    pixels = grey(scene, theme)
    return pixels[HEADER:] if scene.rules.game == "nim" else pixels[:, :CARD_LEFT]


def test_every_game_has_an_artist():
    assert set(ARTISTS) == set(GAMES)


@every_variant
def test_joined_slices_decode_to_the_pixels_drawn_in_one_piece(rules):
    artist, scenes = ARTISTS[rules.game], match(rules)
    for scene in (*scenes, analysed(scenes[0]), analysed(scenes[-2]), analysed(scenes[-1])):
        whole = artist.draw(scene, status(scene, artist.ending(scene)), ENGLISH).pixels()
        assert np.array_equal(opened(picture(scene, DEFAULT_THEME, ENGLISH)), whole)


@every_variant
def test_a_match_keeps_one_picture_size_and_discords_limits(rules):
    scenes = match(rules)
    assert len({opened(picture(scene, DEFAULT_THEME, ENGLISH)).size for scene in scenes}) == 1
    for scene in (*scenes, analysed(scenes[0]), analysed(scenes[len(scenes) // 2])):
        drawn, text = picture(scene, DEFAULT_THEME, ENGLISH), text_board(scene, ENGLISH)
        assert len(drawn.data) < 80_000
        assert len(drawn.alt) <= 1024
        assert text.isascii()
        assert len(text) < 2000
        assert max(map(len, text.splitlines())) <= 28


@every_variant
def test_every_move_changes_the_board_in_greyscale(rules):
    scenes = match(rules)[:4]
    for one, other in combinations(scenes, 2):
        assert plainly_different(bare(one), bare(other)) > 100


@pytest.mark.parametrize(
    "scene",
    [
        example(NTT, "b1=1 a1=2"),
        example(NTT_4, "a1=1 b1=2 c2=3 d2=4 a3=5 c3=6 b4=7 d4=8 c1=9 a2=10"),
        example(variant("tactix", board="ooo/o.o/ooo", rules="classic")),
        example(variant("nim", piles="2 12"), "b:1"),
    ],
    ids=lambda scene: scene.rules.key[:16],
)
def test_the_value_of_each_legal_move_has_its_own_place_on_the_board(scene):
    moves = scene.rules.moves(scene.position)
    losses = dict.fromkeys(moves, Value.LOSS)
    board = slice(HEADER, -FOOT - LEGEND - KEY)
    plain = grey(replace(scene, values=losses))[board]
    spots = [
        abs(grey(replace(scene, values=losses | {move: Value.WIN}))[board] - plain) > 50
        for move in moves
    ]
    assert min(spot.sum() for spot in spots) > 200
    assert sum(spot.astype(int) for spot in spots).max() == 1


@every_game
@pytest.mark.parametrize("theme", [DEFAULT_THEME, PALE], ids=["dark", "pale"])
def test_the_four_values_differ_in_greyscale(rules, theme):
    scene = example(rules)
    moves = rules.moves(scene.position)
    boards = [
        grey(replace(scene, values=dict.fromkeys(moves, value)), theme)[HEADER:-150]
        for value in VALUE_NAMES
    ]
    assert all(plainly_different(*pair) > 500 for pair in combinations(boards, 2))


@every_game
def test_sides_differ_by_shape(rules):
    emblems = (ARTISTS[rules.game].emblem("x", seat, 100) for seat in Seat)
    first, second = (Canvas(100, 100).layer((shape, Ink.TEXT)).pixels() for shape in emblems)
    assert ((first == Ink.TEXT) != (second == Ink.TEXT)).mean() > 0.08


@pytest.mark.parametrize(
    ("rules", "moves"), [(NTT, "a1=1 b1=2 c3=3"), (TACTIX, "a1 b1 c3"), (NIM, "a:1 b:1 c:1")]
)
@pytest.mark.parametrize("theme", PRESETS.values(), ids=PRESETS)
def test_the_last_move_and_the_hint_show_in_greyscale(rules, moves, theme):
    scene = example(rules, moves)
    board = bare(scene, theme)
    hinted = replace(scene, hint=rules.moves(scene.position)[0])
    assert plainly_different(board, bare(replace(scene, moves=scene.moves[::-1]), theme)) > 500
    assert plainly_different(board, bare(hinted, theme)) > 300


@pytest.mark.parametrize(
    ("outcome", "words"),
    [
        (Outcome(Reason.RESIGNED, Seat.FIRST), "Odd wins: Even resigned."),
        (Outcome(Reason.TIMED_OUT, Seat.SECOND), "Even wins: Odd ran out of time."),
        (Outcome(Reason.ABORTED), "The match ended unplayed: time ran out before both had moved."),
        (Outcome(Reason.ENDED), "A moderator ended the match"),
        *(
            (Outcome(reason), ENGLISH(ending(Outcome(reason), "", "")))
            for reason in Reason
            if not reason.decides
        ),
    ],
)
def test_an_outcome_is_told_with_its_reason(outcome, words):
    alt = picture(replace(example(NTT, "b1=1 a1=2"), outcome=outcome), DEFAULT_THEME, ENGLISH).alt
    assert words in alt
    assert "full" not in alt


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (example(NTT, "a1=1 c1=6 c2=9 b1=8"), "Even wins! 1 + 8 + 6 = 15."),
        (
            example(NTT, "a1=1 a2=2 c3=9 c2=8 b2=5"),
            "Odd wins! 2 + 5 + 8 = 1 + 5 + 9 = 15.",
        ),
        (
            example(NTT, "a1=1 b1=2 c1=3 a2=4 b2=7 c2=6 a3=9 b3=8 c3=5"),
            "The match is a draw. The board is full, with no line of 15.",
        ),
        (example(variant("nim", piles="2", last="loses"), "2"), "Second wins! First took the last"),
    ],
)
def test_a_played_out_match_is_announced(scene, words):
    assert words in picture(scene, DEFAULT_THEME, ENGLISH).alt


def test_alt_text_tells_the_whole_position():
    scene = replace(example(variant("tactix", board="oo./ooo"), "a1-b1 c2", "a2"), first_mark="o")
    assert picture(scene, DEFAULT_THEME, ENGLISH).alt == (
        f"{ENGLISH(scene.rules.title)}. O to move. Take 1 to 2 adjacent chips; the "
        "last chip wins. Chips left: a2, b2. O took a1, b1. X took c2. Last move: c2. Hint: a2."
    )


def test_text_boards_show_takers_last_move_hint_and_holes():
    scene = example(variant("tactix", board="oo./ooo"), "a1-b1 c2", "a2")
    assert text_board(scene, ENGLISH).splitlines()[:3] == ["   a  b  c", "1  X  X", "2 (#) # [O]"]
    assert text_board(example(NIM, "c:1 c:2", "a:2"), ENGLISH).splitlines()[:3] == [
        "a   3  #!!",
        "b   5  #####",
        "c   4  ####S Sf",
    ]
    assert "1 | *1* |*[8]*| *6* |" in text_board(example(NTT, "a1=1 c1=6 c2=9 b1=8"), ENGLISH)


def test_text_boards_list_every_value_and_call_a_missing_one_unknown():
    rules = variant("nim", piles="1 2")
    first, second, _ = rules.moves(rules.start())
    scene = replace(example(rules), values={first: Value.LOSS, second: Value.WIN})
    assert text_board(scene, ENGLISH).endswith("Wins: b:1\nLoses: a:1\nUnknown: b:2")


@pytest.mark.parametrize(
    ("game", "board", "words"),
    [
        ("ntt", "8 1 6/. . ./. 3 .", "Even wins"),
        ("tactix", "o./..", "Chips left: a1."),
        ("tactix", "../..", "Chips left: none."),
        ("nim", "0 4", "Pile a has 0 chips. Pile b has 4 chips."),
        ("nim", "0", "Second wins"),
    ],
)
def test_typed_positions_are_drawn(game, board, words):
    scene = analysed(Scene(*GAMES[game].read_position({"board": board})))
    assert words in picture(scene, DEFAULT_THEME, ENGLISH).alt
    assert "Last move" not in text_board(scene, ENGLISH)


def test_threads_draw_the_same_pictures():
    scenes = match(variant("tactix", board="5x3")) * 4
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(lambda scene: picture(scene, DEFAULT_THEME, ENGLISH), scenes))
    assert drawn == [picture(scene, DEFAULT_THEME, ENGLISH) for scene in scenes]


@pytest.mark.parametrize("moves", [0, 3])
def test_a_replay_runs_from_the_start_to_the_outcome(moves):
    scenes = match(TACTIX)[: moves + 1]
    scenes[-1] = replace(scenes[-1], outcome=Outcome(Reason.RESIGNED, Seat.FIRST))
    gif = opened(replay(scenes[-1], DEFAULT_THEME, ENGLISH))
    assert gif.n_frames == len(scenes)
    for index, scene in enumerate(scenes):
        gif.seek(index)
        assert np.array_equal(
            gif.convert("RGB"), opened(picture(scene, DEFAULT_THEME, ENGLISH)).convert("RGB")
        )


def test_the_longest_replay_is_small_enough_to_upload():
    drawn = replay(match(LONGEST, choose=min)[-1], DEFAULT_THEME, ENGLISH)
    assert opened(drawn).n_frames == 126
    assert len(drawn.data) < 2_000_000
    assert len(drawn.alt) <= 1024


@every_game
def test_a_default_board_is_at_most_158_pixels_high_on_a_phone(rules):
    scenes = match(rules)
    hinted = replace(scenes[1], hint=scenes[2].moves[-1])
    for scene in (*scenes, hinted, replace(scenes[1], outcome=Outcome(Reason.ABORTED))):
        width, height = opened(picture(scene, DEFAULT_THEME, ENGLISH)).size
        assert height * 270 / width <= 158


@every_variant
def test_every_board_in_play_is_wide_and_leaves_the_prompt_to_its_embed(rules):
    scene = example(rules)
    width, height = opened(picture(scene, DEFAULT_THEME, ENGLISH)).size
    assert height <= 0.8 * width
    assert text_board(scene, ENGLISH).endswith(" to move")


def test_both_hands_are_in_the_picture_and_the_text_board():
    scene = example(NTT, "b1=1 a1=2")
    assert "Odd has 3 5 7 9\nEven has 4 6 8" in text_board(scene, ENGLISH)
    hands = opened(picture(scene, BLUE, ENGLISH)).crop((CARD_LEFT, 260, 640, 384))
    assert area(hands, BLUE.first) > 4 * 800
    assert area(hands, BLUE.second) > 3 * 800


@pytest.mark.parametrize(
    ("rules", "picked", "words", "signs"),
    [
        (NTT, Picked((Cell(1, 1),)), "Picked b2", "2 |     | <?> |"),
        (NTT, Picked(number=5), "Picked 5", "Odd has 1 3 <5> 7 9"),
        (NTT_4, Picked(number=15), "Picked 15", "<15>"),
        (TACTIX, Picked((Cell(0, 1),)), "Picked b1", "1  # <#> #"),
        (TACTIX, Picked(tuple(Cell(1, i) for i in range(4))), "Picked row 2", "2 <#><#><#><#>"),
        (TACTIX, Picked(tuple(Cell(i, 0) for i in range(4))), "Picked column a", "4 <#> #"),
        (NIM, Picked(pile=0), "Picked pile a", "<a> 3  ###"),
    ],
)
@pytest.mark.parametrize("theme", [DEFAULT_THEME, PALE, BLUE], ids=["dark", "pale", "blue"])
def test_a_half_made_move_is_marked_and_named(rules, picked, words, signs, theme):
    plain = example(rules)
    scene = replace(plain, picked=picked)
    if picked.number:
        assert plainly_different(grey(plain, theme)[170:], grey(scene, theme)[170:]) > 400
    else:
        assert plainly_different(bare(plain, theme), bare(scene, theme)) > 2000
    assert f"{words}." in picture(scene, theme, ENGLISH).alt
    assert words in text_board(scene, ENGLISH)
    assert signs in text_board(scene, ENGLISH)


@pytest.mark.parametrize(
    ("scene", "picked"),
    [
        (example(NTT, hint="b2=5"), Picked((Cell(1, 1),))),
        (example(TACTIX, hint="b2"), Picked((Cell(1, 1),))),
        (example(NIM, hint="a:3"), Picked(pile=0)),
    ],
)
def test_a_pick_does_not_look_like_a_hint_in_greyscale(scene, picked):
    assert plainly_different(bare(scene), bare(replace(scene, hint=None, picked=picked))) > 2000


@pytest.mark.parametrize(
    ("rules", "moves"), [(NTT, "a1=1 b1=2"), (TACTIX, "a1-b1 a2-b2"), (NIM, "a:2 b:2")]
)
def test_each_side_is_drawn_in_its_chosen_colour_where_that_is_readable(rules, moves):
    image = opened(picture(example(rules, moves), BLUE, ENGLISH))
    board = image.crop((0, HEADER, 640, 300) if rules is NIM else (0, 0, CARD_LEFT, 300))
    assert area(board, BLUE.first) > 400
    assert area(board, BLUE.second) > 400
