"""Sends a request with files in one write.

aiohttp writes each boundary, header and file by itself. For a board that is nine system calls, and
as many TLS records.
"""

from typing import Any

import aiohttp
from aiohttp.connector import Connection

_LARGEST = 256 * 1024
"""Bytes. Anything larger goes in pieces, rather than be copied."""


class WholeRequests(aiohttp.TCPConnector):
    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        form = req.body
        if isinstance(form, aiohttp.MultipartWriter) and form.size and form.size <= _LARGEST:
            await req.update_body(await form.as_bytes())
        return await super().connect(req, *args, **kwargs)
