"""Leaderboards, ratings, statistics, history and seasons."""

import re

import pytest

from bot.features.privacy.service import PrivacyService
from tests.simulated import enabled, field, match_id, picture, text


async def beat(world, winner, loser, **options):
    """The winner challenges for the losing seat, so that no allowance is made for it."""
    board = await world.slash(winner, "nim challenge", opponent=loser, side="second", **options)
    await world.click(loser, board, "Accept")
    await world.play(board, "c:7", "a:2", "b:5", "a:1")
    return board


@pytest.mark.parametrize("game", ["ntt", "tactix", "nim"])
async def test_a_first_match_lists_both_players_and_shows_the_change(world, game):
    assert "Nobody is listed yet" in text(await world.slash(world.bob, f"{game} leaderboard"))
    board = await world.slash(world.alice, f"{game} challenge", opponent=world.bob)
    await world.play_out(await world.click(world.bob, board, "Accept"), level="hard")
    changes = re.findall(r"Rating \*\*(\d+)\*\* \(([-+]\d+)\)", text(board))
    assert sorted(changes) == [("1437", "-63"), ("1563", "+63")]

    match = await world.stored(board)
    winner, loser = (
        match.players[seat].name for seat in (match.outcome.winner, match.outcome.winner.other)
    )
    table = await world.slash(world.bob, f"{game} leaderboard")
    assert table.embeds[0].description == (
        "### Playing for a ranked place\n"
        f"`#1` **{winner}**\n**1563** (provisional) · 1W 0D 0L\n"
        f"`#2` **{loser}**\n**1437** (provisional) · 0W 0D 1L"
    )
    assert "**Bob**" in field(table, "Your rank")
    assert "Not listed yet" in field(
        await world.slash(world.carol, f"{game} leaderboard"), "Your rank"
    )
    other = "nim" if game != "nim" else "ntt"
    assert "Nobody is listed yet" in text(await world.slash(world.bob, f"{other} leaderboard"))


async def test_the_leaderboard_is_paged_and_names_those_who_have_left(world):
    members = [world.add_member(f"Player {n}") for n in range(12)]
    for member in members:
        await beat(world, member, world.bob)
    world.guild.remove_member(members[0])
    table = await world.slash(world.bob, "nim leaderboard")
    assert "Page 1 of 2" in text(table) and "Previous" not in enabled(table)
    assert "`#2` **Player 0**" in text(table) and "<@" not in text(table)
    assert re.fullmatch(r"`#1` \*\*Bob\*\* 🥇\n\*\*\d+\*\* · 0W 0D 12L", field(table, "Your rank"))

    copy = await world.click(world.carol, table, "Next")
    assert copy.ephemeral and "Page 2 of 2" in text(copy) and "Page 1 of 2" in text(table)
    await world.click(world.bob, table, "Next")
    assert re.findall(r"`#(\d+)`", table.embeds[0].description) == ["11", "12", "13"]


async def test_matches_against_the_computer_are_never_rated(world):
    board = await world.slash(world.alice, "ntt ai", difficulty="hard", side="even")
    await world.play_out(board)
    table = await world.slash(world.alice, "ntt leaderboard")
    assert "Unrated" in text(board) and "Nobody is listed yet" in text(table)
    assert "**Alice** 🥇\nHard 0W 0D 1L" in text(await world.click(world.alice, table, "Computer"))


async def test_unrated_matches_and_early_resignations_move_no_rating(world):
    assert "Rating" not in text(await beat(world, world.bob, world.alice, rated=False))
    board = await world.start("nim")
    await world.play(board, "a:1")
    await world.resign(world.bob, board)
    assert "Unrated: it ended before both had moved" in text(board)
    assert "Nobody is listed yet" in text(await world.slash(world.bob, "nim leaderboard"))


@pytest.mark.settings(limits={"rated_per_day": 2})
async def test_two_people_have_a_daily_number_of_rated_matches(world):
    boards = [await beat(world, world.bob, world.alice) for _ in range(3)]
    assert ["Rating" in text(board) for board in boards] == [True, True, False]
    assert "Unrated: you two have played today's rated matches" in text(boards[2])
    assert "Rating" in text(await beat(world, world.carol, world.alice))
    world.clock.advance(hours=25)
    assert "Rated" in text(await world.click(world.alice, boards[2], "Rematch"))


async def test_stats_give_the_graph_the_sides_and_the_rivals(world):
    assert "no results here yet" in text(await world.slash(world.alice, "nim stats"))
    for winner, loser in [(world.alice, world.bob)] * 2 + [(world.carol, world.alice)]:
        await beat(world, winner, loser)
    stats = await world.slash(world.bob, "nim stats", player=world.alice)
    assert "2W 0D 1L" in field(stats, "Rating")
    assert (
        field(stats, "By side, against people") == "Moving first: 0W 0D 1L\nMoving second: 2W 0D 0L"
    )
    assert field(stats, "Head to head") == "Bob: 2W 0D 0L\nCarol: 0W 0D 1L"
    await picture(stats)


async def test_history_is_paged_newest_first_and_opens_a_review(world):
    boards = [await beat(world, world.alice, world.bob, rated=False) for _ in range(11)]
    ids = [str(match_id(board)) for board in reversed(boards)]
    history = await world.slash(world.bob, "nim history")
    assert re.findall(r"`#(\d+)` \*\*Lost\*\* against Alice", text(history)) == ids[:10]
    await world.click(world.bob, history, "Next")
    assert re.findall(r"`#(\d+)`", text(history)) == ids[10:]
    review = (await world.bob.select(history, ids[10:])).followups[0]
    assert review.embeds[0].title == "Review" and f"Match #{ids[10]}" in text(review)


async def test_a_menu_is_reset_after_a_refusal(world):
    board = await beat(world, world.alice, world.bob)
    history = await world.slash(world.bob, "nim history")
    for member in (world.alice, world.bob):
        await world.services[PrivacyService].erase(
            (await world.stored(board)).players[member is world.alice]
        )
    sent = len(world.env.http_requests)
    result = await world.bob.select(history, [str(match_id(board))])
    assert "no such match" in result.followups[0].content
    reset = world.env.http_requests[sent].json
    assert reset["type"] == 7 and reset["data"]["components"][0]["components"][0]["options"]


async def test_a_new_season_starts_afresh_and_keeps_the_old_table(world):
    await beat(world, world.alice, world.bob)
    questions = [await world.slash(world.alice, "ntt-admin season") for _ in range(2)]
    await world.click(world.alice, questions[0], "Start a new season")
    assert "Season 2 has begun" in questions[0].content
    attempt = world.click(world.alice, questions[1], "Start a new season")
    assert "out of date" in await world.refusal(attempt)

    assert "Nobody is listed yet" in text(await world.slash(world.bob, "nim leaderboard"))
    assert "Rating **1563** (+63)" in text(await beat(world, world.bob, world.alice))
    old = text(await world.slash(world.bob, "nim leaderboard", season=1))
    assert "Season 1 (archived)" in old and "`#1` **Alice**" in old
    attempt = world.slash(world.bob, "nim leaderboard", season=3)
    assert "in season 2" in await world.refusal(attempt)


async def test_head_to_head_keeps_an_erased_opponent_and_no_unplayed_match(world):
    erased = (await world.stored(await beat(world, world.alice, world.bob))).players[0]
    await world.services[PrivacyService].erase(erased)
    board = await world.start("nim", second=world.carol, rated=False)
    await world.resign(world.carol, board)
    stats = await world.slash(world.alice, "nim stats")
    assert field(stats, "Head to head") == "Former player: 1W 0D 0L"
