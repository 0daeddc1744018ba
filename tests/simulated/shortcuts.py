"""Spares each world the work that is the same in all of them."""

import json
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from cogs.wiring import all_commands
from tests.loopback.limits import command_problems
from tests.simulated import internals


class _LatestApp:
    """The commands are built once, and act on whichever bot was started last."""

    app = None

    def __getattr__(self, name):
        return getattr(self.app, name)

    def __getitem__(self, kind):
        return self.app[kind]


_latest = _LatestApp()
_built = cache(all_commands)


def _commands(app):
    _latest.app = app
    return [internals.copy_of(command) for command in _built(_latest)]


async def _in_english(tree):
    """The tests of the real process sync the translations, and hold them to Discord's limits."""
    return [command.to_dict(tree) for command in tree.get_commands()]


@cache
def _problems_of(commands):
    return command_problems(json.loads(commands))


@contextmanager
def shortcuts():
    with (
        patch("cogs.wiring.all_commands", _commands),
        patch("cogs.delivery.portal.command_sync.localised", _in_english),
        patch("tests.loopback.limits.command_problems", lambda c: _problems_of(json.dumps(c))),
        internals.polling_less(),
        internals.copying_quickly(),
    ):
        yield
