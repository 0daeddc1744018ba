"""Choosing from a message's menus."""

from tests.loopback.limits import controls
from tests.simulated.world import answer


def menus(message):
    return [control for control in controls(message.components) if "placeholder" in control]


async def choose(member, message, value, place=-1):
    """From the last menu, unless another ``place`` is given."""
    custom_id = menus(message)[place]["custom_id"]
    return answer(await member.select(message, [value], custom_id=custom_id))
