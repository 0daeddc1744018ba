"""Failures and delays injected into HTTP requests, drawn from a seed."""

import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

MESSAGE_ROUTES = frozenset({"callback", "followup", "token_edit", "channel_send", "channel_edit"})
"""``rest.ROUTES`` names the others."""
OWN_ROUTES = frozenset(
    {"channel_send", "channel_edit", "channel_delete", "open_dm", "role_add", "role_remove"}
    | {"thread_create", "thread_create_alone", "thread_edit"}
)
"""All that the bot changes by itself, with no interaction's token."""

_USUAL_CODES = {403: 50013, 404: 10008}


@dataclass(eq=False)
class Fault:
    status: int | None
    """``None`` only delays the request."""
    code: int | None = None
    routes: frozenset = MESSAGE_ROUTES
    chance: float = 1
    times: int | None = None
    """How many more requests it may hit; ``None`` for no end."""
    seconds: float | None = None
    """How long it lasts from the first request that it hits; ``None`` for no end."""
    channel: object = None
    """If given, it hits only requests to that channel, and answers to interactions in it."""
    after: bool = False
    """Whether the request takes effect before the delay and the error."""
    delay: float = 0
    cut: bool = False
    """Whether the connection is cut in place of an answer."""
    retry_after: float = 0.05
    everywhere: bool = False
    """Whether a 429 is of the global limit."""
    message: str = "Injected"
    hits: list = field(default_factory=list)
    """When it hit a request, by ``time.monotonic``."""

    @property
    def over(self):
        timed = self.hits and self.seconds is not None
        return self.times == 0 or bool(timed and time.monotonic() - self.hits[0] >= self.seconds)

    def covers(self, route, path):
        here = self.channel is None or path.get("channel") == str(self.channel.id)
        return route in self.routes and here and not self.over

    def answer(self):
        """The body and the headers."""
        if self.status != 429:
            return {
                "message": self.message,
                "code": self.code or _USUAL_CODES.get(self.status, 0),
            }, {}
        body = {"message": "Slow down", "retry_after": self.retry_after, "global": self.everywhere}
        # Without Via, discord.py takes a 429 for a ban by Cloudflare and does not retry.
        return body, {"Via": "1.1 loopback", "Retry-After": "1", "X-RateLimit-Scope": "user"}


class Faults:
    def __init__(self, seed):
        self.injected = Counter()
        """How often each status was given."""
        self.refused = []
        """The route, the path and the body of each request that was given a 403 or a 404."""
        self._rng = Random(seed)
        self._faults = []

    def add(self, status, code=None, **how):
        """Takes the fields of ``Fault``. The first fault to hit a request is the only one."""
        fault = Fault(status, code, **how)
        self._faults.append(fault)
        return fault

    @contextmanager
    def during(self, status, code=None, **how):
        """As ``add``, until the block is left."""
        fault = self.add(status, code, **how)
        try:
            yield fault
        finally:
            fault.times = 0

    def clear(self):
        self._faults.clear()

    def draw(self, route, path=None, body=None):
        for fault in self._faults:
            if fault.covers(route, path or {}) and self._rng.random() < fault.chance:
                fault.times = fault.times and fault.times - 1
                fault.hits.append(time.monotonic())
                self.injected[fault.status] += 1
                if fault.status in _USUAL_CODES:
                    self.refused.append((route, path, body))
                return fault
        return None
