import json

import discord
import pytest

from tests.simulated import field, internals, labels, match_id, open_world, text
from tests.simulated.messages import controls
from tests.simulated.tournaments import boards, with_players
from tests.simulated.world import SLIP

NOT_AVAILABLE = "That player is not available to you; choose someone else."


async def admin(world, command, **options):
    answer = await world.slash(world.alice, f"ntt-admin {command}", **options)
    assert answer.ephemeral
    return answer


async def confirmed(world, command, **options):
    return await world.click(world.alice, await admin(world, command, **options), command.title())


async def leaders(world):
    return (await world.slash(world.carol, "ntt leaderboard")).embeds[0].description


def challenge(world, host, guest, game="ntt"):
    return world.slash(host, f"{game} challenge", opponent=guest)


async def test_a_cheat_is_reported_banned_voided_and_let_back(database_url, solvers):
    async with open_world(database_url, solvers) as world:
        alice, bob, carol = world.alice, world.bob, world.carol
        board = await world.won(bob, carol)
        await world.won(alice, carol)
        live = await world.start("nim", bob, carol)
        offer = await challenge(world, alice, bob)
        anyone = await world.slash(carol, "tactix open")

        banned = text(await confirmed(world, "ban", player=bob))
        assert f"{bob.mention} is banned" in banned and "2 matches or challenges" in banned
        await world.wait(seconds=1)
        assert "A moderator ended" in text(live) and "A moderator ended" in text(offer)
        assert "Bob" not in await leaders(world) and "Alice" in await leaders(world)
        for attempt in (
            challenge(world, bob, alice),
            world.slash(bob, "nim open"),
            world.click(bob, anyone, "Accept"),
            world.click(bob, board, "Rematch"),
        ):
            assert "You are banned" in await world.refusal(attempt)
        for attempt in (challenge(world, alice, bob), world.click(carol, board, "Rematch")):
            assert await world.refusal(attempt) == NOT_AVAILABLE
        assert not (await world.slash(bob, "ntt ai", difficulty="easy")).ephemeral
        assert "Banned in this server" in text(await admin(world, "report", player=bob))
        assert "already" in await world.refusal(admin(world, "ban", player=bob))

        await world.restart(seconds=1)
        assert "**Bob** may play" in text(await admin(world, "unban", player=bob))
        assert "Bob" in await leaders(world)
        assert "not banned" in await world.refusal(admin(world, "unban", player=bob))

        voided = text(await confirmed(world, "void", match=match_id(board)))
        assert "**Bob** against **Carol**, is void" in voided and "recomputed" in voided
        await world.wait(seconds=1)
        assert "A moderator voided the result" in text(board) and "Rating" not in text(board)
        assert "Bob" not in await leaders(world) and "0W 0D 1L" in await leaders(world)
        assert "**No result** against Bob" in text(await world.slash(carol, "ntt history"))
        assert "accuracy" in text(await world.click(carol, board, "Review"))
        assert "no result" in await world.refusal(admin(world, "void", match=match_id(board)))

        assert "**Alice** is off" in text(await admin(world, "remove", player=alice))
        assert "Alice" not in await leaders(world)
        assert "none of" in await world.refusal(admin(world, "remove", player=alice))


async def test_every_action_needs_manage_server(world):
    board = await world.won()
    for command in world.bot.tree.get_command("ntt-admin").commands:
        command.parent.default_permissions = None  # As a server may, on its Integrations page.
    await world.bot.tree.sync()
    attempts = [(name, {"player": world.alice}) for name in ("ban", "unban", "remove", "report")]
    for name, options in [*attempts, ("void", {"match": match_id(board)}), ("export", {})]:
        attempt = world.slash(world.bob, f"ntt-admin {name}", **options)
        assert "Manage Server" in await world.refusal(attempt)


async def test_a_ban_and_a_void_ask_first_and_check_the_permission_again(world):
    board, live = await world.won(), await world.start("nim")
    role = world.guild.create_role("Stewards", permissions=discord.Permissions(manage_guild=True))
    dave = world.add_member("Dave", roles=[role])
    questions = {
        "Ban": await world.slash(dave, "ntt-admin ban", player=world.bob),
        "Void": await world.slash(dave, "ntt-admin void", match=match_id(board)),
    }
    await (
        world.bot.get_guild(world.guild.id)
        .get_role(role.id)
        .edit(permissions=discord.Permissions())
    )
    for yes, question in questions.items():
        assert question.ephemeral and "**Bob**" in question.content
        red = [c["label"] for c in controls(question.components) if c["style"] == 4]
        assert red == [yes]
        assert "Manage Server" in await world.refusal(world.click(dave, question, yes))
    assert (await world.stored(board)).ratings and not (await world.stored(live)).outcome


async def test_a_banned_players_tournament_match_is_lost_on_its_board_too(world):
    card = await with_players(world, 2, game="nim", legs=1)
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    (board,) = await boards(world)
    banned = text(await confirmed(world, "ban", player=world.bob))
    assert "forfeit 1 tournament match" in banned and "nobody" not in banned
    for _ in ("the forfeit", "its board"):
        await world.wait(seconds=5)
    assert "wins: Bob resigned" in text(board)


async def test_the_bot_cannot_be_banned(world):
    attempt = admin(world, "ban", player=internals.bot_user(world.env))
    assert "choose a person" in await world.refusal(attempt)


