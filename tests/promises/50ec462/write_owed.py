"""Writes ``owed.sql``: the release stops while it owes Discord one of everything.

It runs only on the release's own source:

    PYTHONPATH=/tmp/release python tests/promises/50ec462/write_owed.py

Each case has a channel, whose id is its place in ``CASES`` counted from 101, and its own people.
"""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.domain.clock import Clock
from bot.domain.players import Computer, Human, Level
from bot.domain.presence import Standing
from bot.domain.tournaments import Format, Tournament
from bot.domain.tournaments.event import Plan
from bot.domain.venue import Venue
from bot.services.challenges import Terms
from bot.services.requests import Caller, Ref
from bot.services.tournaments import EventRef
from tests.services.club import GUILD, ONLY_SHARD, open_club

from bot.engine.solvers import Solvers

MESSAGE_IDS = count(5001)


class Case:
    def __init__(self, club, channel_id):
        self.club, self.services = club, club.services
        self.venue = Venue.server(GUILD, channel_id)
        ids = [10 * channel_id + n for n in (1, 2, 3, 4)]
        self.people = [Caller(Human(n, f"Player {n}"), self.venue) for n in ids]
        self.rules = club.terms(rules="game-1", piles="20").rules

    async def posted(self, match):
        await self.services.matches.place(match, match.venue, next(MESSAGE_IDS))
        return await self.club.reload(match)

    async def match(self, legs=1):
        """After a move each. The first of the people is to move."""
        first, second, *_ = self.people
        seat = self.club.terms().seat
        terms = Terms(self.rules, seat, clock=Clock.ONE_DAY, legs=legs)
        offer = await self.services.challenges.start(first, second.player, terms)
        match = await self.services.challenges.accept(second, Ref(offer.match.id))
        return await self.club.play(await self.posted(match), "a:1", "a:1")

    async def notify(self, match):
        match, (notice,) = await self.services.notices.claim(match.id)
        where = Standing(self.venue, next(MESSAGE_IDS))
        return await self.services.notices.delivered(match, notice.player, where)

    async def resign(self, match):
        await self.services.matches.resign(self.people[0], Ref(match.id))

    async def tournament(self, players, rounds=1):
        plan = Plan(variant=self.rules.key, fresh=False, legs=1, clock=Clock.ONE_DAY)
        swiss = Tournament.create(Format.SWISS, rounds)
        event = await self.services.tournaments.create(self.people[0], swiss, plan)
        await self.services.rounds.place(event, next(MESSAGE_IDS))
        for person in self.people[:players]:
            await self.services.tournaments.join(person, EventRef(event.id))
        return event

    async def paired(self, players, rounds=1):
        event = await self.tournament(players, rounds)
        await self.services.tournaments.start(self.people[0], EventRef(event.id))
        event = await self.services.rounds.advance(event.id)
        await self.services.rounds.rest(event)
        return event

    async def played(self, players, rounds=1):
        """The first mover of each pair wins the first round."""
        event = await self.paired(players, rounds)
        for match_id in event.series.values():
            match = await self.services.matches.get(self.people[0], Ref(match_id))
            await self.services.notices.claim_announcement(match)
            match = await self.club.play(await self.posted(match), "a:1", "a:1")
            await self.services.matches.resign(Caller(match.players[1], self.venue), Ref(match.id))
        return event


# Each runs until its ``yield`` 21 hours before the stop, until the next ten minutes before it, and
# then to its end.


async def board(case):
    yield
    yield
    await case.club.play(await case.match(), "a:2")


async def pairing(case):
    yield
    yield
    await case.paired(2)


async def second_leg(case):
    yield
    match = await case.match(legs=2)
    yield
    await case.resign(match)


async def computer(case):
    yield
    yield
    terms = case.club.terms(rules="game-1", piles="20")
    started = await case.services.challenges.start(case.people[0], Computer(Level.EASY), terms)
    await case.club.play(await case.posted(started.match), "a:1")


async def turn(case):
    yield
    match = await case.match()
    yield
    await case.club.play(match, "a:1")


async def result(case):
    yield
    match = await case.match()
    yield
    await case.resign(match)


async def warning(case):
    match = await case.match()
    yield
    await case.notify(match)
    yield


async def answered_notice(case):
    match = await case.match()
    yield
    match = await case.notify(match)
    yield
    await case.club.play(match, "a:1")


async def thread(case):
    """The thread's id is the channel's and a thousand."""
    yield
    inside = Venue.server(GUILD, case.venue.channel_id + 1000)
    await case.resign(await case.services.threads.assign(await case.match(), inside, 5000))
    yield


async def daily_post(case):
    yield
    yield
    await case.services.guilds.set(GUILD, puzzle_channel_id=case.venue.channel_id)


async def next_round(case):
    yield
    yield
    await case.played(4, rounds=2)


async def card(case):
    yield
    yield
    await case.tournament(3)


async def podium(case):
    yield
    yield
    await case.services.rounds.advance((await case.played(2)).id)


async def posted_podium(case):
    yield
    event = await case.services.rounds.advance((await case.played(2)).id)
    await case.services.champions.claim_podium(event)
    await case.services.champions.podium_posted(event)
    await case.services.rounds.rest(event)
    yield


CASES = (
    *(board, pairing, second_leg, computer, turn, result, warning, answered_notice, thread),
    *(daily_post, next_round, card, podium, posted_podium),
)


async def populate(url):
    async with open_club(url, Solvers()) as club:
        await club.services.guilds.joined(GUILD)
        running = [case(Case(club, number)) for number, case in enumerate(CASES, 101)]
        for minutes in (20 * 60 + 55, 10, 0):
            for case in running:
                await anext(case, None)
            club.clock.advance(minutes=minutes)
        await club.services.clocks.beat(ONLY_SHARD)


with TemporaryDirectory() as scratch:
    asyncio.run(populate(f"{scratch}/db"))
    with closing(sqlite3.connect(f"{scratch}/db")) as connection:
        script = "\n".join(connection.iterdump()) + "\n"
Path(__file__).with_name("owed.sql").write_text(script, encoding="utf-8")
