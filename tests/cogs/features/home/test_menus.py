from bot.features.servers.service import GuildService
from bot.features.servers.zone_names import COMMON
from cogs.features.servers.options import all_options
from tests.simulated.menus import choose
from tests.simulated.messages import text


async def test_every_setting_is_changed_by_menus(world):
    alice, role = world.alice, world.guild.create_role("Puzzlers")
    world.users_text += COMMON
    page = await choose(alice, await world.slash(alice, "play"), "settings")
    for name, option in all_options().items():
        assert option.label
        await choose(alice, page, name, place=0)
    chosen = {
        "clock": "1 hour",
        "reminders": "False",
        "format": "standard",
        "timezone": "Asia/Tokyo",
        "puzzle_hour": "7",
        "puzzle_channel": world.channel,
        "puzzle_role": role,
    }
    for name, value in chosen.items():
        await choose(alice, page, name, place=0)
        await choose(alice, page, value, place=1)
    now = await world.services[GuildService].settings(world.guild.id)
    assert (now.clock, now.reminders, now.fair) == ("1 hour", False, False)
    assert (now.puzzle_channel_id, now.puzzle_role_id) == (world.channel.id, role.id)
    assert now.puzzle_hour == 7
    assert "Asia/Tokyo" in text(page) and "Format: **standard**" in text(page)

    await choose(alice, page, "format", place=0)
    await choose(alice, page, "auto", place=1)
    assert "Format: **auto**" in text(page)


async def test_preferences_are_changed_by_menus(world):
    page = await choose(world.bob, await world.slash(world.bob, "play"), "preferences")
    await choose(world.bob, page, "off", place=0)
    await choose(world.bob, page, "prose", place=1)
    assert not page.embeds and "**no notice**" in page.content
    await choose(world.bob, page, "Deutsch", place=2)
    assert "Sprache: **Deutsch**" in page.content
