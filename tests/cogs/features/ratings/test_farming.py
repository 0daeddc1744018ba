"""Tables that cannot be farmed, and the guard before the solver."""

import re

import pytest

from bot.features.privacy.service import PrivacyService
from tests.simulated import field, text


async def table(world, game="nim", view="ratings"):
    return text(await world.slash(world.carol, f"{game} leaderboard", view=view))


@pytest.mark.parametrize(
    ("game", "options", "rated"),
    [
        ("nim", {"piles": "1 1"}, False),
        ("nim", {"piles": "7 11 19"}, False),
        ("nim", {"piles": "7 11 19", "legs": 2}, True),
        ("nim", {"rules": "game-3"}, True),
        ("tactix", {"board": "2x4"}, False),
        ("tactix", {"board": "oooo/oo.o/oooo"}, False),
        ("tactix", {"board": "3x3"}, True),
        ("tactix", {"board": "ring"}, True),
        ("tactix", {"board": "random"}, True),
    ],
)
async def test_a_typed_or_small_board_is_rated_only_over_two_legs(world, game, options, rated):
    offer = await world.slash(world.alice, f"{game} open", **options)
    assert (await world.stored(offer)).rated == rated
    assert ("only over two matches" in field(offer, "Terms")) != rated


@pytest.mark.settings(limits={"rated_per_day": 100})
async def test_always_taking_the_winning_seat_gains_next_to_nothing(world):
    gains = []
    for _ in range(6):
        board = await world.play_out(await world.start("nim", start="standard"), level="hard")
        assert "Rated (side chosen)" in text(board)
        gains.append(int(re.search(r"Alice.*\(\+(\d+)\)", text(board))[1]))
    assert max(gains) <= 2


async def test_resigning_after_the_lot_is_a_loss_before_any_move(world):
    board = await world.slash(world.alice, "nim open")
    await world.click(world.bob, board, "Accept")
    question = await world.click(world.bob, board, "Resign")
    assert question.content.endswith("Resigning will count as a rated loss.")
    await world.click(world.bob, question, "Resign")
    assert "`#1` **Alice**\n**1563**" in await table(world)


async def test_letting_the_first_move_time_out_aborts_but_not_as_a_habit(world):
    said = []
    for _ in range(3):
        board = await world.start(clock="1 minute")
        for _ in ("the notice", "the timeout"):
            await world.wait(minutes=2)
        said.append(("unplayed" in text(board), "Rating" in text(board)))
    assert said == [(True, False), (True, False), (False, True)]


async def test_the_computer_table_counts_each_standard_start_once(world):
    boards = []
    for options in ({}, {}, {"piles": "1 2"}, {"rules": "game-3"}):
        board = await world.slash(world.alice, "nim ai", difficulty="hard", side="first", **options)
        boards.append(text(await world.play_out(board, level="hard")))
    assert "each start counts once" in boards[1] and "only the usual start" in boards[2]
    assert "Hard 2W 0D 0L" in await table(world, view="computer")


async def test_hard_is_no_oracle_for_a_rated_match(world):
    await world.start("nim", piles="7 11 19", legs=2)
    attempt = world.slash(world.alice, "nim ai", difficulty="hard", piles="19 7 11")
    assert "rated match that you are playing" in await world.refusal(attempt)

    nearby = await world.slash(
        world.alice, "nim ai", difficulty="hard", piles="7 11 25", side="first"
    )
    await world.click(world.alice, nearby, "c")
    assert "rated match" in await world.refusal(world.click(world.alice, nearby, 6))

    friendly = await world.start("nim", second=world.carol, piles="7 11 19", rated=False)
    assert "rated match" in await world.refusal(world.click(world.alice, friendly, "Hint"))
    await world.resign(world.carol, friendly)
    assert "rated match" in await world.refusal(world.click(world.alice, friendly, "Review"))
    assert (await world.click(world.carol, friendly, "Review")).embeds


async def test_a_rematch_does_not_close_the_review_of_the_last_match(world):
    board = await world.play_out(await world.start())
    for member in (world.alice, world.bob):
        await world.click(member, board, "Rematch")
    assert (await world.click(world.alice, board, "Review")).embeds


@pytest.mark.settings(limits={"rated_per_day": 2})
async def test_erasure_does_not_reset_the_daily_limit(world):
    await world.play_out(await world.start(second=world.carol))
    for _ in range(2):
        await world.play_out(await world.start())
    await world.services[PrivacyService].erase(world.caller(world.bob).player)
    assert "today's rated matches" in text(await world.start())
    assert (await world.stored(await world.start(second=world.carol))).rated
    world.clock.advance(hours=25)
    assert (await world.stored(await world.start("nim"))).rated


async def test_the_same_piles_under_other_rules_give_nothing_away(world):
    await world.start("nim", rules="game-2")
    board = await world.slash(
        world.alice, "nim ai", difficulty="hard", rules="game-1", side="first"
    )
    assert "Hint: " in text(await world.click(world.alice, board, "Hint"))
