"""What a server's managers control: the theme, the settings, and stuck matches."""

import discord
import pytest

from bot.features.servers.service import GuildService
from bot.render.theme import DEFAULT_THEME, PRESETS
from tests.simulated import field, internals, labels, match_id, picture, text


def colours(image):
    return {int.from_bytes(bytes(rgb)) for _, rgb in image.convert("RGB").getcolors(2**16)}


async def test_a_preset_applies_at_once_and_answers_with_a_sample(world):
    board = await world.start()
    for name, move in [("light", "a1=1"), ("high-contrast", "b1=2")]:
        sample = await world.slash(world.alice, "theme preset", name=name)
        await world.play(board, move)
        for message in (sample, board):
            assert message.embeds[0].colour.value == PRESETS[name].accent
            assert PRESETS[name].board in colours(await picture(message))


async def test_custom_colours_survive_a_restart_and_stay_in_their_server(world):
    await world.slash(world.alice, "theme set", accent="0xF80", board="Midnight Blue")
    await world.restart()
    shown = await world.slash(world.alice, "theme show")
    assert shown.embeds[0].colour.value == 0xFF8800 and "#191970` board" in text(shown).lower()
    private = (await world.alice.user.slash("ntt ai", difficulty="easy")).response
    assert private.embeds[0].colour.value == DEFAULT_THEME.accent
    assert (await world.slash(world.alice, "theme reset")).embeds[
        0
    ].colour.value == DEFAULT_THEME.accent


@pytest.mark.parametrize(
    ("colours", "says"),
    [
        ({"first": "red", "second": "#fe0000"}, "too alike"),
        ({"accent": "navy", "board": "blurple-ish"}, "board"),
        ({}, "at least one"),
    ],
)
async def test_bad_colours_are_refused_and_change_nothing(world, colours, says):
    assert says in await world.refusal(world.slash(world.alice, "theme set", **colours))
    assert (await world.services[GuildService].settings(world.guild.id)).theme == DEFAULT_THEME


async def test_managing_needs_manage_server(world):
    assert not [
        c
        for c in world.bob.available_commands(world.channel)
        if c.startswith(("theme", "ntt-admin"))
    ]
    everyone = {world.guild.default_role: True}  # Even where a server opens the commands to all.
    for command_id in internals.command_ids(world.env):
        world.guild.set_command_permissions(command_id, everyone)
    board = await world.start()
    for name, options in [
        ("theme preset", {"name": "light"}),
        ("theme set", {"accent": "red"}),
        ("theme reset", {}),
        ("ntt-admin settings", {"reminders": False}),
        ("ntt-admin end", {"match": match_id(board)}),
        ("ntt-admin season", {}),
    ]:
        assert "Manage Server" in await world.refusal(world.slash(world.bob, name, **options))


async def test_settings_set_the_default_clock_and_text_boards(world):
    shown = text(await world.slash(world.alice, "ntt-admin settings"))
    assert "**1 day a move**" in shown and "25 matches under way" in shown
    board = await world.start()
    await world.slash(world.alice, "ntt-admin settings", clock="5 minutes", boards="text")
    await world.play(board, "b2=5")
    assert not board.attachments and "```" in board.embeds[0].description
    assert "5 minutes a move" in field(await world.slash(world.bob, "nim open"), "Terms")


async def test_a_moderator_ends_a_match_whose_player_has_left(world):
    board = await world.start(first=world.bob, second=world.carol)
    await world.play(board, "a1=1", "b1=2")
    world.guild.remove_member(world.bob)
    (offered,) = await world.alice.autocomplete(world.channel, "ntt-admin end", "match", "bob")
    await world.slash(world.alice, "ntt-admin end", match=offered["value"])
    assert "A moderator ended the match" in text(board) and labels(board) == [
        "Rematch",
        "Fair rematch",
        "Review",
        "More to play",
    ]
    assert "Nobody is listed" in text(await world.slash(world.alice, "ntt leaderboard"))
    attempt = world.slash(world.alice, "ntt-admin end", match=offered["value"])
    assert "nothing to end" in await world.refusal(attempt)


async def test_nothing_of_one_server_can_be_read_or_changed_from_another(world):
    finished = await world.play_out(await world.start(), level="hard")
    board = await world.start()
    before = await world.stored(board)
    other = world.env.create_guild("Elsewhere")
    channel = other.create_text_channel("games")
    role = other.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    alice = other.add_member(world.alice.user, roles=[role])
    await world.env.settle()

    def there(name, **options):
        return world.slash(alice, name, channel=channel, **options)

    live = {"match": match_id(board)}
    for name, options in [
        ("ntt board", live),
        ("ntt move", live | {"cell": "a1", "number": 1}),
        ("ntt resign", live),
        ("ntt-admin end", live),
        ("ntt review", {"match": match_id(finished)}),
    ]:
        assert "no such match" in await world.refusal(there(name, **options))
    assert "no match under way" in await world.refusal(there("ntt board"))
    assert "Nobody is listed" in text(await there("ntt leaderboard"))
    assert "no results" in text(await there("ntt stats"))
    assert "No finished match" in text(await there("ntt history"))
    assert await alice.autocomplete(channel, "ntt-admin end", "match", "") == []
    assert await world.stored(board) == before


async def test_direct_matches_are_hidden_from_other_people(world):
    board = (await world.alice.user.slash("ntt ai", difficulty="easy")).response
    for name, options in [
        ("ntt board", {"match": match_id(board)}),
        ("ntt stats", {"player": world.alice.user}),
    ]:
        assert not (await world.bob.user.slash(name, **options)).response.embeds


async def test_the_managers_commands_are_not_offered_in_direct_messages(world):
    tree = world.bot.tree
    for name in ("theme", "ntt-admin"):
        assert tree.get_command(name).to_dict(tree)["contexts"] == [0]
