"""Failures and delays injected into HTTP requests, drawn from a seed."""

from collections import Counter
from dataclasses import dataclass
from random import Random

MESSAGE_ROUTES = frozenset({"callback", "followup", "token_edit", "channel_send", "channel_edit"})
"""``rest.ROUTES`` names the others."""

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
    after: bool = False
    """Whether the request takes effect before the delay and the error."""
    delay: float = 0
    cut: bool = False
    """Whether the connection is cut in place of an answer."""
    retry_after: float = 0.05
    everywhere: bool = False
    """Whether a 429 is of the global limit."""

    def answer(self):
        """The body and the headers."""
        if self.status != 429:
            return {
                "message": "Injected",
                "code": self.code or _USUAL_CODES.get(self.status, 0),
            }, {}
        body = {"message": "Slow down", "retry_after": self.retry_after, "global": self.everywhere}
        # Without Via, discord.py takes a 429 for a ban by Cloudflare and does not retry.
        return body, {"Via": "1.1 loopback", "Retry-After": "1", "X-RateLimit-Scope": "user"}


class Faults:
    def __init__(self, seed):
        self.injected = Counter()
        """How often each status was given."""
        self._rng = Random(seed)
        self._faults = []

    def add(self, status, code=None, **how):
        """Takes the fields of ``Fault``. The first fault to hit a request is the only one."""
        fault = Fault(status, code, **how)
        self._faults.append(fault)
        return fault

    def clear(self):
        self._faults.clear()

    def draw(self, route):
        for fault in self._faults:
            if route in fault.routes and fault.times != 0 and self._rng.random() < fault.chance:
                fault.times = fault.times and fault.times - 1
                self.injected[fault.status] += 1
                return fault
        return None
