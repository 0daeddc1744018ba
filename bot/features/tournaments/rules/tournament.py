"""A tournament as a server holds it: where and when, on what terms, and who its entrants are."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from random import Random

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.venue import Venue
from bot.features.servers.days import next_weekly
from bot.features.servers.time_zones import read_zone
from bot.features.tournaments.rules import arena, errors
from bot.features.tournaments.rules.crosstable import FEWEST_PLAYERS, Crosstable, Stage, next_step
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.pairing import Pairing, PairingKey
from bot.features.tournaments.rules.scores import podium
from bot.games import rules_for
from bot.games.fairness import is_standard
from bot.games.players import Human
from bot.games.rules import AnyRules

LATEST_START = timedelta(minutes=5)
"""After its time. Any later, its players cannot be expected to be there."""
_MOVES = 10
"""In a leg, by both players together."""
_FEWEST_EXPECTED = 4
"""Players, while people are still joining."""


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

    @classmethod
    def usual(cls, variant: str, crosstable: Crosstable) -> "Plan":
        """A league's players are in many time zones, so each may sleep on a move."""
        if crosstable.every:
            return cls(variant=variant, clock=Clock.ONE_DAY, legs=1)
        return cls(variant=variant, clock=crosstable.format.clock, legs=crosstable.format.legs)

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
    name: str | None
    won_at: datetime
    tournament_id: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: int = 0
    venue: Venue
    message_id: int | None = None
    """Its poster, the one message in its channel that shows how it stands."""
    plan: Plan
    crosstable: Crosstable
    people: Mapping[int, Human] = field(default_factory=dict)
    """By entrant's number."""
    series: Mapping[PairingKey, int] = field(default_factory=dict)
    """The id of the series of each pairing that was given a board."""
    starts_at: datetime | None = None
    """Without it, only an organiser starts it."""
    first_start: datetime | None = None
    """That of the first in a weekly run, whose local time the others keep."""
    began_at: datetime | None = None
    """A league's rounds open at its local time."""
    too_few: bool = False
    """It was cancelled for want of players."""
    places: Mapping[int, int] = field(default_factory=dict)
    """On the podium, by entrant's number. Every save works them out again from the results."""
    version: int = 0
    """Grows with every change, so that a step worked out from an older state is not taken."""
    created_at: datetime
    ended_at: datetime | None = None

    @property
    def guild_id(self) -> int:
        return self.venue.guild_id

    @property
    def stage(self) -> Stage:
        return self.crosstable.stage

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
        round = self.crosstable.round
        current = (p for p in self.crosstable.pairings if p.round == round and not p.replay)
        idle = {pairing.winner for pairing in current if pairing.key not in self.series}
        staying = (e.number for e in self.crosstable.by_seed if not e.withdrawn)
        return [self.people[number] for number in staying if number in idle]

    def placed(self) -> "Tournament":
        """With the places that follow from its results."""
        places = {each.entrant.number: each.place for each in podium(self.crosstable)}
        return replace(self, places=places)

    def entrant(self, person: Human) -> Entrant | None:
        return next((e for e in self.crosstable.entrants if self.people[e.number] == person), None)

    def pair(self, pairing: Pairing) -> tuple[Human, Human]:
        first, second = pairing.entrants
        return self.people[first], self.people[second]

    def is_early(self, now: datetime) -> bool:
        return self.stage is Stage.OPEN and self.starts_at is not None and now < self.starts_at

    def is_due_to_start(self, now: datetime) -> bool:
        return self.stage is Stage.OPEN and self.starts_at is not None and now >= self.starts_at

    def is_fresh(self, pairing: Pairing) -> bool:
        """A level knockout tie would most likely be level again from the same start."""
        return self.plan.fresh or pairing.replay > 0

    def opened(self, starts_at: datetime, zone: str | None) -> "Tournament":
        """For a draft."""
        crosstable = replace(self.crosstable, stage=Stage.OPEN)
        plan = replace(self.plan, zone=zone)
        return replace(
            self, plan=plan, crosstable=crosstable, starts_at=starts_at, first_start=starts_at
        )

    def sits_out(self, entrant: Entrant) -> bool:
        """Whether they are paused in an arena, or skip a league's next round."""
        if self.crosstable.format.has_rounds:
            return self.crosstable.round + 1 in entrant.skips
        return entrant not in arena.present(self.crosstable)

    def sitting_out(self, person: Human) -> "Tournament":
        """A match in hand goes on."""
        crosstable, entrant = self.crosstable, self.entrant(person)
        if self.stage.is_over:
            raise errors.TournamentOver
        if not entrant or entrant.withdrawn:
            raise errors.NoWayBack if entrant else errors.JoinFirst
        if crosstable.format.has_rounds and not crosstable.can_be_skipped:
            raise errors.NoRoundToSkip
        skips = entrant.skips | {crosstable.round + 1} if crosstable.every else entrant.skips
        away = replace(entrant, ready_at=None, skips=skips)
        return replace(self, crosstable=crosstable.with_entrant(away))

    def joined(self, person: Human, rating: float, now: datetime) -> "Tournament":
        """Also for whoever sits out, and comes back."""
        ready_at = None if self.crosstable.format.has_rounds else now
        if not self.stage.is_over and (entrant := self.entrant(person)):
            if entrant.withdrawn or not self.sits_out(entrant):
                raise errors.NoWayBack if entrant.withdrawn else errors.AlreadyEntered
            skips = entrant.skips - {self.crosstable.round + 1}
            back = replace(entrant, ready_at=ready_at, skips=skips)
            return replace(self, crosstable=self.crosstable.with_entrant(back))
        crosstable = self.crosstable.join(rating, ready_at)
        people = {**self.people, crosstable.entrants[-1].number: person}
        return replace(self, crosstable=crosstable, people=people)

    def left(self, person: Human) -> "Tournament":
        if self.stage.is_over:
            raise errors.TournamentOver
        entrant = self.entrant(person)
        if not entrant or entrant.withdrawn:
            raise errors.NotEntered
        return self.without(entrant.number, Exit.LEFT)

    def without(self, number: int, why: Exit) -> "Tournament":
        return replace(self, crosstable=self.crosstable.withdraw(number, why))

    def started(self, random: Random, now: datetime) -> "Tournament":
        crosstable = self.crosstable.start(random)
        if crosstable.minutes:
            crosstable = replace(crosstable, ends_at=now + timedelta(minutes=crosstable.minutes))
        began_at = min(now, self.starts_at or now)
        return replace(
            self, crosstable=crosstable, first_start=self.first_start or now, began_at=began_at
        )

    def stepped(self, now: datetime, zone: tzinfo) -> "Tournament":
        """A finished one has its places worked out again, since a result may have been voided."""
        after = next_step(self.crosstable, now)
        if after.every and self.began_at and after.round > self.crosstable.round:
            ends_at = after.every.round_ends(self.began_at, now, self._own_zone(zone))
            after = replace(after, ends_at=ends_at)
        return replace(self, crosstable=after).placed()

    def next_step_at(self, now: datetime) -> datetime | None:
        if self.stage is Stage.RUNNING:
            return self.crosstable.format.next_step_at(self.crosstable, now)
        return self.starts_at if self.stage is Stage.OPEN else None

    def cancelled(self, now: datetime) -> "Tournament":
        return replace(self, crosstable=self.crosstable.cancel(), ended_at=now)

    def at_its_time(self, random: Random, now: datetime, zone: tzinfo) -> "Tournament":
        """Too late, it waits for an organiser, or if it is weekly for its next date."""
        if self.starts_at and now - self.starts_at > LATEST_START:
            later = self._next_date(now, zone) if self.plan.weekly else None
            return replace(self, starts_at=later)
        if len(self.crosstable.entrants) < FEWEST_PLAYERS:
            return replace(self.cancelled(now), too_few=True)
        return self.started(random, now)

    def next_week(self, now: datetime, zone: tzinfo) -> "Tournament | None":
        """What follows a weekly one. Cancelling ends the run, as does one that nobody could see."""
        unseen = self.message_id is None and not self.crosstable.entrants
        ran_its_course = self.stage is Stage.FINISHED or (self.too_few and not unseen)
        if not (self.plan.weekly and ran_its_course):
            return None
        return Tournament(
            venue=self.venue,
            plan=self.plan,
            crosstable=replace(
                self.crosstable, stage=Stage.OPEN, entrants=(), pairings=(), ends_at=None
            ),
            starts_at=self._next_date(now, zone),
            first_start=self.first_start,
            created_at=now,
        )

    def _next_date(self, now: datetime, zone: tzinfo) -> datetime:
        assert self.first_start is not None
        return next_weekly(self.first_start, max(now, self.starts_at or now), self._own_zone(zone))

    def _own_zone(self, servers: tzinfo) -> tzinfo:
        return read_zone(self.plan.zone) if self.plan.zone else servers


def expected_length(tournament: Tournament) -> timedelta:
    """A round lasts as long as its slowest pair. They are taken to use three quarters of a whole
    match's time, or a quarter of the time for each move."""
    crosstable, plan = tournament.crosstable, tournament.plan
    if crosstable.minutes:
        return timedelta(minutes=crosstable.minutes)
    players = max(len(crosstable.entrants), 0 if crosstable.pairings else _FEWEST_EXPECTED)
    rounds = crosstable.format.rounds(players, crosstable.rounds_asked)
    if crosstable.every:
        return rounds * crosstable.every.length
    if increment := plan.clock.increment:
        return rounds * plan.legs * (2 * plan.clock.length + _MOVES * increment) * 0.75
    return rounds * plan.legs * _MOVES * plan.clock.length / 4
