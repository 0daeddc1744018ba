"""Tournaments as organisers and players meet them, with the sweeper running the rounds."""

from datetime import UTC, datetime

import discord
import pytest

from bot.features.matches.service import MatchService
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.pairing import Result
from bot.features.tournaments.service import ChampionService
from tests.simulated import internals
from tests.simulated.messages import enabled, field, picture, text
from tests.simulated.tournaments import (
    boards,
    create,
    play_round,
    role_manager,
    run_to_the_end,
    stored_event,
    with_players,
)

QUICK = {"game": "nim", "piles": "1 1", "legs": 1}
"""Whoever moves second wins, in two moves."""


@pytest.mark.parametrize(("format", "rounds"), [("swiss", 3), ("knockout", 2), ("round-robin", 3)])
async def test_a_tournament_runs_to_its_podium_across_restarts(world, format, rounds):
    poster = await with_players(world, 4, format=format, name="Cup", **QUICK)
    await world.click(world.alice, poster, "Start")
    for round in range(1, rounds + 1):
        assert f"Round {round} of {rounds}" in text(poster)
        await world.restart(seconds=3)
        await play_round(world)
    tournament = await stored_event(world)
    assert tournament.stage is Stage.FINISHED and await picture(poster)
    await world.restart(seconds=3)
    await world.wait(seconds=5)
    (podium,) = [message for message in world.history() if "Podium" in text(message)]
    champion = tournament.champions[-1]
    assert f"<@{champion.id}>" in podium.content and "**Cup**" in podium.content
    assert f"🥇 **{tournament.champions[0].name}**" in text(podium)
    played = [pairing for pairing in tournament.crosstable.pairings if pairing.was_played]
    assert len(world.pings()) >= 2 * len(played) + 1
    assert set(world.pings()[-len(tournament.champions) :]) == {
        each.id for each in tournament.champions
    }
    stats = await world.slash(world.people[champion.id], "nim stats")
    assert "🏆 Cup" in field(stats, "Tournaments won: 1")
    assert "Tournaments won" not in text(await world.slash(world.people[champion.id], "ntt stats"))


def said(world, words):
    """The one message in the channel that has them."""
    (message,) = [m for m in world.history() if words in m.content]
    return message


def red(question):
    assert question.ephemeral
    buttons = [button for row in question.components for button in row["components"]]
    return [each["label"] for each in buttons if each["style"] == discord.ButtonStyle.danger.value]


async def test_cancelling_and_an_early_start_ask_first_and_the_players_are_told(world):
    poster = await with_players(world, 2, name="Cup", starts="in 2 hours", **QUICK)
    question = await world.click(world.alice, poster, "Start")
    assert red(question) == ["Start now"] and (await stored_event(world)).stage is Stage.OPEN
    await world.click(world.alice, question, "Start now")
    await world.wait(seconds=5)
    assert "Round 1 of 1" in text(poster) and "Unrated" in poster.embeds[0].footer.text
    assert red(await world.slash(world.bob, "tournament leave")) == ["Leave"]
    question = await world.slash(world.alice, "tournament cancel")
    assert red(question) == ["Cancel the tournament"]
    assert (await stored_event(world)).crosstable.pairings[0].is_open
    await world.click(world.alice, question, "Cancel the tournament")
    await world.wait(seconds=5)
    assert f"<@{world.bob.id}>" in said(world, "> **Cup** is cancelled.").content


async def test_a_time_with_two_readings_is_asked_about_and_nothing_typed_is_lost(world):
    world.clock.time = datetime(2026, 3, 26, 12, tzinfo=UTC)
    options = {"name": "Cup", "rounds": 4, "starts": "every friday 7:30 Kyiv"}
    question = await create(world, **options, **QUICK)
    world.users_text += list(enabled(question))
    assert question.ephemeral
    assert list(enabled(question)) == [f"2026-03-27 {at} Europe/Kyiv" for at in ("07:30", "19:30")]
    await world.restart(seconds=3)
    await world.click(world.alice, question, "2026-03-27 19:30 Europe/Kyiv")
    (poster,) = [message for message in world.history() if "Join" in enabled(message)]
    tournament = await stored_event(world)
    assert tournament.starts_at == datetime(2026, 3, 27, 17, 30, tzinfo=UTC)
    assert "Cup" in text(poster) and "4 rounds" in text(poster) and not poster.ephemeral
    assert (tournament.plan.weekly, tournament.plan.legs) == (True, 1)
    await world.restart(days=2)
    await world.wait(seconds=5)
    summer_time = datetime(2026, 4, 3, 16, 30, tzinfo=UTC)
    assert (
        f"The tournament moves to <t:{summer_time.timestamp():.0f}:F>"
        in said(world, "I was away").content
    )


