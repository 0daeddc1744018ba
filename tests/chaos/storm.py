"""Runs the bot and its players, and does the damage."""

import asyncio
import gc
import time
import traceback
from collections import Counter
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import islice, pairwise
from random import Random

from tests.chaos.audit import Evidence, Shown
from tests.chaos.crowds import CrowdTable, gather_votes
from tests.chaos.cups import CupTable, gather_tournaments, is_podium
from tests.chaos.journal import write_journal
from tests.chaos.kinds import PUZZLES, moves_by_kind, unplayed
from tests.chaos.owed import Newcomers, Sleepers, gather_mail, posts, refusals, warnings_owed
from tests.chaos.pings import read_ping, timed_moves
from tests.chaos.puzzles import PuzzleTable
from tests.chaos.short_clocks import RUNS_OUT, WARNS
from tests.chaos.tables import Notes, Table
from tests.loopback import MESSAGE_ROUTES, OWN_ROUTES, BotProcess, Discord
from tests.loopback.interactions import ANSWER_WITHIN
from tests.process.boards import buttons, match_id, moves, roll
from tests.process.forked import ForkedBot
from tests.process.room import eventually, now
from tests.process.store import sql

_LIMITS = ("OPEN_CHALLENGES", "LIVE_MATCHES", "COMMANDS_PER_MINUTE", "RATED_PER_DAY")
_GUILDS, _PEOPLE, _TABLES = 2, 6, 10
_COLD_EVERY, _LONG_EVERY = 20, 5
"""Of so many lives, one begins with cold caches; and one long enough to show a late answer."""
_MATCHES = """
    SELECT *, EXISTS (
        SELECT 1 FROM tournament_pairings WHERE series_id IN (matches.id, other_leg_id)
    ) AS in_tournament FROM matches
"""
_LATE = "late_callback"
_STUCK_AFTER = 120
"""Seconds without progress."""


