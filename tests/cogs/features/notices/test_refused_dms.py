"""Only a refusal that is the person's own doing closes their DMs."""

import pytest

from tests.cogs.features.notices.test_notices import alices_turn, direct, standing
from tests.simulated import text


@pytest.mark.parametrize(("code", "closed"), [(40003, False), (20026, False), (50278, True)])
async def test_a_refused_dm_goes_to_the_channel_and_the_next_depends_on_why(world, code, closed):
    await world.slash(world.alice, "preferences set", turns="dm")
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=code)
    await alices_turn(world)
    assert len(standing(world, world.alice)) == 1 and not direct(world, world.alice)
    assert ("was refused" in text(await world.slash(world.alice, "preferences show"))) is closed
    await world.wait(hours=22)
    (warning,) = (standing if closed else direct)(world, world.alice)
    assert "last warning" in warning.content
