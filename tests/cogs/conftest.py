import asyncio

import pytest

from tests.simulated import open_world
from tests.simulated.shortcuts import shortcuts


@pytest.fixture
def database_url(migrated_url):
    return migrated_url


@pytest.fixture
def world_url(migrated_sqlite):
    """Override it with ``database_url`` to run on both databases."""
    return migrated_sqlite


@pytest.fixture
async def world(request, world_url, solvers, no_logged_errors):
    """Mark a test with ``settings(limits={...})`` to change the bot's settings."""
    marker = request.node.get_closest_marker("settings")
    opened, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    async def host():  # SimCord must be left in the task that entered it, and a fixture has two.
        async with open_world(world_url, solvers, **(marker.kwargs if marker else {})) as world:
            opened.set_result(world)
            await finished.wait()

    with shortcuts():
        hosting = asyncio.create_task(host())
        await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
        yield opened.result() if opened.done() else hosting.result()
        finished.set()
        await hosting
