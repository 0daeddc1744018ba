"""The released slash commands and posted controls, on today's process."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from math import inf

import pytest
import pytest_asyncio

from tests.clock import clock_set_to
from tests.loopback import Discord
from tests.process.room import PATIENCE, HurriedBot, complaints
from tests.promises import FOLDER, RELEASES, recorded
from tests.promises.replay import Replay

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def upgraded(request, tmp_path_factory):
    """Today's bot, started on the release's database."""
    release = request.param
    script = (FOLDER / release / "database.sql").read_text(encoding="utf-8")
    async with Discord(answer_within=PATIENCE) as discord:
        bot = HurriedBot(discord, tmp_path_factory.mktemp("bot"))
        replay = Replay(discord, recorded(release, "buttons"), script, bot.database)
        bot.environment |= clock_set_to(replay.stopped_at + timedelta(hours=1))
        async with bot:
            yield release, replay, bot
            assert discord.violations == [] and not complaints(bot.log), bot.log


def broken(old, new, path=""):
    """Each way in which a command or an option takes less than it did."""
    path = f"{path} {old['name']}".strip()
    if new is None:
        yield f"{path} is gone"
        return
    for key in ("type", "default_member_permissions"):
        if old.get(key) != new.get(key):
            yield f"{path} has another {key}"
    for key in ("contexts", "integration_types", "channel_types", "choices"):
        was, now = (_listed(node, key) for node in (old, new))
        if now and not (was and was <= now):  # An empty list allows everything.
            yield f"{path} has fewer {key}"
    for bound in ("value", "length"):
        least, most = f"min_{bound}", f"max_{bound}"
        if new.get(least, -inf) > old.get(least, -inf) or new.get(most, inf) < old.get(most, inf):
            yield f"{path} has a narrower range"
    if new.get("required") and not old.get("required"):
        yield f"{path} is now required"
    options = {option["name"]: option for option in new.get("options", ())}
    for option in old.get("options", ()):
        yield from broken(option, options.pop(option["name"], None), path)
    yield from (f"{path} now requires {name}" for name, o in options.items() if o.get("required"))


def _listed(node, key):
    if key == "contexts" and node.get("default_member_permissions"):
        return {0} & set(node[key]) or set(node[key])  # Listed in DMs once, but refused there.
    return {item["value"] if key == "choices" else item for item in node.get(key) or ()}


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"name": "other"}, "is gone"),
        ({"type": 3}, "has another type"),
        ({"choices": [{"value": 3}]}, "has fewer choices"),
        ({"max_value": 8}, "has a narrower range"),
        ({"required": True}, "is now required"),
    ],
)
async def test_the_comparison_notices_a_broken_promise(change, complaint):
    option = {"name": "size", "type": 4, "max_value": 9}
    old, new = ({"name": "ai", "options": [o]} for o in (option, option | change))
    assert list(broken(old, new)) == [f"ai size {complaint}"]


@pytest.mark.parametrize("upgraded", RELEASES, indirect=True)
async def test_every_command_still_takes_all_that_it_took(upgraded):
    release, replay, _ = upgraded
    synced = replay.discord.commands
    released = recorded(release, "commands")
    assert [fault for old in released for fault in broken(old, synced.get(old["name"]))] == []


# One test, because a tap may build on an earlier one, and a parallel run would part them.
@pytest.mark.parametrize("upgraded", RELEASES, indirect=True)
async def test_every_posted_control_does_what_it_did(upgraded):
    release, replay, bot = upgraded
    for name, tap in recorded(release, "buttons")["taps"].items():
        outcome = await replay.tap(tap)
        await bot.until_served()
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE / 3):
                while await outcome() != tap["outcome"]:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
        assert await outcome() == tap["outcome"], name
