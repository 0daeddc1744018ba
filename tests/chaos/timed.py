"""An arena and a league on a bot whose every kill is followed by long downtime.

The downtime is a jump of the bot's clock, by more than a player's whole time in the arena.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise

from tests.chaos import cups
from tests.chaos.audit import logged_errors, protocol_violations
from tests.chaos.tournament import CHECKS, Cup, miscounted_podiums
from tests.clock import clock_set_to, running_clock
from tests.process.room import eventually, now
from tests.process.store import SECOND, sql

_DOWNTIME = timedelta(minutes=10)
_RUNNING = (
    "SELECT id, moves, deadline FROM matches WHERE status = 'live' AND message_id IS NOT NULL"
)
_RESULTS = f"SELECT count(*) AS n FROM ({cups.PAIRINGS}) AS every WHERE result IS NOT NULL"


class Timed(Cup):
    ahead = timedelta()

    async def _away(self, downtime):
        """Each turn that stood through it must have gained at least that time."""
        await self._kill("kills")
        before = {row["id"]: row for row in await sql(self.bot.database, _RUNNING)}
        ((seen,),) = (
            r.values() for r in await sql(self.bot.database, "SELECT seen_at FROM heartbeats")
        )
        self.ahead += downtime
        self.bot.environment |= clock_set_to(running_clock() + self.ahead)
        await self._start()
        lost = int(downtime.total_seconds() * SECOND)
        await self._until(f"SELECT 1 FROM heartbeats WHERE seen_at > {seen + lost}")
        for row in await sql(self.bot.database, _RUNNING):
            if (old := before.get(row["id"])) and old["moves"] == row["moves"]:
                self.damage["clocks compared across a kill"] += 1
                if row["deadline"] - old["deadline"] < lost:
                    self.mishaps.append(f"A kill cost match {row['id']} time")

    async def until_delivered(self):
        """By the bot's clock. What stays owed is left for the audit."""

        async def delivered():
            soon = now() + int(self.ahead.total_seconds() + 5) * SECOND
            return not await sql(self.bot.database, f"SELECT 1 FROM outbox WHERE due_at < {soon}")

        with suppress(TimeoutError):
            await eventually(delivered)

    async def _more_results(self, more):
        (so_far,) = await sql(self.bot.database, _RESULTS)
        await self._until(f"SELECT 1 FROM ({_RESULTS}) AS counted WHERE n >= {so_far['n'] + more}")


class Arena(Timed):
    @property
    def options(self):
        return {"format": "arena", "minutes": 10 * self.rounds}

    async def _kill_in_every_round(self, progress):
        """Each downtime takes it ten minutes nearer to its end."""
        for round in range(1, self.rounds + 1):
            self.burst()
            await self._more_results(len(self.people) // 2 + 1)
            if round % 2:  # Or else it comes in a break, or near one.
                await self._until(f"SELECT count(*) FROM ({_RUNNING}) AS live HAVING count(*) > 1")
            await self._away(_DOWNTIME)
            progress(round, self.damage["kills"])


class League(Timed):
    @property
    def options(self):
        return {"format": "swiss", "rounds": self.rounds, "every": "1 day"}

    async def _kill_in_every_round(self, progress):
        boards = (len(self.people) + 1) // 2
        for round in range(1, self.rounds + 1):
            self.burst()
            await self._until(_RUNNING)
            await self._away(_DOWNTIME)
            await self._until(f"SELECT 1 FROM ({_RESULTS}) AS counted WHERE n >= {round * boards}")
            await self._away(timedelta(days=1) - _DOWNTIME)
            progress(round, self.damage["kills"])


def lost_clock_time(evidence):
    late = (n for n, row in evidence.matches.items() if row["reason"] in ("timed-out", "aborted"))
    return [*evidence.mishaps, *(f"Time ran out in match {number}" for number in late)]


def two_boards_at_once(evidence):
    own = defaultdict(list)
    for _, row in sorted(evidence.matches.items()):
        for user in (row["first_id"], row["second_id"]):
            own[user].append(row)
    for earlier, later in (two for rows in own.values() for two in pairwise(rows)):
        if earlier["status"] == "live" or later["created_at"] < earlier["changed_at"]:
            yield f"Match {later['id']} began during match {earlier['id']}"


def no_champion(evidence):
    return [] if any(row["place"] == 1 for row in evidence.entrants) else ["Nobody has won"]


_SHARED = lost_clock_time, two_boards_at_once, no_champion, cups.unequal_starts
KINDS = {
    "swiss": (Cup, CHECKS),
    "arena": (Arena, (*_SHARED, miscounted_podiums, protocol_violations, logged_errors)),
    "league": (League, (*CHECKS, lost_clock_time)),
}
"""Each with its checks."""
