"""Sends a request with files in one write.

aiohttp writes each boundary, header and file by itself. For a board that is nine system calls, and
as many TLS records.
"""

from typing import Any

import aiohttp
from aiohttp.connector import Connection


class WholeRequests(aiohttp.TCPConnector):
    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if isinstance(form := req.body, aiohttp.MultipartWriter):
            await req.update_body(await form.as_bytes())
        return await super().connect(req, *args, **kwargs)
