"""People who hold one small tournament after another, and the audit of a tournament."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass

from tests.chaos.tables import Table, shown_by
from tests.loopback import CREATE_THREADS, EVERYDAY, MANAGE_GUILD
from tests.process.boards import buttons, match_id
from tests.process.store import sql

_ENTRANTS = 4
POSTED = "(message_id IS NOT NULL OR unshown)"
"""Or else never to be, so that a player must ask for the board."""
PAIRINGS = """
    SELECT p.tournament_id, round, board, first_entrant, second_entrant, series_id, CASE
        WHEN last_leg.result IS NULL THEN p.result
        WHEN last_leg.result = 'draw' THEN 'drawn'
        WHEN (last_leg.result = 'first') = (last_leg.first_id = e.user_id) THEN 'first-won'
        ELSE 'second-won' END AS result
    FROM tournament_pairings AS p
    JOIN tournament_entrants AS e ON e.tournament_id = p.tournament_id AND number = first_entrant
    LEFT JOIN matches AS last_leg
        ON series_id IN (last_leg.id, other_leg_id) AND last_leg.result IS NOT NULL
"""
"""With the result that is stored on the last leg of each."""


@dataclass
class Held:
    tournament: dict
    entrants: list
    pairings: list
    matches: dict
    """The stored rows by id."""
    boards: set
    """The matches that Discord was shown."""
    podiums: list
    """For each podium that was posted, whom it pinged."""


class CupTable:
    """Each tournament has a channel to itself, by which its matches are known."""

    def __init__(self, guild, people, notes, rng):
        self.guild, self.people, self.notes, self.rng = guild, people, notes, rng
        self._organiser = people[0]
        guild.permissions[self._organiser] = MANAGE_GUILD
        self._plans = [(1, 1), (2, 2), (2, 1)]
        """Rounds and legs, taken in turn."""

    async def step(self):
        if not await self._go_on():
            channel = self.guild.add_channel(permissions=EVERYDAY | CREATE_THREADS)
            rounds, legs = self._plans[self.notes.deeds["tournament"] % len(self._plans)]
            options = {"game": self.rng.choice(("ntt", "tactix", "nim")), "format": "swiss"}
            options |= {"rounds": rounds, "legs": legs, "clock": "1 day"}
            self.notes.deeds["tournament"] += 1
            await self._organiser.slash(channel, "tournament create", **options).answered()
        await asyncio.sleep(0.2)

    async def finish(self):
        while await self._go_on():  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def _go_on(self):
        """False when no tournament is under way."""
        query = "SELECT * FROM tournaments WHERE stage IN ('open', 'running')"
        rows = await sql(self.notes.database, query)
        for row in rows:
            channel = self.guild.discord.channels[row["channel_id"]]
            await (self._sign_up(row, channel) if row["stage"] == "open" else self._play(channel))
        return bool(rows)

    async def _sign_up(self, row, channel):
        cards = [m.now for m in channel.messages if buttons(m.now, "start-tournament")]
        if not cards:  # A fault or a kill has lost it.
            sent = self._organiser.slash(channel, "tournament cancel")
            if question := await shown_by(sent, "confirm-cancel"):
                await self._organiser.click(question, "Cancel the tournament").answered()
            return
        query = f"SELECT user_id FROM tournament_entrants WHERE tournament_id = {row['id']}"
        joined = {entrant["user_id"] for entrant in await sql(self.notes.database, query)}
        taps = [p.click(cards[-1], "Join") for p in self.people[:_ENTRANTS] if p.id not in joined]
        for tap in taps or [self._organiser.click(cards[-1], "Start")]:
            await tap.answered()

    async def _play(self, channel):
        posted = f"status = 'live' AND {POSTED} AND {_within(channel)}"
        async with asyncio.TaskGroup() as group:
            for row in await sql(self.notes.database, f"SELECT * FROM matches WHERE {posted}"):
                place = channel.discord.channels[row["channel_id"]]
                table = Table(place, self.people, self.notes, self.rng, only=row["id"])
                group.create_task(table.play_out(row))


def _within(channel):
    return f"channel_id IN ({', '.join(str(place.id) for place in (channel, *channel.threads))})"


def is_podium(message):
    return "Podium" in message.versions[0].text


async def gather_tournaments(discord, database):
    return [
        await _gather(discord, database, row)
        for row in await sql(database, "SELECT * FROM tournaments WHERE stage != 'cancelled'")
    ]


async def _gather(discord, database, row):
    channel, own = discord.channels[row["channel_id"]], f"tournament_id = {row['id']}"
    messages = [message for place in (channel, *channel.threads) for message in place.messages]
    matches = await sql(database, f"SELECT * FROM matches WHERE {_within(channel)}")
    return Held(
        tournament=row,
        entrants=await sql(database, f"SELECT * FROM tournament_entrants WHERE {own}"),
        pairings=await sql(database, f"SELECT * FROM ({PAIRINGS}) AS every WHERE {own}"),
        matches={match["id"]: match for match in matches},
        boards={match_id(message.versions[0]) for message in messages} - {None},
        podiums=[
            [target for target, pinging in discord.pings if pinging is podium]
            for podium in filter(is_podium, messages)
        ],
    )


def rounds_paired_twice(held):
    """Each entrant has one pairing a round, each pairing one series, and there is no other."""
    seated = Counter(
        (row["round"], number)
        for row in held.pairings
        for number in (row["first_entrant"], row["second_entrant"])
    )
    for round in range(1, held.tournament["rounds_asked"] + 1):
        for entrant in held.entrants:
            if (times := seated[round, entrant["number"]]) != 1:
                yield f"Entrant {entrant['number']} has {times} pairings in round {round}"
    paired = sorted(row["series_id"] for row in held.pairings if row["second_entrant"])
    begun = sorted(number for number, row in held.matches.items() if row["leg"] != 2)
    if paired != begun:
        yield f"The series and the pairings differ in {set(paired) ^ set(begun)}"
    for number in held.boards - held.matches.keys():
        yield f"Match {number} was shown, but is not stored"


def repeated_pairs(held):
    met = Counter(frozenset((p["first_entrant"], p["second_entrant"])) for p in held.pairings)
    return [f"{set(pair)} met {times} times" for pair, times in met.items() if times > 1]


def unequal_starts(held):
    starts = defaultdict(set)
    for pairing in held.pairings:
        if row := held.matches.get(pairing["series_id"]):
            starts[pairing["round"]].add((row["variant"], *row["moves"].split()[: row["preset"]]))
    return [
        f"Round {round} has {len(had)} starts" for round, had in starts.items() if had - {min(had)}
    ]


def wrong_results(held):
    """Worked out from the winners of the legs."""
    users = {row["number"]: row["user_id"] for row in held.entrants}
    for pairing in held.pairings:
        series, lead = pairing["series_id"], 0
        for row in held.matches.values():
            if series and series in (row["id"], row["other_leg_id"]) and row["winner"] is not None:
                winner = row[("first_id", "second_id")[row["winner"]]]
                lead += 1 if winner == users[pairing["first_entrant"]] else -1
        expected = "drawn" if lead == 0 else "first-won" if lead > 0 else "second-won"
        if pairing["result"] != (expected if series else "bye"):
            yield f"Series {series} is scored {pairing['result']}, but its legs say {expected}"


def wrong_podium(held):
    scores = {"first-won": (1, 0), "second-won": (0, 1), "drawn": (0.5, 0.5), "bye": (1, 0)}
    points = Counter()
    for row in held.pairings:
        first, second = scores.get(row["result"], (0, 0))
        points.update({row["first_entrant"]: first, row["second_entrant"]: second})
    champions = [row for row in held.entrants if row["place"] == 1]
    if {points[row["number"]] for row in champions} != {max(points.values())}:
        yield "The champion does not have the most points"
    if held.tournament["stage"] != "finished":
        yield "It did not reach its end"
    pinged = sorted(user for podium in held.podiums for user in podium)
    if held.podiums and pinged != (sorted(row["user_id"] for row in champions)):
        yield f"The podium pinged {pinged}"


CHECKS = (rounds_paired_twice, repeated_pairs, unequal_starts, wrong_results, wrong_podium)


def broken_tournaments(evidence):
    for held in evidence.tournaments:
        for check in CHECKS:
            yield from (f"Tournament {held.tournament['id']}: {found}" for found in check(held))