async def test_void_suggests_matches_by_a_players_name(world):
    nancy = world.add_member("Nancy")
    hers, other = await world.won(nancy), await world.won()
    for typed, found in (("nanc", [hers]), ("", [other, hers]), ("NaN", [other, hers])):
        offers = await world.alice.autocomplete(world.channel, "ntt-admin void", "match", typed)
        assert [offer["value"] for offer in offers] == list(map(match_id, found))


async def test_only_a_finished_public_match_can_be_voided(world):
    live = await world.start()
    assert "not over" in await world.refusal(admin(world, "void", match=match_id(live)))
    puzzle = await world.play_out(await world.slash(world.alice, "nim puzzle"), level="hard")
    for number in (match_id(puzzle), 999):
        assert "no such match" in await world.refusal(admin(world, "void", match=number))


async def test_the_report_sets_accuracy_beside_the_others_with_the_sample_sizes(world):
    await admin(world, "settings", format="standard")
    dave = world.add_member("Dave")
    assert "0 rated results" in text(await admin(world, "report", player=world.bob))
    boards = [await world.won(world.bob, other) for other in (world.carol, dave, dave)]
    await world.won(world.carol, dave)
    await world.play(await world.start(first=world.bob, second=dave, rated=False), *SLIP)
    review = await world.click(world.bob, boards[0], "Review")
    assert field(review, "Odd").endswith("(2 of 3)") and field(review, "Even").endswith("(0 of 1)")

    report = await admin(world, "report", player=world.bob)
    assert field(report, "Numerical Tic-Tac-Toe").splitlines() == [
        "Bob: accuracy **67%** (6 of 9, in 3 matches)",
        "Other players: accuracy **50%** (2 of 4, in 1 match)",
    ]
    assert field(report, "Most frequent opponents") == "Dave: 2W 0D 0L\nCarol: 1W 0D 0L"


async def test_the_export_has_the_finished_matches_but_no_puzzle(world):
    assert [file.filename for file in (await admin(world, "export")).attachments] == [
        "standings.csv"
    ]
    board = await world.won()
    await world.play_out(await world.slash(world.bob, "nim puzzle"), level="hard")
    matches, standings = (await admin(world, "export")).attachments
    (line,) = map(json.loads, (await matches.read()).splitlines())
    assert (line["id"], line["moves"], line["result"]) == (match_id(board), list(SLIP), "first")
    assert (matches.filename, line["first"]["name"]) == ("matches.jsonl", "Alice")
    assert b"ntt,ratings,1,1,Alice," in await standings.read()
    channel = world.restricted_channel(attach_files=False)
    assert "may not attach" in await world.refusal(admin(world, "export", channel=channel))


async def test_a_blocked_persons_challenges_do_not_arrive(database_url, solvers):
    async with open_world(database_url, solvers) as world:
        alice, bob = world.alice, world.bob
        board = await world.won(bob, alice)
        waiting = await challenge(world, bob, alice)
        for _ in range(2):
            blocked = await world.slash(alice, "preferences block", player=bob)
            assert blocked.ephemeral and "**Bob** can no longer" in text(blocked)
        await world.wait(seconds=1)
        assert "declined" in text(waiting)
        assert f"<@{bob.id}>" in text(await world.slash(alice, "preferences show"))

        anyone, pings = await world.slash(alice, "nim open"), world.pings()
        for attempt in (
            challenge(world, bob, alice),
            world.click(bob, board, "Rematch"),
            world.click(bob, anyone, "Accept"),
        ):
            assert await world.refusal(attempt) == NOT_AVAILABLE
        assert world.pings() == pings and "Accept" in labels(anyone)
        assert "to move" in text(await world.start(first=alice, second=bob))

        await world.slash(alice, "preferences unblock", player=bob)
        assert not (await challenge(world, bob, alice, "tactix")).ephemeral
        for command, player, words in (("unblock", bob, "not blocked"), ("block", alice, "self")):
            attempt = world.slash(alice, f"preferences {command}", player=player)
            assert words in await world.refusal(attempt)


async def test_one_person_gets_three_unaccepted_challenges_an_hour(world):
    alice, bob = world.alice, world.bob

    async def pester():
        for _ in range(3):
            await world.click(alice, await challenge(world, alice, bob), "Withdraw")
        assert "last 3 challenges" in await world.refusal(challenge(world, alice, bob, "nim"))

    await pester()
    assert world.pings() == [bob.id]
    await world.wait(minutes=61)
    await pester()
    await world.start(first=bob, second=alice)
    await pester()


@pytest.mark.settings(limits={"open_challenges": 4})
async def test_challenging_and_withdrawing_pings_five_people_and_then_stops(world):
    crowd = [world.add_member(f"Member{letter}") for letter in "ABCDEFGHI"]
    for member in crowd[:8]:
        await world.click(world.alice, await challenge(world, world.alice, member), "Withdraw")
    assert world.pings() == [member.id for member in crowd[:5]]
    assert "8 challenges in an hour" in await world.refusal(challenge(world, world.alice, crowd[8]))
    await world.wait(minutes=61)
    await challenge(world, world.alice, crowd[8])
    assert world.pings()[5:] == [crowd[8].id]


async def test_the_settings_say_where_channels_are_restricted(world):
    assert "Integrations" in text(await admin(world, "settings"))
