"""Rate limits for the loopback server. But for the global one, Discord does not publish them."""

import re
import time
from collections import Counter

from aiohttp import web

from tests.loopback.line import Line

_LIMITS = {"global": (50, 1), "messages": (5, 5), "threads": (50, 300)}
"""Requests in so many seconds. Posts and edits share a channel's five."""


class LimitedLine(Line):
    def __init__(self, speed: float) -> None:
        super().__init__()
        self.refused = Counter[str]()
        self._speed = speed
        self._windows: dict[tuple[str, str], tuple[float, int]] = {}

    @web.middleware
    async def carry(self, request, handler):
        found = re.search(r"/channels/(\d+)/(messages|threads)", request.path)
        if not found:
            return await handler(request)
        for kind, key in (("global", ""), (found[2], found[1])):
            (most, seconds), now = _LIMITS[kind], time.monotonic()
            ends, used = self._windows.get((kind, key), (0, 0))
            if now >= ends:
                ends, used = now + seconds / self._speed, 0
            if used == most:
                self.refused[kind] += 1
                body = {"message": "Slow down", "retry_after": ends - now, "global": not key}
                answer = web.json_response(body, status=429, headers={"Via": "1.1 loopback"})
                answer.headers["Content-Type"] = "application/json"
                return answer
            self._windows[kind, key] = ends, used + 1
        return await handler(request)
