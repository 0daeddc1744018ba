"""Tournaments as organisers and players meet them, with the sweeper running the rounds."""

from datetime import UTC, datetime

import discord
import pytest

from bot.domain.tournaments import Result, Stage
from tests.simulated import internals
from tests.simulated.messages import enabled, field, picture, text
from tests.simulated.tournaments import (
    boards,
    create,
    play_round,
    run_to_the_end,
    stored_event,
    with_players,
)

QUICK = {"game": "nim", "piles": "1 1", "legs": 1}
"""Whoever moves second wins, in two moves."""


@pytest.mark.parametrize(("format", "rounds"), [("swiss", 3), ("knockout", 2), ("round-robin", 3)])
async def test_a_tournament_runs_to_its_podium_across_restarts(world, format, rounds):
    card = await with_players(world, 4, format=format, name="Cup", **QUICK)
    await world.click(world.alice, card, "Start")
    for round in range(1, rounds + 1):
        assert f"Round {round} of {rounds}" in text(card)
        await world.restart(seconds=3)
        await play_round(world)
    event = await stored_event(world)
    assert event.stage is Stage.FINISHED and await picture(card)
    await world.restart(seconds=3)
    await world.wait(seconds=5)
    (podium,) = [message for message in world.history() if "Podium" in text(message)]
    assert f"<@{event.champion.id}> wins **Cup**!" in podium.content
    assert f"🥇 **{event.champion.name}**" in text(podium)
    played = [pairing for pairing in event.tournament.pairings if pairing.was_played]
    assert len(world.pings()) >= 2 * len(played) + 1 and world.pings()[-1] == event.champion.id
    stats = await world.slash(world.people[event.champion.id], "nim stats")
    assert "🏆 Cup" in field(stats, "Tournaments won: 1")
    assert "Tournaments won" not in text(
        await world.slash(world.people[event.champion.id], "ntt stats")
    )


async def test_only_organisers_create_start_and_cancel(world):
    refused = world.slash(world.bob, "tournament create", game="ntt", format="swiss")
    assert "Manage Events" in await world.refusal(refused)
    hosts = world.guild.create_role("Hosts", permissions=discord.Permissions(manage_events=True))
    host = world.add_member("Hana", roles=[hosts])
    card = await world.slash(host, "tournament create", game="ntt", format="swiss")
    assert list(enabled(card)) == ["Join", "Leave", "Start"]
    assert "Manage Events" in await world.refusal(world.click(world.bob, card, "Start"))
    assert "Manage Events" in await world.refusal(world.slash(world.bob, "tournament cancel"))
    assert "at least 2 players" in await world.refusal(world.click(host, card, "Start"))
    await world.slash(host, "tournament cancel")
    await world.wait(seconds=5)
    assert "Cancelled." in text(card) and not enabled(card)


async def test_joining_and_leaving_show_on_the_card(world):
    card = await create(world)
    await world.click(world.bob, card, "Join")
    assert field(card, "Players: 1 of at most 256") == "Bob"
    assert "already joined" in await world.refusal(world.click(world.bob, card, "Join"))
    assert "nothing to leave" in await world.refusal(world.click(world.carol, card, "Leave"))
    await world.click(world.bob, card, "Leave")
    assert field(card, "Players: 0 of at most 256") == "None yet"


