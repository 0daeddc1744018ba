"""A Swiss tournament on a bot that is killed in each round and around each pairing."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass

from bot.engine.solvers import Solvers
from tests.chaos.audit import logged_errors, protocol_violations
from tests.chaos.storm import Storm
from tests.loopback import CREATE_THREADS, EVERYDAY, MANAGE_GUILD, Discord
from tests.process.boards import buttons, match_id
from tests.process.store import sql

_STUCK_AFTER = 120
"""Seconds without a new result."""


@dataclass
class Evidence:
    rounds: int
    tournament: dict
    entrants: list
    pairings: list
    matches: dict
    """The stored rows by id."""
    boards: set
    """The matches that Discord was shown."""
    podiums: list
    """For each podium that was posted, whom it pinged."""
    violations: list
    log: str


class Cup(Storm):
    def __init__(self, discord, folder, seed, database, players, rounds, legs):
        super().__init__(discord, folder, seed, database)
        self.rounds, self.legs = rounds, legs
        self.people += [discord.add_user(f"entrant{n}") for n in range(len(self.people), players)]
        del self.people[players:]
        self.organiser = self.people[0]
        self.guilds[0].permissions[self.organiser] = MANAGE_GUILD
        self.channel = self.guilds[0].add_channel(permissions=EVERYDAY | CREATE_THREADS)

    async def hold(self, progress):
        await self._start()
        options = {"game": "ntt", "format": "swiss", "rounds": self.rounds, "legs": self.legs}
        created = await self.organiser.slash(self.channel, "tournament create", **options)
        card = created.message
        await card.until(lambda version: version.enabled)
        for person in self.people:
            await person.click(card, "Join")
        await self._until(f"SELECT 1 FROM tournament_entrants WHERE number = {len(self.people)}")
        await self.organiser.click(card, "Start")
        self._inject_faults()
        async with asyncio.TaskGroup() as group:
            playing = group.create_task(self._play_all())
            await self._kill_in_every_round(progress)
            playing.cancel()
        await self._until("SELECT 1 FROM tournaments WHERE podium_posted")

    async def gathered(self):
        discord, database = self.discord, self.bot.database
        first_shown = {message: message.versions[0] for message in discord.messages.values()}
        return Evidence(
            rounds=self.rounds,
            tournament=(await sql(database, "SELECT * FROM tournaments"))[0],
            entrants=await sql(database, "SELECT * FROM tournament_entrants"),
            pairings=await sql(database, "SELECT * FROM tournament_pairings"),
            matches={row["id"]: row for row in await sql(database, "SELECT * FROM matches")},
            boards=set(filter(None, map(match_id, first_shown.values()))),
            podiums=[
                [target for target, pinging in discord.pings if pinging is message]
                for message, version in first_shown.items()
                if "Podium" in version.text
            ],
            violations=discord.violations,
            log=self.bot.log,
        )

    async def _kill_in_every_round(self, progress):
        """Once while it is played, and once as its last result is in and the next is paired."""
        boards = (len(self.people) + 1) // 2
        for round in range(1, self.rounds + 1):
            for results in (self.rng.randrange(1, boards), boards):
                for count in range(1, results + 1):
                    await self._until(
                        f"SELECT 1 FROM tournament_pairings WHERE round = {round} "
                        f"AND result IS NOT NULL GROUP BY round HAVING count(*) >= {count}"
                    )
                await self._kill("kills")
                if results == boards:
                    if round == self.rounds:  # A refused podium is not posted again.
                        self.discord.faults.clear()
                    await self._start()  # Its first sweep takes the next step.
                    await asyncio.sleep(self.rng.uniform(0, 2.5))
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
        posted = "SELECT * FROM matches WHERE status = 'live' AND deadline IS NOT NULL"
        moving = {}
        async with asyncio.TaskGroup() as group:
            while True:
                await self._up.wait()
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


def rounds_paired_twice(evidence):
    """Each entrant has one pairing a round, each pairing one series, and there is no other."""
    seated = Counter(
        (row["round"], number)
        for row in evidence.pairings
        for number in (row["first_entrant"], row["second_entrant"])
    )
    for round in range(1, evidence.rounds + 1):
        for entrant in evidence.entrants:
            if (times := seated[round, entrant["number"]]) != 1:
                yield f"Entrant {entrant['number']} has {times} pairings in round {round}"
    paired = sorted(row["series_id"] for row in evidence.pairings if row["second_entrant"])
    begun = sorted(number for number, row in evidence.matches.items() if row["leg"] != 2)
    if paired != begun:
        yield f"The series and the pairings differ in {set(paired) ^ set(begun)}"
    for number in evidence.boards - evidence.matches.keys():
        yield f"Match {number} was shown, but is not stored"


def repeated_pairs(evidence):
    met = Counter(frozenset((p["first_entrant"], p["second_entrant"])) for p in evidence.pairings)
    return [f"{set(pair)} met {times} times" for pair, times in met.items() if times > 1]


def unequal_starts(evidence):
    starts = defaultdict(set)
    for pairing in evidence.pairings:
        if row := evidence.matches.get(pairing["series_id"]):
            starts[pairing["round"]].add((row["variant"], *row["moves"].split()[: row["preset"]]))
    return [
        f"Round {round} has {len(had)} starts" for round, had in starts.items() if had - {min(had)}
    ]


def wrong_results(evidence):
    """Worked out from the winners of the legs."""
    users = {row["number"]: row["user_id"] for row in evidence.entrants}
    for pairing in evidence.pairings:
        series, lead = pairing["series_id"], 0
        for row in evidence.matches.values():
            if series and series in (row["id"], row["other_leg_id"]) and row["winner"] is not None:
                winner = row[("first_id", "second_id")[row["winner"]]]
                lead += 1 if winner == users[pairing["first_entrant"]] else -1
        expected = "drawn" if lead == 0 else "first-won" if lead > 0 else "second-won"
        if pairing["result"] != (expected if series else "bye"):
            yield f"Series {series} is scored {pairing['result']}, but its legs say {expected}"


def wrong_podium(evidence):
    scores = {"first-won": (1, 0), "second-won": (0, 1), "drawn": (0.5, 0.5), "bye": (1, 0)}
    points = Counter()
    for row in evidence.pairings:
        first, second = scores.get(row["result"], (0, 0))
        points.update({row["first_entrant"]: first, row["second_entrant"]: second})
    champions = [row for row in evidence.entrants if row["place"] == 1]
    if [points[row["number"]] for row in champions] != [max(points.values())]:
        yield "The champion does not have the most points"
    if evidence.tournament["stage"] != "finished" or not evidence.podiums:
        yield "No podium was posted"
    pinged = [user for podium in evidence.podiums for user in podium]
    if pinged not in ([], [row["user_id"] for row in champions]):
        yield f"The podium pinged {pinged}"


CHECKS = (
    rounds_paired_twice,
    repeated_pairs,
    unequal_starts,
    wrong_results,
    wrong_podium,
    protocol_violations,
    logged_errors,
)


def audit(evidence):
    """What each check found, by its name."""
    return {check.__name__: list(check(evidence)) for check in CHECKS}


async def run(folder, seed, players, rounds, legs=2, database=None, progress=lambda *_: None):
    """The evidence, and figures that say what was done."""
    await asyncio.to_thread(Solvers().warm_up)
    async with Discord(seed=seed, keep_files=False) as discord:
        cup = Cup(discord, folder, seed, database, players, rounds, legs)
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
