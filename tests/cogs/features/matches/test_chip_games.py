"""TacTix and Nim through their cogs."""

import pytest

from bot.games.taking import WITHOUT_DICE
from tests.simulated import enabled, moves, picture, text

RULE_SETS = [str(rule_set) for rule_set in WITHOUT_DICE]


def mostly_long(world):
    """Keeps a match on a large board short."""

    def choose(match):
        legal = match.rules.moves(match.position)
        return max(world.rng.sample(legal, min(len(legal), 12)), key=lambda run: run.length)

    return choose


async def assert_the_last_chip_decided(world, board, last):
    match = await world.stored(board)
    took_it = match.turn.other
    winner = match.players[took_it if last == "wins" else took_it.other]
    assert f"**{winner.name}**" in board.embeds[0].description and "wins!" in text(board)
    assert moves(board) == list(match.moves)
    await picture(board)


@pytest.mark.parametrize("board", ["4x4", "6x6", "diamond"])
@pytest.mark.parametrize("rules", RULE_SETS)
async def test_tactix_is_played_out_by_buttons_and_by_commands(world, rules, board):
    endings = world.rng.sample(["wins", "loses"], 2) if board == "6x6" else ["wins", "loses"]
    for typed, last in enumerate(endings):
        shown = await world.start("tactix", rules=rules, last=last, board=board)
        assert f"the last chip {last}" in text(shown)
        shown = await world.play_out(shown, typed=typed, choose=mostly_long(world))
        await assert_the_last_chip_decided(world, shown, last)


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_nim_is_played_out_by_buttons_and_by_commands(world, rules):
    for typed, last in enumerate(["loses", "wins"]):
        board = await world.play_out(await world.start("nim", rules=rules, last=last), typed=typed)
        await assert_the_last_chip_decided(world, board, last)


@pytest.mark.parametrize(("game", "side"), [("tactix", "second"), ("nim", "first")])
async def test_the_winning_seat_wins_against_every_level(world, game, side):
    for level in ("easy", "medium", "hard"):
        board = await world.slash(world.alice, f"{game} ai", difficulty=level, side=side)
        await world.play_out(board, level="hard")
        assert board.embeds[0].description.startswith("**Alice**")
    table = await world.slash(world.alice, f"{game} leaderboard", view="computer")
    assert "Hard 1W 0D 0L · Medium 1W 0D 0L · Easy 1W 0D 0L" in text(table)


async def test_the_default_tactix_match_and_its_marks(world):
    board = await world.start("tactix", mark="o")
    assert "TacTix 4×4, take 1 to 3, last chip wins" in text(board)
    assert "**Alice** (O) to move, against Bob." in text(board)
    assert "Take 1 to 3 adjacent chips; the last chip wins." in text(board)


async def test_after_the_first_chip_only_legal_ends_stay_enabled(world):
    board = await world.start("tactix", rules="game-2")
    await world.play(board, "a1-b1")
    assert "Take 1 to 2 adjacent chips" in text(board)
    await world.click(world.bob, board, "b2")
    assert list(enabled(board)) == ["a2", "b2", "c2", "b3", "Back", "Rules", "Resign"]


async def test_a_whole_row_of_six_is_taken_by_its_ends_on_a_tidy_keypad(world):
    board = await world.start("tactix", board="6x6", rules="classic")
    await world.click(world.alice, board, "Row 2")
    assert [len(row["components"]) for row in board.components] == [3, 3, 3, 3, 3]
    await world.click(world.alice, board, "f2", "a2")
    assert moves(board) == ["a2-f2"]


@pytest.mark.parametrize("chips", ["d2-b2", "B2 C2 D2", "ｂ２－ｄ２"])
async def test_a_run_may_be_typed_in_several_ways(world, chips):
    await world.start("tactix")
    assert moves(await world.slash(world.alice, "tactix move", chips=chips)) == ["b2-d2"]


async def test_a_refused_run_names_its_cause(world):
    board = await world.start("tactix")
    await world.play(board, "b2")
    causes = {
        "a2-c2": "gap at b2",
        "a1-b3": "one line",
        "a4-d4": "over the limit",
        "b2": "already taken",
    }
    for chips, says in causes.items():
        assert says in await world.refusal(world.slash(world.bob, "tactix move", chips=chips))
    assert moves(board) == ["b2"]


@pytest.mark.parametrize(
    ("game", "options", "says"),
    [
        ("tactix", {"board": "7x7"}, "the limit is 6×6"),
        ("tactix", {"board": "1x1"}, "at least two chips"),
        ("nim", {"piles": "1 2 3 4 5 6"}, "1 to 5 piles"),
        ("nim", {"piles": "3 26", "rules": "game-2"}, "one pile of 2 to 100"),
    ],
)
async def test_a_board_beyond_the_limits_is_refused(world, game, options, says):
    attempt = world.slash(world.alice, f"{game} ai", difficulty="hard", **options)
    assert says in await world.refusal(attempt)


async def test_boards_and_moves_have_autocomplete(world):
    async def offered(command, option, typed="", **others):
        found = await world.alice.autocomplete(world.channel, command, option, typed, **others)
        return [choice["value"] for choice in found]

    assert {"4x4", "cross", "diamond", "ring", "triangle", "random"} <= set(
        await offered("tactix ai", "board")
    )
    assert await offered("tactix ai", "board", "OO.O / oooo") == ["oo.o/oooo"]
    assert await offered("tactix ai", "board", "9x9") == []
    await world.start("tactix", board="oo/.o")
    assert await offered("tactix move", "chips") == ["a1", "a1-b1", "b1", "b1-b2", "b2"]
    await world.start("nim", piles="2 4")
    assert await offered("nim move", "pile") == ["a", "b"]
    assert await offered("nim move", "take", pile="a") == [1, 2]


async def test_a_random_shape_is_fresh_each_time_and_kept_by_a_rematch(world):
    first, second = [await world.start("tactix", board="random") for _ in range(2)]
    variant = (await world.stored(first)).variant
    assert variant != (await world.stored(second)).variant
    offer = await world.click(world.alice, await world.play_out(first), "Rematch")
    assert (await world.stored(offer)).variant == variant


async def test_a_count_without_a_button_is_typed_into_a_form(world):
    board = await world.start("nim", rules="game-3", piles="100")
    form = await world.alice.click(board, label="More…")
    for count in ("100", "ten"):
        refused = (await world.alice.submit_modal(form, {"count": count})).response
        assert refused.ephemeral and "a whole number from 1 to 99" in refused.content
        form = await world.alice.click(board, label="More…")
    await world.alice.submit_modal(form, {"count": " ３０ "})
    assert moves(board) == ["a:30"] and "Take 1 to 60 chips" in text(board)