async def test_a_weekly_run_keeps_the_zone_of_the_reading_that_was_chosen(world):
    question = await create(world, starts="every friday 8pm IST")
    world.users_text += (labels := list(enabled(question)))
    await world.click(world.alice, question, labels[-1])
    assert (await stored_event(world)).plan.zone == labels[-1].split()[-1] != labels[0].split()[-1]


async def test_after_a_missed_start_an_organiser_starts_it(world):
    poster = await with_players(world, 3, starts="in 10 minutes", rounds=5, **QUICK)
    await world.restart(hours=5)
    await world.wait(seconds=5)
    assert "organiser taps Start" in said(world, "I was away").content
    assert "I was away" in text(poster) and len(world.pings()) == 3
    await world.click(world.alice, poster, "Start")
    assert "too few players for 5 rounds" in text(poster)
    await world.wait(seconds=5)
    (idle,) = (await stored_event(world)).unopposed
    assert said(world, "no opponent in round 1").content.startswith(f"<@{idle.id}>")
    assert f"No opponent this round: {idle.name}" in text(poster)


async def test_a_knockout_pair_is_told_why_it_plays_again(world):
    poster = await with_players(world, 2, format="knockout", game="nim", piles="1 1")
    await world.click(world.alice, poster, "Start")
    await play_round(world)
    await world.wait(seconds=5)
    assert "again, after a draw" in text(poster)
    assert "the last series had no winner" in (await boards(world))[0].content


async def test_a_bracket_puts_no_former_player_into_a_sentence(world):
    poster = await with_players(world, 4, format="knockout", **QUICK)
    await world.click(world.alice, poster, "Start")
    await world.wait(seconds=5)
    question = await world.click(world.bob, await world.slash(world.bob, "ntt privacy"), "Erase")
    await world.click(world.bob, question, "Erase everything")
    await world.wait(seconds=10)
    (tie,) = [line for line in text(poster).splitlines() if "Former player" in line]
    assert "✓" in tie and "Former player ✓" not in tie


async def test_level_players_share_the_title(world):
    poster = await with_players(world, 2, name="Cup", game="nim", piles="1 1")
    await world.click(world.alice, poster, "Start")
    await run_to_the_end(world)
    assert "shared by" in text(poster) and text(poster).count("🥇") == 2
    assert "🥈" not in text(said(world, "First place in **Cup** is shared"))
    assert len(await world.services[ChampionService].latest(world.guild.id)) == 2


async def test_only_organisers_create_start_and_cancel(world):
    refused = world.slash(world.bob, "tournament create", game="ntt", format="swiss")
    assert "Manage Events" in await world.refusal(refused)
    hosts = world.guild.create_role("Hosts", permissions=discord.Permissions(manage_events=True))
    host = world.add_member("Hana", roles=[hosts])
    poster = await world.slash(host, "tournament create", game="ntt", format="swiss")
    assert list(enabled(poster)) == ["Join", "Leave", "Start"]
    assert "Manage Events" in await world.refusal(world.click(world.bob, poster, "Start"))
    assert "Manage Events" in await world.refusal(world.slash(world.bob, "tournament cancel"))
    assert "at least 2 players" in await world.refusal(world.click(host, poster, "Start"))
    await world.click(host, await world.slash(host, "tournament cancel"), "Cancel the tournament")
    await world.wait(seconds=5)
    assert "Cancelled." in text(poster) and not enabled(poster)


async def test_joining_and_leaving_show_on_the_card(world):
    poster = await create(world)
    await world.click(world.bob, poster, "Join")
    assert field(poster, "Players: 1 of at most 256") == "Bob"
    assert "already joined" in await world.refusal(world.click(world.bob, poster, "Join"))
    assert "nothing to leave" in await world.refusal(world.click(world.carol, poster, "Leave"))
    await world.click(world.bob, poster, "Leave")
    assert field(poster, "Players: 0 of at most 256") == "None yet"


@pytest.mark.parametrize(
    ("options", "variant", "fresh"),
    [
        ({}, "nim:game-3", True),
        ({"rules": "classic"}, "nim:classic", True),
        ({"start": "standard"}, "nim:classic", False),
        ({"piles": "2 4 6"}, "nim:classic:wins:2,4,6", False),
    ],
)
async def test_the_fair_format_fills_in_what_is_left_out(world, options, variant, fresh):
    await create(world, game="nim", **options)
    plan = (await stored_event(world)).plan
    assert plan.variant.startswith(variant)
    assert (plan.fresh, plan.legs, plan.clock) == (fresh, 2, "5 minutes")


