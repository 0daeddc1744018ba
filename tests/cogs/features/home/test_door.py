import discord

from tests.simulated.menus import choose, menus
from tests.simulated.messages import enabled, labels, match_id, picture, text
from tests.simulated.world import answer


def pages(door):
    return [entry["value"] for entry in menus(door)[-1]["options"]]


async def test_the_door_remembers_the_game_and_shows_only_what_can_work(world):
    door = await world.slash(world.bob, "play")
    assert door.ephemeral and door.embeds[0].title == "Numerical Tic-Tac-Toe"
    assert await picture(door)
    ways = ["Play now", "Find opponent", "Puzzle", "Learn", "Watch"]
    assert labels(door) == [*ways, "TacTix", "Nim", None, None]
    assert pages(door) == ["standing", "leaderboards", "preferences"]
    await world.click(world.bob, door, "Nim")
    assert door.embeds[0].title == "Nim"
    for name in ("standing", "leaderboards"):
        page = await choose(world.bob, door, name)
        assert page.ephemeral and "Nim" in text(page)

    await world.restart()
    direct = answer(await world.bob.user.slash("play"))
    assert direct.embeds[0].title == "Nim"
    ways = ["Play now", "Puzzle", "Learn"]
    assert labels(direct) == [*ways, "Numerical Tic-Tac-Toe", "TacTix", None]
    assert pages(direct) == ["standing", "preferences"]
    board = answer(await world.bob.user.click(direct, label="Play now"))
    assert (await world.stored(board)).game == "nim"


async def test_what_waits_comes_first(world):
    alice, bob = world.alice, world.bob
    own = await world.slash(alice, "play")
    await choose(alice, await choose(alice, own, "tournament"), "swiss")
    turn = await world.start("nim", first=bob, second=alice)
    await world.start("tactix", first=bob, second=world.carol)
    await world.start("ntt", first=alice, second=bob)
    challenge = await choose(alice, own, bob, place=0)
    assert world.pings()[-1] == bob.id

    door = await world.slash(bob, "play")
    first, second, rest, tournament, puzzle = door.content.splitlines()
    assert first == "Your turn against **Alice** in Nim."
    assert second == "**Alice** challenges you to Numerical Tic-Tac-Toe."
    assert rest == "1 more match waits for you."
    assert "tournament" in tournament and "puzzle" in puzzle
    assert match_id(await world.click(bob, door, "Your turn")) == 1
    assert "Accept" in enabled(await world.click(bob, door, "See challenge"))
    assert not challenge.ephemeral and not turn.ephemeral
    assert "Join" in enabled(await world.click(bob, door, "Tournament"))


async def test_two_people_find_each_other_and_a_third_watches(world):
    hidden = {world.carol: discord.PermissionOverwrite(view_channel=False)}
    private = world.guild.create_text_channel("private", overwrites=hidden)
    await world.slash(world.alice, "nim open", channel=private)
    watching = await world.slash(world.carol, "play")
    assert "Nobody is playing" in text(await world.click(world.carol, watching, "Watch"))

    door = await world.slash(world.alice, "play")
    assert "Play the computer" in enabled(await world.click(world.alice, door, "Find opponent"))
    await world.click(world.carol, watching, "Back", "Watch")
    assert "Open challenges" in text(watching) and "Nim" not in text(watching)

    await world.click(world.bob, await world.slash(world.bob, "play"), "Find opponent")
    await world.click(world.carol, watching, "Back", "Watch")
    assert "**Alice** vs **Bob**" in text(watching) and "Open challenges" not in text(watching)
    assert f"/channels/{world.guild.id}/{world.channel.id}/" in text(watching)


async def test_help_leads_on_to_its_own_game(world):
    page = await world.slash(world.bob, "tactix help")
    assert (await world.stored(await world.click(world.bob, page, "Play now"))).game == "tactix"
    assert (await world.click(world.bob, page, "More to play")).embeds[0].title == "TacTix"