@pytest.mark.parametrize(
    ("options", "variant", "fresh"),
    [
        ({}, "nim:dice", True),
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
    card = await with_players(world, 2, starts="friday 19:00", repeat="weekly", **QUICK)
    assert f"<t:{datetime(2026, 3, 27, 17, tzinfo=UTC).timestamp():.0f}:F>" in text(card)
    await world.wait(hours=28)
    assert "Start" in enabled(card)
    await world.wait(hours=1)
    await run_to_the_end(world)
    await world.wait(seconds=5)
    (second,) = [message for message in world.history() if "Join" in enabled(message)]
    assert f"<t:{datetime(2026, 4, 3, 16, tzinfo=UTC).timestamp():.0f}:F>" in text(second)

    await world.wait(days=7)
    await world.wait(seconds=5)
    assert "too few joined" in text(second)
    assert (await stored_event(world, 3)).starts_at == datetime(2026, 4, 10, 16, tzinfo=UTC)
    assert "not repeat" in text(await world.slash(world.alice, "tournament cancel"))
    await world.wait(days=7)
    assert await stored_event(world, 4) is None


async def test_boards_are_paced_and_no_clock_starts_before_its_board(world):
    card = await with_players(world, 20, **QUICK)
    await world.click(world.alice, card, "Start")
    posted = []
    for _ in range(3):
        await world.wait(seconds=5)
        live = await world.services.matches.unfinished_in_guild(world.guild.id)
        assert all((match.deadline is None) == (match.message_id is None) for match in live)
        posted.append(sum(match.message_id is not None for match in live))
    assert posted == [4, 8, 10]


async def test_each_pair_gets_a_thread_where_the_bot_may_open_one(world):
    card = await with_players(world, 4, name="Cup", **QUICK)
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    shown = await boards(world)
    assert len({(await world.stored(b)).venue.channel_id for b in shown} - {world.channel.id}) == 2
    assert all(board.content.startswith("**Cup** · Round 1") for board in shown)
    player = world.people[(await world.stored(shown[0])).people[0].id]
    assert str(shown[0].id) in field(await world.slash(player, "tournament show"), "You")


async def test_leaving_after_the_start_is_confirmed_and_loses_the_match(world):
    card = await with_players(world, 2, game="ntt")
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    (board,) = await boards(world)
    question = await world.click(world.bob, card, "Leave")
    assert (await stored_event(world)).tournament.pairings[0].is_open
    await world.click(world.bob, question, "Leave")
    for _ in range(2):
        await world.wait(seconds=5)
    assert "Bob resigned" in text(board) and "**Alice** wins!" in text(card)
    assert await world.services.matches.unfinished_in_guild(world.guild.id) == []


async def test_a_deleted_card_is_posted_again(world):
    card = await with_players(world, 2, **QUICK)
    await world.click(world.alice, card, "Start")
    internals.delete_message(world.env, card)
    await run_to_the_end(world)
    (again,) = [message for message in world.history() if "Swiss" in text(message)]
    assert again.id != card.id and "wins!" in text(again)


async def test_a_no_show_forfeits_unless_their_board_was_deleted(world):
    card = await with_players(world, 4, clock="1 minute", rounds=1, **QUICK)
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    _, older = await boards(world)
    internals.delete_message(world.env, older)
    for _ in range(2):
        await world.wait(minutes=2)
    event = await stored_event(world)
    assert [p.result for p in event.tournament.pairings] == [Result.VOID, Result.FIRST_FORFEITED]
    assert event.stage is Stage.FINISHED


async def test_a_ban_and_an_erasure_hand_their_opponents_the_round(world):
    card = await with_players(world, 3, format="round-robin", **QUICK)
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    await world.slash(world.alice, "ntt-admin ban", player=world.bob)
    question = await world.click(
        world.carol, await world.slash(world.carol, "ntt privacy"), "Erase"
    )
    await world.click(world.carol, question, "Erase everything")
    await world.wait(seconds=5)
    assert "**Alice** wins!" in text(card)
    assert "~~Bob~~" in text(card) and "~~Former player~~" in text(card)
    assert "Carol" not in text(card) + card.attachments[0].description
    assert "banned" in await world.refusal(world.click(world.bob, await create(world), "Join"))


async def test_a_tournament_ends_though_the_bot_may_no_longer_post(world):
    card = await with_players(world, 2, clock="1 minute", **QUICK)
    await world.click(world.alice, card, "Start")
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(channel.guild.me, view_channel=False)
    for _ in range(4):
        await world.wait(minutes=1)
    event = await stored_event(world)
    assert event.stage is Stage.FINISHED
    assert [pairing.result for pairing in event.tournament.pairings] == [Result.VOID]


async def test_every_page_of_the_standings_can_be_reached(world):
    card = await with_players(world, 10, **QUICK)
    await world.click(world.alice, card, "Start")
    own = await world.click(world.bob, card, "Standings")
    assert own.ephemeral and "`#9`" not in own.embeds[0].description
    await world.click(world.bob, own, "Next")
    assert "`#10`" in own.embeds[0].description and "Next" not in enabled(own)


async def test_names_stay_text(world):
    world.users_text.append("everyone big")
    card = await with_players(world, 2, name="@everyone **big**", **QUICK)
    assert card.embeds[0].title == "@\u200beveryone \\*\\*big\\*\\*"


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


async def role_manager(world):
    """With a plain role below theirs and the bot's."""
    allowed = discord.Permissions(manage_guild=True, manage_roles=True)
    manager = world.add_member("Mia", roles=[world.guild.create_role("Top", permissions=allowed)])
    role = world.guild.create_role("Champion", permissions=discord.Permissions.none())
    await world.env.settle()
    return manager, role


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


async def test_the_champions_role_passes_to_the_next_winner(world):
    manager, role = await role_manager(world)
    await world.slash(manager, "ntt-admin settings", champion_role=role)
    guild = world.bot.get_guild(world.guild.id)
    for winner, loser in ((world.alice, world.bob), (world.bob, world.alice)):
        card = await with_players(world, 2, **QUICK)
        await world.click(world.alice, card, "Start")
        await world.slash(loser, "tournament leave")
        await world.wait(seconds=5)
        holds = [(await guild.fetch_member(m.id)).get_role(role.id) for m in (winner, loser)]
        assert [bool(held) for held in holds] == [True, False]