async def test_what_cannot_be_held_is_refused_with_its_cause(world):
    assert "no option `piles`" in await world.refusal(create(world, piles="3 4"))
    assert "Only a Swiss" in await world.refusal(create(world, format="knockout", rounds=2))
    assert await world.refusal(create(world, starts="number"))
    silent = world.restricted_channel(send_messages=False)
    assert "cannot post" in await world.refusal(create(world, channel=silent))
    assert "no such tournament" in await world.refusal(world.slash(world.bob, "tournament show"))


async def test_a_weekly_tournament_starts_and_repeats_at_the_servers_own_time(world):
    await world.slash(world.alice, "ntt-admin settings", timezone="Kyiv")
    world.clock.time = datetime(2026, 3, 26, 12, tzinfo=UTC)
    poster = await with_players(world, 2, starts="friday 19:00", repeat="weekly", **QUICK)
    assert f"<t:{datetime(2026, 3, 27, 17, tzinfo=UTC).timestamp():.0f}:F>" in text(poster)
    await world.wait(hours=28)
    assert "Start" in enabled(poster)
    await world.wait(hours=1)
    await run_to_the_end(world)
    await world.wait(seconds=5)
    (second,) = [message for message in world.history() if "Join" in enabled(message)]
    assert f"<t:{datetime(2026, 4, 3, 16, tzinfo=UTC).timestamp():.0f}:F>" in text(second)

    await world.wait(
        seconds=(datetime(2026, 4, 3, 16, tzinfo=UTC) - world.clock.time).total_seconds()
    )
    await world.wait(seconds=5)
    assert "too few joined" in text(second) and said(world, "is called off")
    assert (await stored_event(world, 3)).starts_at == datetime(2026, 4, 10, 16, tzinfo=UTC)
    question = await world.slash(world.alice, "tournament cancel")
    assert "not repeat" in text(question)
    await world.click(world.alice, question, "Cancel the tournament")
    await world.wait(days=7)
    assert await stored_event(world, 4) is None


async def test_boards_are_paced_and_no_clock_starts_before_its_board(world):
    poster = await with_players(world, 20, **QUICK)
    await world.click(world.alice, poster, "Start")
    posted, counts = set(), []
    for _ in range(3):
        live = await world.services[MatchService].unfinished_in_guild(world.guild.id)
        new = [match for match in live if match.message_id and match.id not in posted]
        assert {round((match.deadline - world.clock()).total_seconds()) for match in new} == {300}
        posted |= {match.id for match in new}
        counts.append(len(posted))
        await world.wait(seconds=5)
    assert counts == [4, 8, 10]


async def test_a_no_show_forfeits_but_a_deleted_board_is_posted_again(world):
    poster = await with_players(world, 4, clock="1 minute", rounds=1, **QUICK)
    await world.click(world.alice, poster, "Start")
    await world.wait(seconds=5)
    missed, older = await boards(world)
    internals.delete_message(world.env, older)
    for seconds in (45, 20):
        await world.wait(seconds=seconds)
    absent, waiting = (await world.stored(missed)).people
    assert missed.embeds[0].description.startswith(f"**{waiting.name}**")
    assert f" wins: {absent.name} ran out of time." in text(missed)
    (again,) = await boards(world)
    assert again.id != older.id
    await world.play_out(again)
    tournament = await stored_event(world)
    results = [pairing.result for pairing in tournament.crosstable.pairings]
    assert results == [Result.SECOND_WON, Result.FIRST_FORFEITED]
    assert tournament.stage is Stage.FINISHED


async def test_a_ban_and_an_erasure_hand_their_opponents_the_round(world):
    poster = await with_players(world, 3, format="round-robin", **QUICK)
    await world.click(world.alice, poster, "Start")
    await world.wait(seconds=5)
    question = await world.slash(world.alice, "ntt-admin ban", player=world.bob)
    await world.click(world.alice, question, "Ban")
    question = await world.click(
        world.carol, await world.slash(world.carol, "ntt privacy"), "Erase"
    )
    await world.click(world.carol, question, "Erase everything")
    await world.wait(seconds=5)
    assert "Alice · **2**" in text(poster) and "Nobody won." in text(poster)
    assert "~~Bob~~" in text(poster) and "~~Former player~~" in text(poster)
    assert "Carol" not in text(poster) + poster.attachments[0].description
    assert "banned" in await world.refusal(world.click(world.bob, await create(world), "Join"))


