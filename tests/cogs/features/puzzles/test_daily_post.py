"""A server's day, its post and its streaks. The clock starts on Monday 2026-01-05 at 12:00 UTC."""

from datetime import UTC, datetime

import discord
import pytest

from bot.features.ratings import store as standings
from bot.features.servers.service import GuildService
from bot.games.analysis import Puzzle, Value
from tests.simulated import labels, match_id, text


async def settings(world, **options):
    return await world.slash(world.alice, "ntt-admin settings", **options)


async def solve(world, who, game="ntt", slip=False):
    puzzle = await world.slash(who, f"{game} puzzle")
    if slip:
        await world.refusal(world.type_move(puzzle, (await first_moves(world, puzzle, False))[0]))
    return await world.play_out(puzzle, level="hard", typed=True)


async def first_moves(world, puzzle, winning=True):
    match = await world.stored(puzzle)
    values = world.solvers.solver(match.rules).score(match.position)
    return [str(move) for move, value in values.items() if (value is Value.WIN) == winning]


def posts(world):
    return [message for message in world.history() if "The puzzles of" in message.content]


def days_posted(world):
    return [post.content.split("puzzles of ")[1].split()[0].zfill(2) for post in posts(world)]


def role_pings(world):
    bodies = [r.json for r in world.env.http_requests if isinstance(r.json, dict)]
    allowed = [body["allowed_mentions"] for body in bodies if body.get("allowed_mentions")]
    assert not any(each.get("parse") or each.get("users") for each in allowed)
    return [int(role) for each in allowed for role in each.get("roles", ())]


async def test_the_day_begins_in_the_servers_zone_and_a_puzzle_says_when(world):
    assert "Time zone: `Pacific/Auckland`" in text(await settings(world, timezone=" auckland"))
    puzzle = await world.slash(world.bob, "ntt puzzle")
    midnight = f"<t:{datetime(2026, 1, 6, 11, tzinfo=UTC).timestamp():.0f}:R>"
    assert "Puzzle of 6 Jan 2026" in text(puzzle) and midnight in text(puzzle)
    assert midnight in text(await world.play_out(puzzle, level="hard"))
    await world.restart(hours=22, minutes=59)
    assert match_id(await world.slash(world.bob, "ntt puzzle")) == match_id(puzzle)
    world.clock.advance(minutes=1)
    assert "Puzzle of 7 Jan 2026" in text(await world.slash(world.bob, "ntt puzzle"))


async def test_zones_are_suggested_and_an_unknown_one_is_refused(world):
    offered = await world.alice.autocomplete(
        world.channel, "ntt-admin settings", "timezone", "new y"
    )
    assert [choice["value"] for choice in offered] == ["America/New_York"]
    assert "Europe/Kyiv" in await world.refusal(settings(world, timezone="kyiw"))
    assert "Time zone: `UTC`" in text(await settings(world))


async def test_the_post_waits_for_its_hour_and_moving_the_hour_repeats_nothing(world):
    shown = await settings(world, post_puzzles=True, timezone="kyiv", puzzle_hour=15)
    assert "at 15:00" in text(shown)
    await world.wait(minutes=59)
    assert days_posted(world) == []
    await world.wait(minutes=1)
    await settings(world, puzzle_hour=16)
    await world.wait(hours=24)
    assert days_posted(world) == ["05"]
    await settings(world, puzzle_hour=0)
    await world.wait(seconds=5)
    assert days_posted(world) == ["05", "06"]


async def test_going_west_gives_no_second_post_or_attempt(world):
    await settings(world, post_puzzles=True, timezone="UTC+14")
    await world.wait(seconds=5)
    solved = await solve(world, world.bob)
    await settings(world, timezone="UTC-12")
    await world.wait(hours=1)
    assert match_id(await world.slash(world.bob, "ntt puzzle")) == match_id(solved)
    carols = await world.click(world.carol, posts(world)[0], "Play Nim")
    assert "Puzzle of 6 Jan 2026" in text(carols) and "does not add" not in text(carols)
    await world.wait(hours=46)
    assert days_posted(world) == ["06"]
    await world.wait(hours=1)
    assert days_posted(world) == ["06", "07"]
    assert "streak is 2 days" in text(await solve(world, world.bob))


async def test_a_server_that_has_not_begun_its_day_goes_straight_to_the_local_one(world):
    world.clock.advance(hours=13)
    await settings(world, timezone="los angeles")
    assert "Puzzle of 5 Jan 2026" in text(await world.slash(world.bob, "ntt puzzle"))


@pytest.mark.parametrize(("hours", "streak"), [(23, "2 days"), (71, "1 day")])
async def test_going_east_breaks_no_streak_but_a_full_day_missed_does(world, hours, streak):
    await settings(world, timezone="UTC-12")
    await solve(world, world.bob)
    world.clock.advance(hours=47)  # The last hour of the 6th, which becomes the 8th.
    await settings(world, timezone="UTC+14")
    await world.restart(minutes=1)
    assert "streak 1, best 1" in text(await world.slash(world.bob, "ntt stats"))
    world.clock.advance(hours=hours)
    assert f"streak is {streak}" in text(await solve(world, world.bob))


