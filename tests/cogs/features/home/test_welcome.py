import discord
import pytest

from bot.features.servers.service import GuildService
from tests.simulated import internals
from tests.simulated.learner import pass_lesson
from tests.simulated.messages import enabled, labels, moves, picture, text


async def add_the_bot(world, guild):
    """SimCord announces each new server as one that the bot was in already."""
    await world.env.settle()
    world.bot.dispatch("guild_join", world.bot.get_guild(guild.id))
    await world.wait(seconds=5)


async def test_taps_alone_lead_from_joining_to_a_match_a_puzzle_a_lesson_and_a_tournament(world):
    await world.populate(world.env)
    await add_the_bot(world, world.guild)
    alice, click = world.alice, world.click
    (welcome,) = world.history()
    assert await picture(welcome) and not world.pings()

    board = await click(alice, welcome, "Play now")
    assert "adds up to 15 to win" in text(board)
    await click(alice, board, next(cell for cell in ("b1", "a2") if cell in enabled(board)))
    await click(alice, board, next(label for label in enabled(board) if label.isdigit()))
    assert moves(board)
    await world.play_out(board, level="hard")

    door = await click(alice, board, "More to play")
    assert door.ephemeral and "Today's puzzle" in door.content
    puzzle = await world.play_out(await click(alice, door, "Puzzle"), level="hard")
    assert (await world.stored(puzzle)).won_by_host

    lesson = await click(alice, door, "Learn")
    await pass_lesson(world, lesson)
    assert "passed" in text(lesson).lower()

    poster = await click(alice, welcome, "Weekly tournament")
    assert "You have joined" in text(await click(world.bob, poster, "Join"))
    assert "Today's puzzle" not in text(await click(alice, puzzle, "More to play"))


async def test_a_server_is_welcomed_once_unless_a_manager_asks(world):
    known = world.channel
    await world.populate(world.env)
    await add_the_bot(world, world.guild)
    await world.restart(hours=1)
    await add_the_bot(world, world.guild)
    (welcome,) = world.history()
    assert not known.history()

    for label in ("Daily puzzles here", "Weekly tournament"):
        assert "Manage" in await world.refusal(world.click(world.bob, welcome, label))
    done = await world.click(world.alice, welcome, "Daily puzzles here")
    settings = await world.services[GuildService].settings(world.guild.id)
    assert settings.puzzle_channel_id == world.channel.id
    page = await world.click(world.alice, done, "Settings")
    again = await world.click(world.alice, page, "Post the welcome here")
    assert not again.ephemeral and labels(again) == labels(welcome)


@pytest.mark.parametrize(("system", "wanted"), [("shut", "first"), ("second", "second")])
async def test_the_welcome_goes_to_the_system_channel_or_the_first_that_allows_it(
    world, system, wanted
):
    guild = world.env.create_guild()
    shut = {internals.bot_user(world.env): discord.PermissionOverwrite(send_messages=False)}
    channels = {
        name: guild.create_text_channel(name, overwrites=shut if name == "shut" else {})
        for name in ("shut", "first", "second")
    }
    world.env.backend.edit_guild(guild.id, {"system_channel_id": channels[system].id})
    await add_the_bot(world, guild)
    assert [name for name, channel in channels.items() if channel.history()] == [wanted]
