"""A server with the real bot in it, and the steps that most tests take."""

from contextlib import asynccontextmanager
from random import Random
from unittest.mock import AsyncMock

import discord
import simcord

from bot.client import NttBot
from bot.config import Settings
from bot.features.matches import store as matches
from bot.features.matches.clocks import store as clocks
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.venue import Venue
from bot.games.notation import LETTERS
from bot.games.players import Human, Level
from cogs.sweeper import INTERVAL
from db.shards import Shard
from tests.clock import FakeClock
from tests.loopback.limits import request_problems
from tests.simulated import internals
from tests.simulated.messages import enabled, match_id, text
from tests.simulated.wording import checked_wording

SLIP = ("b1=1", "a1=2", "c3=3", "a3=6", "a2=7")
"""A match of NTT that the first seat wins."""


@asynccontextmanager
async def open_world(url, solvers, **sections):
    """On the way out, checks that every interaction was answered, within Discord's limits,
    and in words that can be translated."""
    internals.settle_quickly()
    world = World(Settings(database={"url": url}, **sections), solvers)
    try:
        async with simcord.run(world.new_bot(), settle_timeout=120) as env:
            await world.populate(env)
            with checked_wording(lambda: " ".join(world.users_text)):
                yield world
            assert internals.unanswered(env) == []
            for request in env.http_requests:
                assert not request_problems(request.method, request.path, request.json), request
    finally:
        await world.bot.close()


class World:
    """Alice may manage the server; Bob and Carol may not."""

    def __init__(self, settings, solvers):
        self.settings = settings
        self.solvers = solvers
        self.clock = FakeClock()
        self.rng = Random(1)
        self.users_text = []
        """Names, and free text that the bot repeats."""

    def new_bot(self):
        self.bot = NttBot(
            self.settings,
            shard_count=1,
            now=self.clock,
            rng=self.rng,
            solvers=self.solvers,
            is_heard=AsyncMock(return_value=True),  # SimCord has no socket.
        )
        return self.bot

    async def populate(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        managers = self.guild.create_role(
            "Mods", permissions=discord.Permissions(manage_guild=True)
        )
        self.people = {}
        self.alice = self.add_member("Alice", roles=[managers])
        self.bob = self.add_member("Bob")
        self.carol = self.add_member("Carol")
        await env.settle()

    def add_member(self, name, **options):
        member = self.guild.add_member(self.env.create_user(name), **options)
        self.people[member.id] = member
        self.users_text.append(name)
        return member

    def restricted_channel(self, **denied):
        overwrite = discord.PermissionOverwrite(**denied)
        bot = internals.bot_user(self.env)
        return self.guild.create_text_channel("restricted", overwrites={bot: overwrite})

    @property
    def services(self):
        return self.bot.app.services

    async def restart(self, **downtime):
        old = self.bot
        await old.close()
        self.clock.advance(**downtime)
        await self.env.restart_bot(self.new_bot())

    async def wait(self, **span):
        """Lets time pass with the bot up, and then lets the sweeper run."""
        self.clock.advance(**span)
        now = self.clock()
        await self.services.database.write(lambda session: clocks.beat(session, Shard(0, 1), now))
        await self.env.advance_time(INTERVAL)

    def history(self, channel=None, viewer=None):
        """The messages that everyone sees, or that ``viewer`` sees, oldest first."""
        found = (channel or self.channel).history(viewer=viewer or self.carol)
        return [internals.live(self.env, message) for message in found]

    def pings(self):
        """The id of each person whom a new message has notified."""
        found = []
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            body = body.get("data", {}) if body.get("type") == 4 else body
            if request.method == "POST" and (allowed := body.get("allowed_mentions")):
                assert not allowed.get("parse")
                users = map(int, allowed.get("users", ()))
                found += [user for user in users if f"<@{user}>" in body["content"]]
        return found

    async def stored(self, message):
        wanted = match_id(message)
        return await self.services.database.read(lambda session: matches.load(session, wanted))

    async def ref(self, message):
        return Ref.to(await self.stored(message))

    def caller(self, member):
        """For asking the services directly."""
        return Caller(Human(member.id, member.name), Venue.server(self.guild.id, self.channel.id))

    async def slash(self, member, name, /, channel=None, **options):
        """The message that answers a command."""
        return answer(await member.slash(channel or self.channel, name, **options))

    async def click(self, member, message, *labels):
        """The message that the last tap posted, or else the one that it changed."""
        for label in labels:
            result = await member.click(message, label=str(label))
        return answer(result)

    async def refusal(self, attempt):
        """The words of a private, one-sentence answer."""
        message = await attempt
        assert message.ephemeral and not message.embeds, text(message)
        assert message.content.count(". ") == 0 and message.content.endswith("."), message.content
        return message.content

    async def start(self, game="ntt", first=None, second=None, **options):
        """A live match between two people; Alice moves first unless told otherwise."""
        first, second = first or self.alice, second or self.bob
        side = "odd" if game == "ntt" else "first"
        board = await self.slash(first, f"{game} challenge", opponent=second, side=side, **options)
        await self.click(second, board, "Accept")
        return board

    async def resign(self, member, board):
        """Taps Resign, and confirms it."""
        return await self.click(member, await self.click(member, board, "Resign"), "Resign")

    async def play(self, board, *moves):
        """Plays moves in notation by tapping, each for whoever is to move."""
        for move in moves:
            match = await self.stored(board)
            mover = self.people[match.players[match.turn].id]
            *firsts, last = _taps(match, move, enabled(board))
            if firsts:
                await self.click(mover, board, *firsts)
            if last not in enabled(board) and "More…" in enabled(board):
                await mover.submit_modal(await mover.click(board, label="More…"), {"count": last})
            else:
                await self.click(mover, board, last)
            assert (await self.stored(board)).moves[len(match.moves)] == move

    async def won(self, first=None, second=None):
        """The board of a finished match, whose moves are ``SLIP``."""
        board = await self.start(first=first, second=second)
        await self.play(board, *SLIP)
        return board

    async def type_move(self, board, move):
        """Plays a move by command, and returns the new board."""
        match = await self.stored(board)
        parsed = match.rules.read_move(move)
        options = {
            "ntt": lambda: {"cell": str(parsed.cell), "number": parsed.number},
            "tactix": lambda: {"chips": move},
            "nim": lambda: {"pile": LETTERS[parsed.pile], "take": parsed.take},
        }[match.game]()
        mover = self.people[match.players[match.turn].id]
        return await self.slash(mover, f"{match.game} move", **options)

    async def play_out(self, board, level=None, typed=False, choose=None):
        """Plays to the end, at a level or at random, and returns the last board."""
        while not (match := await self.stored(board)).outcome:
            if choose:
                move = choose(match)
            elif level:
                move = self.solvers.solver(match.rules).choose(
                    match.position, Level(level), self.rng
                )
            else:
                move = self.rng.choice(match.rules.moves(match.position)[:19])
            if typed:
                board = await self.type_move(board, str(move))
            else:
                await self.play(board, str(move))
        return board


def answer(result):
    return result.followups[-1] if result.followups else result.response


def _taps(match, move, offered):
    """Worked out from the manual's description of the controls, not from their ids."""
    if match.game == "ntt":
        return move.split("=")
    if match.game == "nim":
        return move.split(":")[-2 if len(match.rules.piles) > 1 else -1 :]
    first, _, last = move.partition("-")
    if first in offered:
        return first, last or first
    line = f"Column {first[0]}" if last[:1] == first[0] else f"Row {first[1]}"
    return line, first, last or first
