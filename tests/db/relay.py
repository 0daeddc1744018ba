"""A TCP relay to PostgreSQL that can fall silent, as a network does in a failover."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit


def moved_to(url, port):
    parts = urlsplit(url)
    login, at, _ = parts.netloc.rpartition("@")
    return parts._replace(netloc=f"{login}{at}127.0.0.1:{port}").geturl()


class Relay:
    """A connection that fell silent stays so, and neither end learns that the other closed it."""

    def __init__(self, url):
        self._target = url
        self._writers, self._dead, self._silent = [], set(), False
        self.silent_after = None
        """The bytes from a client that are the last to get through."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = f"{moved_to(self._target, port)}?sslmode=disable"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()

    def fall_silent(self):
        self._silent, self.silent_after = True, None
        self._dead.update(self._writers)

    def take_new_connections(self):
        self._silent = False

    async def _serve(self, reader, writer):
        self._writers.append(writer)
        if self._silent:
            return
        target = urlsplit(self._target)
        answers, requests = await asyncio.open_connection(target.hostname, target.port or 5432)
        self._writers.append(requests)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(self._pump(reader, requests), self._pump(answers, writer))

    async def _pump(self, reader, writer):
        with suppress(ConnectionError):
            while (data := await reader.read(65536)) and writer not in self._dead:
                writer.write(data)
                if self.silent_after and self.silent_after in data:
                    self.fall_silent()
        if writer not in self._dead:
            writer.close()
