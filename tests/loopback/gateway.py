"""The websocket side: sessions, shards, and the replay of missed events on a resume."""

import asyncio
import contextlib
import json
import zlib
from collections import deque

from aiohttp import WSMsgType, web

from tests.loopback.world import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
GUILDS_INTENT = 1
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
BACKLOG = 5000


class _Connection:
    def __init__(self, request, socket):
        self.transport, self.socket = request.transport, socket
        self.session = None
        self._outbox = asyncio.Queue()
        # discord.py asks for zstd only where that is installed, and reads plain text as well.
        compressed = request.query.get("compress") == "zlib-stream"
        self._zlib = zlib.compressobj(1) if compressed else None

    def send(self, op, body):
        self.send_text(json.dumps({"op": op, "d": body}))

    def send_text(self, text, interaction=None):
        self._outbox.put_nowait((text, interaction))

    async def write(self, flowing):
        with contextlib.suppress(ConnectionError):
            while True:
                text, interaction = await self._outbox.get()
                await flowing.wait()
                if self._zlib:
                    packed = self._zlib.compress(text.encode())
                    await self.socket.send_bytes(packed + self._zlib.flush(zlib.Z_SYNC_FLUSH))
                else:
                    await self.socket.send_str(text)
                if interaction:
                    interaction.delivered = True


class _Session:
    def __init__(self, shard, count, intents):
        self.id = str(snowflake())
        self.shard, self.count, self.intents = shard, count, intents
        self.connection = None
        self.sequence = 0
        self.backlog = deque(maxlen=BACKLOG)

    def serves(self, guild):
        return self.shard == ((guild.id >> 22) % self.count if guild else 0)

    def dispatch(self, name, body, interaction=None):
        self.sequence += 1
        text = json.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": body})
        self.backlog.append((self.sequence, text, interaction))
        if self.connection:
            self.connection.send_text(text, interaction)


class Gateway:
    def __init__(self, discord):
        self.identifies = self.resumes = self.heartbeats = 0
        self.lag = 0
        """Seconds by which an event comes after the answer to the request that caused it."""
        self._late = deque()
        self._holding = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._discord = discord
        self._sessions = {}
        self._connections = set()

    @property
    def connected(self):
        """The shards that have a live connection."""
        return {shard for shard, session in self._sessions.items() if session.connection}

    def deliver(self, interaction):
        """With no session it is lost; with a broken one it waits for the resume."""
        for session in self._sessions.values():
            if session.serves(interaction.channel.guild):
                session.dispatch("INTERACTION_CREATE", interaction.payload(), interaction)
                return

    def announce(self, guild, name, body):
        for session in self._sessions.values():
            if guild.joined and session.serves(guild) and session.intents & GUILDS_INTENT:
                session.dispatch(name, body)

    def echo(self, guild, name, body):
        """Announces what a request of the bot's has done. These events keep their order."""
        self._late.append((guild, name, body))
        if self.lag:
            asyncio.get_running_loop().call_later(self.lag, self._echo_next)
        else:
            self._echo_next()

    @contextlib.contextmanager
    def late(self):
        """The events that the bot's requests cause come only when the block is left."""
        self._holding = True
        try:
            yield
        finally:
            self._holding = False
            while self._late:
                self._echo_next()

    def _echo_next(self):
        if self._late and not self._holding:
            self.announce(*self._late.popleft())

    def drop(self, shard=None, resumable=True):
        """Cuts the connection of one shard, or of all, without a goodbye."""
        for session in list(self._sessions.values()):
            if shard in (None, session.shard):
                if session.connection:
                    session.connection.transport.abort()
                    session.connection = None
                if not resumable:
                    del self._sessions[session.shard]

    def silence(self):
        """Holds back all that it would send, and closes nothing."""
        self._flowing.clear()

    def restore(self):
        self._flowing.set()

    def close(self):
        for connection in self._connections:
            connection.transport.abort()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = _Connection(request, socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write(self._flowing))
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                if close_code := self._receive(connection, json.loads(frame.data)):
                    await socket.close(code=close_code)
        finally:
            writer.cancel()
            self._connections.discard(connection)
            if (session := connection.session) and session.connection is connection:
                session.connection = None
        return socket

    def _receive(self, connection, event):
        """The code to close with, if any."""
        op, body = event["op"], event["d"]
        if op == HEARTBEAT:
            self.heartbeats += 1
            connection.send(HEARTBEAT_ACK, None)
        elif op in (IDENTIFY, RESUME):
            if body["token"] != self._discord.token:
                return 4004
            return (self._identify if op == IDENTIFY else self._resume)(connection, body)
        return None

    def _identify(self, connection, body):
        shard, count = body.get("shard", (0, 1))
        if not 0 <= shard < count:
            return 4010
        if body["intents"] & PRIVILEGED_INTENTS:
            return 4014
        self._sessions = {n: old for n, old in self._sessions.items() if old.count == count}
        session = self._sessions[shard] = _Session(shard, count, body["intents"])
        session.connection, connection.session = connection, session
        guilds = [g for g in self._discord.guilds if g.joined and session.serves(g)]
        ready = {
            "v": 10,
            "user": self._discord.bot.payload,
            "application": {"id": str(self._discord.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self._discord.gateway_url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if not guild.unavailable:
                self.announce(guild, "GUILD_CREATE", guild.payload() | {"unavailable": False})
        self.identifies += 1
        return None

    def _resume(self, connection, body):
        session = next((s for s in self._sessions.values() if s.id == body["session_id"]), None)
        seen = body["seq"] or 0
        if session is None or session.sequence - seen > BACKLOG:
            connection.send(INVALID_SESSION, False)
            return
        session.connection, connection.session = connection, session
        for sequence, text, interaction in session.backlog:
            if sequence > seen:
                if interaction:
                    interaction.faulted = True
                connection.send_text(text, interaction)
        session.dispatch("RESUMED", {})
        self.resumes += 1
