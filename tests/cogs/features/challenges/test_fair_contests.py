"""Fresh starts, two legs and dice."""

import pytest

from bot.features.matches.match import Stakes
from bot.features.matches.service import MatchService
from bot.features.privacy.service import PrivacyService
from bot.features.ratings.service import StandingService
from bot.games.analysis import Value
from tests.simulated import field, labels, moves, picture, text

GAMES = ["ntt", "tactix", "nim"]


def value(world, match):
    return world.solvers.solver(match.rules).solve(match.position).value


@pytest.mark.parametrize("game", GAMES)
async def test_a_fresh_start_is_hidden_until_accepted_and_not_repeated(world, game):
    starts = set()
    for _ in range(4):
        board = await world.slash(world.alice, f"{game} open", start="fresh")
        assert not board.attachments and "shown once accepted" in field(board, "Terms")
        await world.click(world.bob, board, "Accept")
        match = await world.stored(board)
        starts.add((match.variant, match.moves))
        assert match.rated and moves(board) == list(match.moves) and await picture(board)
        if game == "ntt":
            assert "favours neither side" in text(board) and value(world, match) is Value.DRAW
    assert len(starts) == 4


@pytest.mark.parametrize("game", GAMES)
async def test_a_fair_rematch_is_a_series_that_is_rated_and_listed_once(world, game):
    old = await world.play_out(await world.start(game, rated=True))
    await world.click(world.alice, old, "Fair rematch")
    first = await world.click(world.bob, old, "Fair rematch")
    opening = await world.stored(first)
    assert opening.fresh and ("game-3" in opening.variant) == (game == "nim")
    assert "Match 1 of 2: Alice **0–0** Bob" in text(first)

    await world.play_out(first, level="hard")
    second = world.history()[-1]
    again = await world.stored(second)
    assert "Rating" not in text(first) and f"second one is match #{again.id}" in text(first)
    assert (again.variant, again.moves) == (opening.variant, opening.moves)
    assert again.players == opening.players[::-1] and again.deadline
    for member in (world.alice, world.carol):
        assert "same start" in await world.refusal(world.click(member, first, "Review"))

    await world.play_out(second, level="hard")
    assert text(second).count("Rating") == 2 and "Match 2 of 2" in text(second)
    assert "**1–1**" in text(second) and "The series is drawn." in text(second)
    assert (await world.click(world.alice, first, "Review")).embeds
    assert text(await world.slash(world.alice, f"{game} history")).count("against Bob") == 2
    stats = await world.services[StandingService].stats(
        world.caller(world.alice), game, opening.player(opening.host)
    )
    assert [sum(record) for record in stats.by_opponent.values()] == [2]


async def test_a_resignation_loses_one_leg_and_the_next_begins_after_a_restart(world):
    first = await world.start(legs=2)
    caller = world.caller(world.alice)
    await world.services[MatchService].resign(caller, await world.ref(first))
    await world.restart(minutes=1)
    await world.wait(seconds=2)
    second = world.history()[-1]
    assert "Match 2 of 2: Alice **0–1** Bob" in text(second) and "**Bob** (Odd) to move" in text(
        second
    )
    await world.resign(world.alice, second)
    assert "**Bob** wins the series." in text(second) and "Rating **1563** (+63)" in text(second)


async def test_the_first_board_leads_to_the_second(world):
    first = await world.start(legs=2)
    await world.resign(world.alice, first)
    assert "Match 2 of 2" in text(await world.click(world.bob, first, "Show board"))


async def test_an_absent_player_is_not_waited_for_twice(world):
    board = await world.start(legs=2, clock="1 minute")
    await world.play(board, "a1=1", "b1=2")
    await world.wait(minutes=2)
    assert "Alice **0–2** Bob" in text(board) and "Rating **1563** (+63)" in text(board)
    assert "no match under way" in await world.refusal(world.slash(world.bob, "ntt board"))


async def test_staying_away_from_the_second_leg_loses_it(world):
    await world.resign(world.bob, await world.start(legs=2, clock="1 minute"))
    second = world.history()[-1]
    for _ in ("the notice", "the timeout"):
        await world.wait(minutes=2)
    assert "Bob ran out of time" in text(second) and "Alice **2–0** Bob" in text(second)


async def test_erasure_in_the_first_leg_loses_the_series(world):
    board = await world.start(legs=2)
    await world.services[PrivacyService].erase(world.caller(world.alice).player)
    assert "**Won** (+63) against a former player" in text(
        await world.slash(world.bob, "ntt history")
    )
    await world.wait(seconds=2)
    assert "The other side resigned" in text(board)


async def test_an_unrated_series_has_no_hints(world):
    board = await world.start("nim", legs=2, rated=False, piles="4 9 11")
    assert not {"Hint", "Undo"} & set(labels(board))
    assert "two matches" in await world.refusal(world.slash(world.alice, "nim hint"))
    attempt = world.slash(world.alice, "nim analyse", board="4 9 11")
    assert "same start" in await world.refusal(attempt)


@pytest.mark.parametrize("game", ["tactix", "nim"])
async def test_a_roll_is_shown_and_outlives_an_undo_and_a_restart(world, game):
    board = await world.slash(
        world.alice, f"{game} ai", difficulty="hard", rules="dice", side="first"
    )
    for _ in range(4):
        before = await world.stored(board)
        assert f"The die shows {before.rolls[0]}" in text(board)
        await world.play(board, str(before.rules.moves(before.position)[0]))
        rolls = (await world.stored(board)).rolls
        await world.click(world.alice, board, "Undo")
        assert len(rolls) == 3 and rolls[: len(before.rolls)] == before.rolls
    await world.restart(minutes=1)
    assert (await world.stored(board)).rolls == rolls
    await world.play_out(board)
    assert (await world.click(world.alice, board, "Review")).embeds


async def test_the_fair_format_fills_in_what_a_rated_challenge_leaves_out(world):
    assert "**fair**" in text(await world.slash(world.alice, "ntt-admin settings", format="fair"))
    for options, expected in [
        ({}, (True, True, True)),
        ({"rules": "game-2"}, (True, True, False)),
        ({"piles": "4 9 11"}, (False, True, False)),
        ({"start": "standard", "legs": 1}, (False, False, False)),
        ({"rated": False}, (False, False, False)),
    ]:
        offer = await world.slash(world.alice, "nim open", **options)
        match = await world.stored(offer)
        assert (match.fresh, match.leg is not None, "game-3" in match.variant) == expected, options
        await world.click(world.alice, offer, "Withdraw")


@pytest.mark.parametrize("game", GAMES)
async def test_fresh_wins_against_hard_are_the_way_up(world, game):
    for _ in range(2):
        board = await world.slash(world.alice, f"{game} ai", difficulty="hard", start="fresh")
        assert "that you can win" in text(board)
        assert (await world.stored(await world.play_out(board, level="hard"))).won_by_host
        assert (await world.stored(board)).stakes is Stakes.UNRATED
    assert "Hard 2W" in text(await world.slash(world.bob, f"{game} leaderboard", view="computer"))
