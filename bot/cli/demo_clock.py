"""Makes the simulator's clock, which stands still by itself, follow real time."""

import asyncio
import time
from typing import Any

from simcord import Env

_TICK = 1.0
_LONGEST_STEP = 60.0
"""After the machine has slept, taps are served between the steps that catch up."""


def lag(env: Env) -> float:
    """Seconds."""
    return max(0.0, time.time() - env.now().timestamp())


async def follow_real_time(env: Env, preview: Any) -> None:
    """Until the page's session ends."""
    # The simulator fails a tap that arrives while time moves, and offers no way to queue it.
    turn, act = asyncio.Lock(), preview._action

    async def act_in_turn(*arguments: Any) -> Any:
        async with turn:
            return await act(*arguments)

    preview._action = act_in_turn
    closed = asyncio.ensure_future(preview.wait_closed())
    try:
        while not (await asyncio.wait([closed], timeout=_TICK))[0]:
            async with turn:
                events = len(env.backend.transcript)
                await env.advance_time(min(lag(env), _LONGEST_STEP))
                # Only when the bot did something, because a refresh voids a tap that is on its way.
                if len(env.backend.transcript) > events and not closed.done():
                    await preview.refresh()
    finally:
        closed.cancel()
