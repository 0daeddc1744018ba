"""Makes the simulator, which is a workbench for developers, a place to play."""

import asyncio
import time
from importlib.resources import files
from typing import Any

from simcord import Env

_TICK = 1.0
_LONGEST_STEP = 60.0
"""After the machine has slept, taps are served between the steps that catch up."""
_ADDED = {"/preview.css": "demo_page.css", "/app.js": "demo_page.js"}


def lag(env: Env) -> float:
    """Seconds."""
    return max(0.0, time.time() - env.now().timestamp())


async def follow_real_time(env: Env, preview: Any) -> None:
    """Until the page's session ends. By itself, the simulator's clock stands still."""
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


def adapt(preview: Any) -> None:
    """Before the page is served. The simulator offers no way to add to its files."""
    serve = preview._server._static
    added = {path: files("bot.cli").joinpath(n).read_text("utf-8") for path, n in _ADDED.items()}

    async def serve_with_ours(request: Any) -> Any:
        response = await serve(request)
        if request.path in added:
            response.text += added[request.path]
        return response

    preview._server._static = serve_with_ours
