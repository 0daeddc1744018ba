"""The server, and its records of what the bot did."""

import asyncio
from collections import Counter

from aiohttp import web

from tests.loopback import limits, rest
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import ANSWER_WITHIN
from tests.loopback.line import Line
from tests.loopback.users import User
from tests.loopback.world import ApiError, Channel, Guild


class Discord:
    token = "loopback.only.token"

    def __init__(self, shards=1, seed=0, keep_files=True, answer_within=ANSWER_WITHIN):
        self.shards, self.keep_files = shards, keep_files
        self.answer_within = answer_within
        self.line = Line()
        self.faults = Faults(seed)
        self.gateway = Gateway(self)

        self.guilds = []
        self.users, self.channels, self.messages = {}, {}, {}
        self.commands, self.tokens, self.nonces = {}, {}, {}
        self.bot = self.add_user("nttbot", bot=True)
        self.owner = self.add_user("owner")

        self.violations, self.pings = [], []
        self.requests, self.refusals = Counter(), Counter()
        self.syncs = 0
        self.refuses_commands = lambda commands: False
        self.nonce_lasts = 120
        """Seconds. Discord promises only "a few minutes"."""
        self.portal = {}

    async def __aenter__(self):
        app = web.Application(client_max_size=128 * 2**20, middlewares=[self.line.carry])
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/", self.gateway.serve)
        rest.install(app, self)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{port}"
        self.api_url = f"{self.url}/api/v10"
        self.gateway_url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *error):
        self.gateway.close()
        await self._runner.cleanup()

    @property
    def interactions(self):
        return list(self.tokens.values())

    def allow_user_installs(self):
        """Ticks both installs in the developer portal."""
        self.portal["integration_types_config"] = {"0": {}, "1": {}}

    def add_conversation(self, *people):
        """A DM between two people, or a group DM."""
        return Channel(self, None, "conversation", people=people)

    def add_user(self, name, bot=False, installed=False):
        user = User(self, name, bot, installed)
        self.users[user.id] = user
        return user

    def add_guild(self, name="guild", shard=None, joined=True, installed=True, just_added=False):
        """Guilds take the shards in turn, unless ``shard`` names one. Unless it has ``just_added``
        the bot, it is announced as one that the bot was in."""
        number = len(self.guilds)
        shard = number % self.shards if shard is None else shard
        guild_id = ((10**10 + number) * self.shards + shard) << 22
        guild = Guild(self, guild_id, name, joined and installed, installed)
        self.guilds.append(guild)
        known = {} if just_added else {"unavailable": False}
        self.gateway.announce(guild, "GUILD_CREATE", guild.payload() | known)
        return guild

    def remove_guild(self, guild):
        """Removes the bot from it."""
        self.gateway.announce(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.joined = False

    def begin_outage(self, guild):
        """It also stays unavailable to a bot that connects meanwhile."""
        guild.unavailable = True
        self.gateway.announce(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    def end_outage(self, guild):
        guild.unavailable = False
        self.gateway.announce(guild, "GUILD_CREATE", guild.payload() | {"unavailable": False})

    async def until(self, predicate, seconds=90):
        """The first true result of ``predicate()``."""
        async with asyncio.timeout(seconds):
            while not (result := predicate()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return result

    def check_message(self, payload, uploads, edited=None):
        sizes = [file.size for file in uploads.values()]
        shown = edited.now.parts() if edited else None
        self.judge(limits.message_problems(payload, sizes, edit=bool(edited), shown=shown))

    def judge(self, problems):
        """Records them, and refuses the request if Discord would."""
        self.violations += problems
        if refused := [problem for problem in problems if problem.rule not in limits.TOLERATED]:
            code = 50006 if refused[0].rule == "empty_message" else 50035
            raise ApiError(400, code, f"Invalid Form Body: {refused}")

    def refuse(self, rule, detail):
        self.judge([limits.Problem(rule, detail)])