class Storm:
    def __init__(self, discord, folder, seed, database, punctual):
        """Unless ``punctual``, an answer that came too late is put down to a busy machine."""
        self.discord, self.rng, self._punctual = discord, Random(seed), punctual
        environment = {f"NTTBOT_LIMITS__{name}": "100000" for name in _LIMITS}
        options = {"database": database, "environment": environment}
        options["program"] = "-m", "tests.chaos.brisk"
        self._cold = BotProcess(discord, folder, **options)
        self._forked = ForkedBot(discord, folder, **options)
        self.bot = self._forked
        self.notes = Notes(self.bot.database)
        discord.allow_user_installs()
        self.people = [discord.add_user(f"player{n}", installed=True) for n in range(_PEOPLE)]
        self.guilds = [discord.add_guild() for _ in range(_GUILDS)]
        self.damage, self.seconds = Counter(), Counter()
        self.outages, self.mishaps = [], []
        self.votes_cast, self._warnings = set(), set()
        self._cups = CupTable(self.guilds[0], self.people, self.notes, self._rng())

    async def rage(self, kills, wanted, progress):
        tables = self._tables()
        await self._start()
        self._inject_faults()
        for left in range(kills, 0, -1):
            share = max((wanted - self.notes.moves_seen) / (left + 1), wanted / (kills + 1) / 3)
            async with self._playing(tables):
                await self._live_once(share, drop=left % 2 == 0, long=left % _LONG_EVERY == 0)
                began = time.monotonic()
                self.damage["kills with requests in hand"] += self._is_busy()
                await self._kill("kills")
            progress(self.damage["kills"], self.notes.moves_seen)
            await self._restart(cold=left > 1 and left % _COLD_EVERY == 1)
            self.outages.append((began, time.monotonic()))
        async with self._playing(tables):
            await self._until_moves(wanted)
            with suppress(TimeoutError):  # Then the audit names what is missing.
                await asyncio.wait_for(self._until_every_kind(), _STUCK_AFTER)
        self.discord.faults.clear()

    async def finish_everything(self):
        """Also the matches whose board nobody ever saw. One that sticks is left for the audit."""
        began = time.monotonic()
        await self.bot.stop()  # A request that is still on its way could start another match.
        await self._start()
        self.outages.append((began, time.monotonic()))
        with self._timed("finishing"):
            cups = asyncio.create_task(self._try(self._cups.finish()))
            await self._finish_all(but=(RUNS_OUT, WARNS))
            await self._let_the_sleepers_lie()
            await self._finish_all()
            await cups
            await self.until_delivered()
        recent = self.discord.interactions[-200:]
        await asyncio.gather(*(sent.answered() for sent in recent if not self.excused(sent)))

    async def until_delivered(self):
        """What stays owed is left for the audit."""

        async def delivered():
            soon = f"due_at <= {now()} OR tries > 0 OR kind IN ('board', 'thread')"
            return not await sql(self.bot.database, f"SELECT 1 FROM outbox WHERE {soon}")

        with suppress(TimeoutError):
            await eventually(delivered)

    async def _finish_all(self, but=()):
        room, tried = asyncio.Semaphore(_TABLES), set()
        query = f"SELECT * FROM ({_MATCHES}) AS every WHERE status IN ('pending', 'live')"
        while rows := [  # A first leg leaves a second.
            row
            for row in await sql(self.bot.database, query)
            if not (row["in_tournament"] or row["id"] in tried or row["clock"] in but)
        ]:
            tried.update(row["id"] for row in rows)
            await asyncio.gather(*(self._finish(row, room) for row in rows))

    async def _let_the_sleepers_lie(self):
        """Until each has been warned, or has run out of time."""
        self._warnings = await warnings_owed(self.bot.database)
        running = f"SELECT 1 FROM matches WHERE status = 'live' AND clock = '{RUNS_OUT}'"
        running += " AND NOT unshown"

        def is_owed():
            refused, waiting = refusals(self.discord), self._warnings - posts(self.discord).keys()
            return any(name[:2] not in refused for name in waiting)

        with suppress(TimeoutError):
            async with asyncio.timeout(30):
                while is_owed() or await sql(self.bot.database, running):  # noqa: ASYNC110
                    await asyncio.sleep(0.3)

    async def evidence(self):
        discord, database = self.discord, self.bot.database
        versions = [version for m in discord.messages.values() for version in m.versions]
        redrawn = {
            later
            for earlier, later in pairwise(versions)
            if later.components is earlier.components and later.enabled and match_id(later)
        }
        faulted = (sent for sent in discord.interactions if sent.faulted)
        unconfirmed = {message for sent in faulted for message in (sent.message, *sent.followups)}
        matches = {row["id"]: row for row in await sql(database, _MATCHES)}
        return Evidence(
            matches=matches,
            mail=await gather_mail(discord, database, matches, self._warnings, self._punctual),
            standings=await sql(database, "SELECT * FROM standings"),
            tournaments=await gather_tournaments(discord, database),
            shown={
                Shown(match_id(version), buttons(version)[-1].version, moves(version) or ())
                for version in versions
                if match_id(version)
                and version.enabled
                and version not in redrawn
                and not buttons(version, "review-page", "share-replay")
            },
            readers={
                (match_id(v), v.message.private_to and v.message.private_to.id) for v in versions
            },
            redrawn={(match_id(version), moves(version) or ()) for version in redrawn},
            rolls={
                (match_id(v), len(moves(v)), roll(v))
                for v in versions
                if roll(v) and moves(v) is not None
            },
            asked={key: len(requests) for key, requests in self.notes.asked.items()},
            undos=self.notes.undos,
            votes=await gather_votes(database, self.votes_cast, versions),
            pings=[
                read_ping(target, message, message in unconfirmed)
                for target, message in discord.pings
                if not is_podium(message)
            ],
            timed_moves=timed_moves(versions),
            unanswered=[i for i in discord.interactions if not (i.response or self.excused(i))],
            violations=self.violations,
            mishaps=self.mishaps,
            log=self.bot.log,
        )

    def excused(self, interaction):
        sent = interaction.sent_at
        in_outage = any(began - ANSWER_WITHIN < sent < ended for began, ended in self.outages)
        return interaction.faulted or in_outage or self._is_forgiven(interaction)

    @property
    def violations(self):
        return [v for v in self.discord.violations if self._punctual or v.rule != _LATE]

    def _is_forgiven(self, interaction):
        late = (v.detail for v in self.discord.violations if v.rule == _LATE)
        return not self._punctual and any(each.startswith(repr(interaction)) for each in late)

    def _rng(self):
        return Random(self.rng.random())

    def _tables(self):
        discord, people = self.discord, self.people
        stranger = discord.add_guild(installed=False)
        seats = [(self.guilds[n % _GUILDS].add_channel(), people) for n in range(_TABLES)]
        seats += [
            (people[0].dm, people[:1]),
            (discord.add_conversation(*people[1:3]), people[1:3]),
            (stranger.add_channel(), people),
        ]
        classrooms = [guild.add_channel() for guild in (*self.guilds, stranger)]
        places = [
            lambda person: classrooms[0],
            lambda person: self.rng.choice(classrooms[1:]),
            lambda person: self.rng.choice(
                (person.dm, discord.add_conversation(person, people[5]))
            ),
        ]
        return [
            *(Table(channel, seated, self.notes, self._rng()) for channel, seated in seats),
            *(PuzzleTable(place, people, self.notes, self._rng()) for place in places),
            *(self._crowd(guild.add_channel()) for guild in self.guilds),
            *(Sleepers(guild, people, self.notes, self._rng()) for guild in self.guilds),
            Newcomers(discord, people[0]),
            self._cups,
        ]

    def _crowd(self, channel):
        return CrowdTable(channel, self.people, self.bot.database, self.votes_cast, self._rng())

    def _inject_faults(self):
        add = self.discord.faults.add
        add(429, chance=0.015)
        for status in (500, 503):
            add(status, chance=0.004)
            add(status, chance=0.004, after=True)
        add(403, chance=0.008)
        add(404, chance=0.004)
        add(404, 10062, chance=0.004, routes={"callback"})
        add(404, 10015, chance=0.01, routes={"followup", "token_edit"})

    def burst(self):
        """For a while every request gets a 503: by turns before and after it is applied."""
        after = self.damage["bursts of 503 before"] > self.damage["bursts of 503 after"]
        self.damage[f"bursts of 503 {'after' if after else 'before'}"] += 1
        routes, seconds = MESSAGE_ROUTES | OWN_ROUTES, self.rng.uniform(0.2, 1.5)
        self.discord.faults.add(503, routes=routes, seconds=seconds, after=after)

    @contextmanager
    def _timed(self, name):
        began = time.monotonic()
        yield
        self.seconds[name] += time.monotonic() - began

    @asynccontextmanager
    async def _playing(self, tables):
        """For one life of the bot, so that nobody waits for the answer of a dead one."""
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._play(table)) for table in tables]
            with self._timed("playing"):
                yield
            for task in playing:
                task.cancel()

    async def _play(self, table):
        while True:
            await self._try(table.step())

    async def _try(self, work):
        """A long run goes on without it, and fails at its end."""
        try:
            async with asyncio.timeout(_STUCK_AFTER):
                await work
        except Exception:
            self.mishaps.append(traceback.format_exc())
            await asyncio.sleep(1)

    async def _live_once(self, share, drop, long):
        """From a start to the moment for the next kill."""
        rng, seen = self.rng, self.notes.moves_seen
        first, second = sorted(seen + rng.uniform(0.2, 1.4) * share for _ in range(2))
        if long:
            await asyncio.sleep(rng.uniform(1.5, 2.5) * ANSWER_WITHIN)
        if drop:
            await self._until_moves(first)
            await self._drop_gateway(resumable=rng.random() < 0.9)
            second = max(second, self.notes.moves_seen + 1)
        early = rng.random() < 0.5  # Or else the kill comes in the middle of the burst.
        if early:
            self.burst()
        await self._until_moves(second)
        if not early:
            self.burst()
        await asyncio.sleep(rng.uniform(0, 0.05))

    def _is_busy(self):
        latest = islice(reversed(self.discord.tokens.values()), 20)
        return any(i.delivered and not (i.response or i.faulted) and i.elapsed < 1 for i in latest)

    async def _kill(self, kind):
        if not self.bot.running:
            raise RuntimeError(f"The bot exited by itself:\n{self.bot.log[-4000:]}")
        await self.bot.kill()
        self.damage[kind] += 1

    async def _restart(self, cold):
        if self.rng.random() < 0.05:
            self.bot = self._forked
            await self.bot.launch()
            await asyncio.sleep(self.rng.uniform(0, 0.5))
            await self._kill("further kills while starting")
        if cold:  # A collection that walked all the records would make answers seem late.
            gc.freeze()
        await self._start(cold)

    async def _start(self, cold=False):
        self.discord.gateway.identifies = 0  # A long run would use up the day's logins.
        self.bot = self._cold if cold else self._forked
        with self._timed("cold starts" if cold else "forked starts"):
            await self.bot.start(_STUCK_AFTER)

    async def _drop_gateway(self, resumable):
        began = time.monotonic()
        self.discord.gateway.drop(resumable=resumable)
        self.damage["gateway drops"] += 1
        with self._timed("of the play, reconnecting"):
            await self.discord.until(lambda: self.discord.gateway.connected, _STUCK_AFTER)
        self.outages.append((began, time.monotonic()))

    async def _until_moves(self, count):
        while (seen := self.notes.moves_seen) < count:
            await self.discord.until(lambda seen=seen: self.notes.moves_seen > seen, _STUCK_AFTER)

    async def _until_every_kind(self):
        """And until a sleeper is sure to be warned, and another to run out of time."""

        async def is_lacking():
            rows = await sql(self.bot.database, _MATCHES)
            asleep = {row["clock"] for row in rows if " " in row["moves"]}
            return unplayed(rows) or not asleep >= {WARNS, RUNS_OUT}

        while await is_lacking():  # noqa: ASYNC110
            await asyncio.sleep(0.3)

    async def _finish(self, row, room):
        channel = self.discord.channels[row["channel_id"]]
        async with room:
            if row["kind"] == "crowd":
                await self._try(self._crowd(channel).finish(row))
                return
            people = channel.people or self.people
            if row["kind"] in PUZZLES:
                table = PuzzleTable(lambda _: channel, people, self.notes, self._rng(), row["id"])
            else:
                table = Table(channel, people, self.notes, self._rng(), row["id"])
            await table.bring_back(row)
            await self._try(table.play_out(row))


