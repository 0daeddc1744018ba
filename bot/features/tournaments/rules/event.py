"""A tournament as a server holds it: where and when, on what terms, and who its entrants are."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from random import Random

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.venue import Venue
from bot.features.servers.days import next_weekly
from bot.features.servers.time_zones import read_zone
from bot.features.tournaments.rules import errors
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.formats import FEWEST_PLAYERS
from bot.features.tournaments.rules.news import News
from bot.features.tournaments.rules.pairing import Pairing, PairingKey
from bot.features.tournaments.rules.standings import podium
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.games import rules_for
from bot.games.fairness import is_standard
from bot.games.players import Human
from bot.games.rules import AnyRules

LATEST_START = timedelta(minutes=5)
"""After its time. Any later, its players cannot be expected to be there."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """What the organiser chose, which a weekly tournament hands on."""

    variant: str
    name: str | None = None
    clock: Clock = Clock.FIVE_MINUTES
    fresh: bool = True
    legs: int = 2
    weekly: bool = False
    zone: str | None = None
    """Typed with its time. A weekly run keeps that zone's clock, and else the server's."""

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.variant)

    @property
    def rated(self) -> bool:
        """As in a challenge, a typed board counts only when it is played from both sides."""
        return self.fresh or self.legs == 2 or is_standard(self.rules)


@dataclass(frozen=True, slots=True)
class Title:
    """A tournament that somebody won."""

    player: Human
    game: str
    name: str | None
    won_at: datetime
    event_id: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    id: int = 0
    venue: Venue
    message_id: int | None = None
    """Its card."""
    plan: Plan
    tournament: Tournament
    people: Mapping[int, Human] = field(default_factory=dict)
    """By entrant's number."""
    series: Mapping[PairingKey, int] = field(default_factory=dict)
    """The id of the series of each pairing that was given a board."""
    starts_at: datetime | None = None
    """Without it, only an organiser starts it."""
    first_start: datetime | None = None
    """That of the first in a weekly run, whose local time the others keep."""
    too_few: bool = False
    """It was cancelled for want of players."""
    places: Mapping[int, int] = field(default_factory=dict)
    """On the podium as it is stored, by entrant's number."""
    podium_posted: bool = False
    news: News | None = None
    """What its channel has yet to be told."""
    version: int = 0
    """Grows with every change, so that a step worked out from an older state is not taken."""
    created_at: datetime
    ended_at: datetime | None = None

    @property
    def guild_id(self) -> int:
        return self.venue.guild_id

    @property
    def stage(self) -> Stage:
        return self.tournament.stage

    @property
    def stamp(self) -> int:
        """Tells it from another with its id, as after a restore from a backup."""
        return self.created_at.microsecond + self.created_at.second * 10**6

    @property
    def podium(self) -> list[tuple[int, Human]]:
        return sorted(((p, self.people[n]) for n, p in self.places.items()), key=lambda e: e[0])

    @property
    def champions(self) -> list[Human]:
        return [person for place, person in self.podium if place == 1]

    @property
    def missed_its_start(self) -> bool:
        return self.stage is Stage.OPEN and self.starts_at is None and self.first_start is not None

    @property
    def unopposed(self) -> list[Human]:
        """Those who have no board in this round, for a bye or because their opponent is gone."""
        round = self.tournament.round
        current = (p for p in self.tournament.pairings if p.round == round and not p.replay)
        idle = {pairing.winner for pairing in current if pairing.key not in self.series}
        staying = (e.number for e in self.tournament.by_seed if not e.withdrawn)
        return [self.people[number] for number in staying if number in idle]

    def placed(self) -> "Event":
        """With the places that follow from its results."""
        places = {each.entrant.number: each.place for each in podium(self.tournament)}
        return replace(self, places=places)

    def entrant(self, person: Human) -> Entrant | None:
        return next((e for e in self.tournament.entrants if self.people[e.number] == person), None)

    def is_early(self, now: datetime) -> bool:
        return self.stage is Stage.OPEN and self.starts_at is not None and now < self.starts_at

    def is_due_to_start(self, now: datetime) -> bool:
        return self.stage is Stage.OPEN and self.starts_at is not None and now >= self.starts_at

    def is_fresh(self, pairing: Pairing) -> bool:
        """A level knockout tie would most likely be level again from the same start."""
        return self.plan.fresh or pairing.replay > 0

    def opened(self, starts_at: datetime, zone: str | None) -> "Event":
        """For a draft."""
        tournament = replace(self.tournament, stage=Stage.OPEN)
        plan = replace(self.plan, zone=zone)
        return replace(
            self, plan=plan, tournament=tournament, starts_at=starts_at, first_start=starts_at
        )

    def joined(self, person: Human, rating: float) -> "Event":
        if not self.stage.is_over and (entrant := self.entrant(person)):
            raise errors.NoWayBack if entrant.withdrawn else errors.AlreadyEntered
        tournament = self.tournament.join(rating)
        people = {**self.people, tournament.entrants[-1].number: person}
        return replace(self, tournament=tournament, people=people)

    def left(self, person: Human) -> "Event":
        if self.stage.is_over:
            raise errors.TournamentOver
        entrant = self.entrant(person)
        if not entrant or entrant.withdrawn:
            raise errors.NotEntered
        return self.without(entrant, Exit.LEFT)

    def without(self, entrant: Entrant, why: Exit) -> "Event":
        """The pairing in hand is forfeited at once, since its board may never have been seen."""
        tournament = self.tournament.withdraw(entrant.number, why)
        pairings = tuple(
            pairing.forfeited_by({entrant.number}) if pairing.is_open else pairing
            for pairing in tournament.pairings
        )
        return replace(self, tournament=replace(tournament, pairings=pairings))

    def with_ratings(self, ratings: Mapping[int, float]) -> "Event":
        entrants = tuple(replace(e, rating=ratings[e.number]) for e in self.tournament.entrants)
        return replace(self, tournament=replace(self.tournament, entrants=entrants))

    def started(self, random: Random, now: datetime) -> "Event":
        tournament = self.tournament.start(random)
        return replace(self, tournament=tournament, first_start=self.first_start or now)

    def cancelled(self, now: datetime) -> "Event":
        return replace(self, tournament=self.tournament.cancel(), ended_at=now, news=News.CANCELLED)

    def at_its_time(self, random: Random, now: datetime, zone: tzinfo) -> "Event":
        """Too late, it waits for an organiser, or if it is weekly for its next date."""
        if self.starts_at and now - self.starts_at > LATEST_START:
            later = self._next_date(now, zone) if self.plan.weekly else None
            return replace(self, starts_at=later, news=News.MISSED)
        if len(self.tournament.entrants) < FEWEST_PLAYERS:
            return replace(self.cancelled(now), too_few=True)
        return self.started(random, now)

    def next_week(self, now: datetime, zone: tzinfo) -> "Event | None":
        """What follows a weekly one. Cancelling ends the run, as does one that nobody could see."""
        unseen = self.message_id is None and not self.tournament.entrants
        ran_its_course = self.stage is Stage.FINISHED or (self.too_few and not unseen)
        if not (self.plan.weekly and ran_its_course):
            return None
        return Event(
            venue=self.venue,
            plan=self.plan,
            tournament=Tournament(self.tournament.format, self.tournament.rounds_asked),
            starts_at=self._next_date(now, zone),
            first_start=self.first_start,
            created_at=now,
        )

    def _next_date(self, now: datetime, zone: tzinfo) -> datetime:
        assert self.first_start is not None
        own = read_zone(self.plan.zone) if self.plan.zone else zone
        return next_weekly(self.first_start, max(now, self.starts_at or now), own)
