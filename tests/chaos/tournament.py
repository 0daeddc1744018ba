"""A Swiss tournament on a bot that is killed in each round and around each pairing."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from unittest.mock import patch

from tests.chaos import cups
from tests.chaos.audit import logged_errors, protocol_violations
from tests.chaos.owed import refusals
from tests.chaos.storm import Storm
from tests.loopback import CREATE_THREADS, EVERYDAY, MANAGE_GUILD, Discord
from tests.process.boards import buttons
from tests.process.room import eventually
from tests.process.store import sql

_STUCK_AFTER = 120
"""Seconds without a new result."""


@dataclass
class Evidence(cups.Held):
    podium_refused: bool
    violations: list
    log: str
    mishaps: list


class Cup(Storm):
    def __init__(self, discord, folder, seed, database, punctual, players, rounds, legs):
        super().__init__(discord, folder, seed, database, punctual)
        self.rounds, self.legs = rounds, legs
        self.people += [discord.add_user(f"entrant{n}") for n in range(len(self.people), players)]
        del self.people[players:]
        self.organiser = self.people[0]
        self.guilds[0].permissions[self.organiser] = MANAGE_GUILD
        self.channel = self.guilds[0].add_channel(permissions=EVERYDAY | CREATE_THREADS)

    @property
    def options(self):
        return {"format": "swiss", "rounds": self.rounds}

    async def hold(self, progress):
        await self._start()
        options = {"game": "ntt", "legs": self.legs} | self.options
        with patch.object(self.discord, "answer_within", _STUCK_AFTER):  # Nothing is tried twice.
            await self.organiser.slash(self.channel, "tournament create", **options)
            (card,) = await eventually(lambda: [m for m in self.channel.messages if m.now.enabled])
            for person in self.people:
                await person.click(card, "Join")
            last = f"SELECT 1 FROM tournament_entrants WHERE number = {len(self.people)}"
            await self._until(last)
            await self.organiser.click(card, "Start")
        self._inject_faults()
        async with asyncio.TaskGroup() as group:
            playing = group.create_task(self._play_all())
            await self._kill_in_every_round(progress)
            playing.cancel()
        await self._until("SELECT 1 FROM tournaments WHERE stage = 'finished'")
        await self.until_delivered()

    async def gathered(self):
        (held,) = await cups.gather_tournaments(self.discord, self.bot.database)
        refused = ("podium", held.tournament["id"]) in refusals(self.discord)
        return Evidence(
            **vars(held),
            podium_refused=refused,
            violations=self.violations,
            log=self.bot.log,
            mishaps=self.mishaps,
        )

    async def _kill_in_every_round(self, progress):
        """Once while it is played, and once as its last result is in and the next is paired."""
        boards = (len(self.people) + 1) // 2
        for round in range(1, self.rounds + 1):
            self.burst()
            for results in (self.rng.randrange(1, boards), boards):
                for count in range(1, results + 1):
                    await self._until(
                        f"SELECT 1 FROM ({cups.PAIRINGS}) AS every WHERE round = {round} "
                        f"AND result IS NOT NULL GROUP BY round HAVING count(*) >= {count}"
                    )
                await self._kill("kills")
                if results == boards:
                    await self._start()  # It takes the next step at once, if that is still owed.
                    await asyncio.sleep(self.rng.uniform(0, 0.3))
                    await self._kill("kills around a pairing")
                await self._start()
            progress(round, self.damage.total())

    async def _until(self, query):
        async with asyncio.timeout(_STUCK_AFTER):
            for _ in iter(int, 1):
                if await sql(self.bot.database, query):
                    return
                await asyncio.sleep(0.1)

    async def _play_all(self):
        posted = f"SELECT * FROM matches WHERE status = 'live' AND {cups.POSTED}"
        moving = {}
        async with asyncio.TaskGroup() as group:
            while True:
                await self.discord.until(lambda: self.discord.gateway.connected, _STUCK_AFTER)
                for row in await sql(self.bot.database, posted):
                    if row["id"] not in moving or moving[row["id"]].done():
                        moving[row["id"]] = group.create_task(self._move(row))
                await asyncio.sleep(0.1)

    async def _move(self, row):
        """Half a move on the live board, which is asked for again if a fault has lost it."""
        mover = self.discord.users[row[("first_id", "second_id")[len(row["moves"].split()) % 2]]]
        board = self.discord.messages.get(row["message_id"])
        offered = board and not board.deleted and buttons(board.now, "move", "pick")
        if offered := [button for button in offered or () if button.argument]:
            moves = [button for button in offered if button.verb == "move"]
            sent = mover.click(board, custom_id=self.rng.choice(moves or offered).custom_id)
        else:
            channel = self.discord.channels[row["channel_id"]]
            sent = mover.slash(channel, "ntt board", match=row["id"])
        await sent.answered()


def miscounted_podiums(evidence):
    count = len(evidence.podiums)
    return [] if count == (not evidence.podium_refused) else [f"{count} podiums were posted"]


CHECKS = (*cups.CHECKS, miscounted_podiums, protocol_violations, logged_errors)


def audit(evidence, checks=CHECKS):
    """What each check found, by its name."""
    return {check.__name__: list(check(evidence)) for check in checks}


async def run(
    folder,
    seed,
    players,
    rounds,
    legs=2,
    database=None,
    progress=lambda *_: None,
    punctual=True,
    kind=Cup,
):
    """The evidence, and figures that say what was done."""
    async with Discord(seed=seed, keep_files=False) as discord:
        cup = kind(discord, folder, seed, database, punctual, players, rounds, legs)
        try:
            await cup.hold(progress)
        finally:
            await cup.bot.kill()
        evidence = await cup.gathered()
    return evidence, {
        "damage": cup.damage,
        "injected HTTP statuses": discord.faults.injected,
        "results": Counter(row["result"] for row in evidence.pairings),
        "totals": {
            "pairings": len(evidence.pairings),
            "matches": len(evidence.matches),
            "threads": len(cup.channel.threads),
            "podiums": len(evidence.podiums),
            "interactions": len(discord.interactions),
        },
    }
