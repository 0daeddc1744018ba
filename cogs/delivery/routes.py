"""Which action answers the controls of each verb."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.kit.controls import Control, Verb

Action = Callable[[App, Reply, Control], Awaitable[None]]


class Route(NamedTuple):
    action: Action
    private: bool | None


ROUTES: dict[Verb, Route] = {}


def on_tap(verb: Verb, private: bool | None = None) -> Callable[[Action], Action]:
    """``private`` is for the new message that it posts; ``None`` if it may edit the tapped one."""

    def register(action: Action) -> Action:
        assert verb not in ROUTES, verb
        ROUTES[verb] = Route(action, private)
        return action

    return register
