"""When a slow request is acknowledged, on an event loop whose clock moves only when told to."""

import asyncio
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest

from bot.engine.executor import Executor, Lane
from bot.text import catalogues, msg
from cogs.delivery.background import Background
from cogs.delivery.boundary import Boundary
from cogs.kit.screen import Screen
from tests.process.test_boundary import NOW, mock_services

ANSWER = Screen(msg("Your move."))


class Tap:
    """``calls`` holds each request to Discord that has ended, after how many hundredths of a
    second, and with which words."""

    def __init__(self, boundary):
        self.boundary, self.hundredths, self.calls = boundary, 0, []
        self.upload_seconds = 0
        self.interaction = MagicMock(
            guild_id=None,
            created_at=NOW,
            locale=SimpleNamespace(value="en-GB"),
            response=MagicMock(defer=self._route("defer"), edit_message=self._route("answer")),
            edit_original_response=self._route("edit"),
            followup=MagicMock(send=self._route("follow up"), delete_message=self._route("delete")),
        )

    def _route(self, name):
        async def request(*_, content=None, **__):
            await asyncio.sleep(self.upload_seconds if name == "answer" else 0)
            self.calls.append((name, self.hundredths, content))
            return MagicMock()

        return request

    async def served_by(self, handler, seconds=5):
        loop = asyncio.get_running_loop()
        began = round(loop.time())
        # A hair fast, so that no deadline falls exactly on a reading.
        with patch.object(loop, "time", lambda: began + self.hundredths * 0.010_000_1):
            serving = asyncio.create_task(
                self.boundary.serve(self.interaction, handler, None, False)
            )
            for self.hundredths in range(100 * seconds):
                for _ in range(20):
                    await asyncio.sleep(0)
        assert serving.done()
        await serving
        return self.calls


@pytest.fixture
async def tap(solvers, no_logged_errors):
    await catalogues.load("en")
    services = mock_services(executor=Executor(solvers, 1, MagicMock()))
    tap = Tap(Boundary(services, Background(services.metrics)))
    tap.executor = services.executor
    yield tap
    services.executor.close()


def answering_after(seconds):
    async def handler(reply):
        await asyncio.sleep(seconds)
        await reply.update(ANSWER)

    return handler


def working(tap, seconds, after=0):
    async def handler(reply):
        await asyncio.sleep(after)
        await tap.executor.run_steps(Lane.LONG, lambda: asyncio.sleep(seconds), "a search")
        await reply.update(ANSWER)

    return handler


async def test_an_answer_within_1_2_seconds_is_the_only_request(tap):
    assert await tap.served_by(answering_after(1.19)) == [("answer", 119, "Your move.")]


async def test_a_slower_one_is_acknowledged_at_1_2_seconds(tap):
    calls = await tap.served_by(answering_after(4))
    assert calls == [("defer", 120, None), ("edit", 400, "Your move.")]


async def test_an_upload_that_ends_within_1_8_seconds_is_left_alone(tap):
    tap.upload_seconds = 0.79
    assert await tap.served_by(answering_after(1)) == [("answer", 179, "Your move.")]


@pytest.mark.parametrize("begun", [0, 1])
async def test_a_slower_upload_gives_way_at_1_8_seconds_from_the_tap(tap, begun):
    tap.upload_seconds = 3
    calls = await tap.served_by(answering_after(begun))
    assert calls == [("defer", 180, None), ("edit", 180, "Your move.")]


async def test_heavy_work_that_ends_within_1_5_seconds_shows_no_stand_in(tap):
    calls = await tap.served_by(working(tap, 1.49))
    assert calls == [("defer", 120, None), ("edit", 149, "Your move.")]


@pytest.mark.parametrize("begun", [0, 1])
async def test_longer_work_says_so_1_5_seconds_after_it_began_and_until_it_is_answered(tap, begun):
    assert await tap.served_by(working(tap, 3, after=begun)) == [
        ("defer", 120, None),
        ("follow up", 100 * begun + 150, "Working on it…"),
        ("edit", 100 * begun + 300, "Your move."),
        ("delete", 100 * begun + 300, None),
    ]