async def test_only_the_chosen_role_is_pinged(world):
    role = world.guild.create_role("Puzzlers", mentionable=True)
    shown = await settings(world, post_puzzles=True, puzzle_role=role)
    assert f"<@&{role.id}>" in text(shown) and "cannot ping" not in text(shown)
    await world.wait(seconds=5)
    assert f"<@&{role.id}>" in posts(world)[0].content and role_pings(world) == [role.id]
    await settings(world, post_puzzles=False)
    await settings(world, post_puzzles=True)
    await world.wait(seconds=5)
    await world.wait(days=1)
    assert days_posted(world) == ["05", "06"]
    assert "<@&" not in posts(world)[1].content and role_pings(world) == [role.id]


async def test_everyone_is_refused_and_a_role_that_cannot_be_pinged_is_named(world):
    attempt = settings(world, puzzle_role=world.guild.default_role)
    assert "role that people choose" in await world.refusal(attempt)
    quiet = world.restricted_channel(mention_everyone=False)
    role = world.guild.create_role("Puzzlers", permissions=discord.Permissions.none())
    assert "cannot ping" in text(await settings(world, puzzle_channel=quiet, puzzle_role=role))


async def test_the_post_hides_earlier_answers_and_counts_its_solvers(world, monkeypatch):
    keys = await first_moves(world, await world.slash(world.alice, "nim puzzle"))
    for who in (world.bob, world.carol):
        await solve(world, who, "nim")

    def another_release(solvers, game, day):
        return Puzzle("nim:classic:wins:1,2,25")

    await world.restart(days=1)
    monkeypatch.setattr("bot.features.puzzles.service.daily_puzzle", another_release)
    await settings(world, post_puzzles=True)
    await world.wait(seconds=5)
    answers = " or ".join(f"`{key}`" for key in keys)
    assert f"Nim: ||{answers}|| · **2** people solved it" in text(posts(world)[0])
    assert text(posts(world)[0]).count("**0** people solved it") == 2


@pytest.mark.parametrize("zone", ["UTC", "UTC+14"])
async def test_no_answer_is_posted_while_its_day_lasts_further_west(world, zone):
    world.clock.advance(hours=23, minutes=59)  # The last minute of the 5th at UTC-12.
    await settings(world, post_puzzles=True, timezone=zone)
    await world.wait(seconds=5)
    assert "The answers of 4 Jan 2026" in text(posts(world)[0])


async def test_the_settings_say_when_the_post_can_no_longer_go_out(world):
    closed = world.restricted_channel(send_messages=False)
    await world.services[GuildService].set(world.guild.id, puzzle_channel_id=closed.id)
    assert f"**not posted**, as I cannot post in <#{closed.id}>" in text(await settings(world))
    assert "at 00:00" in text(await settings(world, post_puzzles=True))
    plain = world.restricted_channel(embed_links=False)  # The post goes out there, as text.
    await world.services[GuildService].set(world.guild.id, puzzle_channel_id=plain.id)
    assert "at 00:00" in text(await settings(world))


async def test_with_text_boards_the_post_has_all_three_and_no_picture(world):
    await settings(world, post_puzzles=True, boards="text")
    await world.wait(seconds=5)
    (post,) = posts(world)
    boards = text(post).split("```")[1].strip("\n").split("\n\n")
    assert len(boards) == len(labels(post)) == 3 and not post.attachments
    assert boards[1] in text(await world.slash(world.bob, "tactix puzzle"))
    nim = await world.stored(await world.slash(world.bob, "nim puzzle"))
    assert boards[2].split() == ["Nim:", *map(str, nim.position.piles)]


async def test_a_clean_solve_ranks_above_one_with_wrong_tries_but_below_two_solves(world):
    await solve(world, world.alice, slip=True)
    world.clock.advance(days=1)
    for who, slip in ((world.alice, True), (world.bob, False), (world.carol, True)):
        await solve(world, who, slip=slip)
    table = text(await world.slash(world.bob, "ntt leaderboard", view="puzzles"))
    assert all(line in table for line in ("`#1` **Alice**", "`#2` **Bob**", "`#3` **Carol**"))


async def test_the_weeks_first_post_has_a_digest_without_the_banned(world):
    await world.play_out(await world.start(), level="easy")
    await solve(world, world.alice)
    world.clock.advance(days=5)
    await settings(world, post_puzzles=True)
    for _ in range(2):
        await world.wait(seconds=5)
        for who in (world.bob, world.carol):
            await solve(world, who)
        world.clock.advance(days=1)
    await solve(world, world.bob)
    guild, carol = world.guild.id, world.carol.id
    await world.services.database.write(lambda s: standings.mark_banned(s, guild, carol, True))
    await world.wait(days=1)  # Monday's post was never sent.
    await world.wait(days=1)
    assert days_posted(world) == ["10", "11", "13", "14"]
    assert ["Top ratings" in text(post) for post in posts(world)] == [False, False, True, False]
    assert "not ranked yet)" in text(posts(world)[2])
    assert "Longest streaks: Bob **3**" in text(posts(world)[2])
    assert "Carol" not in text(posts(world)[2])
