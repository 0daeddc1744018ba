import json

from bot.features.people import store as preferences
from bot.features.people.preferences import Preferences, Turns
from bot.features.people.service import PreferenceService
from tests.simulated import text


async def test_a_choice_is_private_and_holds_everywhere_and_after_a_restart(world):
    shown = await world.slash(world.bob, "preferences show")
    assert shown.ephemeral and "a ping in the match's channel" in text(shown)
    assert "no notice" in text(await world.slash(world.bob, "preferences set", turns="off"))
    await world.restart(seconds=1)
    assert "no notice" in text((await world.bob.user.slash("preferences show")).response)
    assert "no notice" in text(await world.slash(world.bob, "preferences set"))
    assert "channel" in text(await world.slash(world.alice, "preferences show"))


async def test_preferences_are_exported_and_erased(world):
    await world.slash(world.bob, "preferences set", turns="dm")
    page = await world.slash(world.bob, "ntt privacy")
    export = await world.click(world.bob, page, "Export")
    (chosen,) = json.loads(await export.attachments[0].read())["preferences"]
    assert chosen["turns"] == "dm" and "preferences" in text(page)
    await world.click(world.bob, page, "Erase", "Erase everything")
    assert await world.services[PreferenceService].of(world.bob.id) == Preferences()


async def test_taps_share_one_query_and_a_change_by_another_process_arrives_soon(world):
    service, bob = world.services[PreferenceService], world.bob.id
    await world.slash(world.bob, "ntt help")
    await world.services.database.write(lambda s: preferences.save(s, bob, {"turns": Turns.OFF}))
    assert (await service.of(bob)).turns is Turns.CHANNEL
    world.clock.advance(seconds=61)
    assert (await service.of(bob)).turns is Turns.OFF