async def run(folder, seed, kills, wanted, database=None, progress=lambda *_: None, punctual=True):
    """The evidence, and figures that say what was done."""
    async with Discord(seed=seed, keep_files=False) as discord:
        storm = Storm(discord, folder, seed, database, punctual)
        try:
            await storm.rage(kills, wanted, progress)
            await storm.finish_everything()
        finally:
            await storm.bot.kill()
            write_journal(discord, storm.outages, storm.bot.folder / "discord.log")
        evidence = await storm.evidence()
    rows = evidence.matches.values()
    return evidence, {
        "damage": storm.damage,
        "injected HTTP statuses": discord.faults.injected,
        "players' deeds": storm.notes.deeds,
        "seconds": {name: round(seconds) for name, seconds in storm.seconds.items()},
        "matches": Counter(row["kind"] for row in rows),
        **{f"moves by {heading}": counts for heading, counts in moves_by_kind(rows).items()},
        "messages owed": Counter(name[0] for name in evidence.mail.owed),
        "of those, not delivered": Counter(
            name[0] for name in evidence.mail.owed if not evidence.mail.arrived[name]
        ),
        "endings": Counter(row["reason"] for row in rows),
        "totals": {
            "matches": len(rows),
            "second legs": sum(row["leg"] == 2 for row in rows),
            "rolls shown": len(evidence.rolls),
            "rated results": sum(row["first_after"] is not None for row in rows),
            "moves played": sum(len(row["moves"].split()) - row["preset"] for row in rows),
            "tournaments": len(evidence.tournaments),
            "boards shown": len(evidence.shown),
            "votes stored": len(evidence.votes.stored),
            "pings": len(evidence.pings),
            "interactions": len(discord.interactions),
            "held to the 3 seconds": sum(not storm.excused(sent) for sent in discord.interactions),
            "answered": sum(sent.response is not None for sent in discord.interactions),
        },
    }
