"""Every use of the internals of SimCord and of what it runs on, which may change with a version."""

import asyncio
from contextlib import contextmanager
from copy import deepcopy
from functools import partialmethod
from itertools import cycle
from types import SimpleNamespace
from unittest.mock import patch

import simcord
from simcord import actors, components, gateway, results
from simcord.http import router

_IDLE = 0.002


def settle_quickly():
    """SimCord polls every 50 ms to see whether the bot is done."""
    if not isinstance(vars(simcord.Env)["_settle_internal"], partialmethod):
        simcord.Env._settle_internal = partialmethod(simcord.Env._settle_internal, idle=_IDLE)


@contextmanager
def polling_less():
    """SimCord turns the loop many times for a tap, and each turn is a system call. A loop that has
    work in hand now looks at its sockets on every tenth."""
    selector, turns = asyncio.get_running_loop()._selector, cycle(range(10))
    select = selector.select

    def select_seldom(timeout):
        return [] if timeout == 0 and next(turns) else select(timeout)

    with patch.object(selector, "select", select_seldom):
        yield


def _copied(value):
    kind = type(value)
    if kind is dict:
        return {key: _copied(part) for key, part in value.items()}
    if kind is list:
        return [_copied(part) for part in value]
    return value if value is None or kind in (str, int, bool) else deepcopy(value)


@contextmanager
def copying_quickly():
    """SimCord copies each body several times, and JSON needs none of ``deepcopy``'s bookkeeping."""
    module = SimpleNamespace(deepcopy=_copied)
    with (
        patch.object(router, "copy", module),
        patch.object(gateway, "copy", module),
        patch.object(components, "deepcopy", _copied),
        patch.object(results, "deepcopy", _copied),
    ):
        yield


def copy_of(command):
    """With its subcommands, so that a test may change it."""
    has_parts = hasattr(command, "_copy_with")  # An entry in a menu has none.
    return command._copy_with(parent=None, binding=None) if has_parts else command


def live(env, message):
    """A view of a message that follows its later edits."""
    channel_id = getattr(message, "channel_id", None) or message.channel.id
    return results.ResponseMessage(env, env.backend.get_message(channel_id, message.id))


def unanswered(env):
    return [record for record in env.backend.interactions.values() if not record.responded]


def delete_message(env, message):
    env.backend.delete_message(message.channel_id, message.id)


def delete_channel(env, channel):
    env.backend.delete_channel(channel.id)


async def tap_any_id(actor, message, custom_id):
    """Taps a control that the message need not hold: an outdated one, or a forged one."""
    stored = actor._env.backend.get_message(message.channel_id, message.id)
    data = {"custom_id": custom_id, "component_type": 2}
    return await actors._component_interaction(actor, stored, data)


def remove_bot(env, guild):
    env.backend.remove_guild(guild.id)


def bot_user(env):
    return simcord.UserHandle(env, env.backend.bot_user)


def capture_with(preview, browser):
    """SimCord would look for Playwright's own build of Chromium."""
    preview._capture_manager._browser = browser


def forget_unanswered(env):
    """For a test that has made Discord lose an answer."""
    for record in unanswered(env):
        del env.backend.interactions[record.id]


def command_ids(env):
    return [int(command["id"]) for command in env.backend.commands[None].values()]


def end_faults(env):
    """Those injected with ``times=None``. The interactions that they hit stay unanswered."""
    env.backend.faults.clear()
    forget_unanswered(env)