async def test_a_tournament_ends_though_the_bot_may_no_longer_post(world):
    poster = await with_players(world, 2, clock="1 minute", **QUICK)
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(channel.guild.me, view_channel=False)
    await world.click(world.alice, poster, "Start")
    for _ in range(4):
        await world.wait(minutes=1)
    tournament = await stored_event(world)
    assert tournament.stage is Stage.FINISHED
    assert [pairing.result for pairing in tournament.crosstable.pairings] == [Result.VOID]


async def test_every_page_of_the_standings_can_be_reached(world):
    poster = await with_players(world, 10, **QUICK)
    await world.click(world.alice, poster, "Start")
    own = await world.click(world.bob, poster, "Standings")
    assert own.ephemeral and own.embeds[0].description.count("`#1`") == 8
    await world.click(world.bob, own, "Next")
    assert own.embeds[0].description.count("`#1`") == 2 and "Next" not in enabled(own)


async def test_names_stay_text(world):
    world.users_text.append("everyone big")
    poster = await with_players(world, 2, name="@everyone **big**", **QUICK)
    assert poster.embeds[0].title == "@\u200beveryone \\*\\*big\\*\\*"


async def test_a_hidden_channels_tournament_is_not_shown_elsewhere(world):
    hidden = discord.PermissionOverwrite(view_channel=False)
    staff = world.guild.create_text_channel("staff", overwrites={world.bob: hidden})
    await create(world, channel=staff)
    assert "Swiss" in text(await world.slash(world.carol, "tournament show"))
    for named in ({}, {"tournament": 1}):
        assert "no such" in await world.refusal(world.slash(world.bob, "tournament show", **named))


async def test_with_several_tournaments_a_command_must_name_one(world):
    for _ in range(2):
        await world.click(world.bob, await create(world), "Join")
    assert "several" in await world.refusal(world.slash(world.bob, "tournament leave"))
    await world.slash(world.bob, "tournament leave", tournament=2)
    assert [len((await stored_event(world, n)).people) for n in (1, 2)] == [1, 0]


async def test_the_champions_role_refuses_a_way_to_more_power(world):
    strong = world.guild.create_role("Strong", permissions=discord.Permissions(kick_members=True))
    local = world.guild.create_role("Local", permissions=discord.Permissions.none())
    overwrite = discord.PermissionOverwrite(manage_messages=True)
    world.guild.create_text_channel("theirs", overwrites={local: overwrite})
    manager, role = await role_manager(world)

    def choose(member, role):
        return world.slash(member, "ntt-admin settings", champion_role=role)

    for moderating in (strong, local):
        assert "moderating" in await world.refusal(choose(manager, moderating))
    assert "yourself" in await world.refusal(choose(world.alice, role))
    assert f"<@&{role.id}>" in text(await choose(manager, role))
    assert "Champion's role" not in text(await choose(manager, world.guild.default_role))


async def test_the_champions_role_passes_on_and_follows_a_ban_an_unban_and_a_void(world):
    manager, role = await role_manager(world)
    await world.slash(manager, "ntt-admin settings", champion_role=role)
    guild, services = world.bot.get_guild(world.guild.id), world.services

    async def holders():
        await world.wait(seconds=5)
        members = [await guild.fetch_member(each.id) for each in (world.alice, world.bob)]
        return [member.id for member in members if member.get_role(role.id)]

    for loser in (world.alice, world.bob):
        poster = await with_players(world, 2, format="knockout", game="nim", piles="1 1 1", legs=1)
        await world.click(world.alice, poster, "Start")
        await world.wait(seconds=5)
        (final,) = await services[MatchService].unfinished_in_guild(guild.id)
        for person, pile in zip(final.people, "ab", strict=True):
            await world.slash(world.people[person.id], "nim move", pile=pile, take=1)
        await world.click(loser, await world.slash(loser, "nim resign"), "Resign")
        assert await holders() == [world.alice.id + world.bob.id - loser.id]
    (_, winner), (_, second) = (await stored_event(world, 2)).podium

    member = world.people[winner.id]
    await world.click(manager, await world.slash(manager, "ntt-admin ban", player=member), "Ban")
    assert await holders() == [second.id] and f"**{second.name}** wins!" in text(poster)
    told = [m.content for m in world.history() if "have been corrected" in m.content]
    assert any(f"<@{second.id}> wins" in each and "passes to them" in each for each in told)
    await world.slash(manager, "ntt-admin unban", player=member)
    assert await holders() == [winner.id]
    await world.click(manager, await world.slash(manager, "ntt-admin void", match=final.id), "Void")
    assert await holders() == [second.id] and "Nobody won." in text(poster)
