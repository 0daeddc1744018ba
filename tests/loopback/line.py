"""What lies in front of the routes: rate-limit buckets that empty, and slow uploads."""

import asyncio

from aiohttp import web


class Line:
    def __init__(self):
        self.clear()

    def clear(self):
        self.emptied = 0
        """How many answers said that they had emptied their bucket."""
        self.upload_seconds = 0
        """How long a file takes to arrive with an interaction's callback."""
        self._emptying = None

    def empty_bucket(self, method, path_part, seconds):
        """The next such request is answered as the last that its bucket allows for ``seconds``."""
        self._emptying = method, path_part, seconds

    @web.middleware
    async def carry(self, request, handler):
        uploads = request.headers.get("Content-Type", "").startswith("multipart/")
        if self.upload_seconds and uploads and request.path.endswith("/callback"):
            await asyncio.sleep(self.upload_seconds)
            if request.transport is None:  # The bot gave up, so the rest never came.
                return web.Response(status=400)
        response = await handler(request)
        method, path_part, seconds = self._emptying or (None, "", 0)
        if request.method == method and path_part in request.path:
            self._emptying = None
            self.emptied += 1
            response.headers["X-RateLimit-Limit"] = "5"
            response.headers["X-RateLimit-Remaining"] = "0"
            response.headers["X-RateLimit-Reset-After"] = str(seconds)
        return response
