"""The entrants of a tournament and their pairings, and what changes them."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

from bot.features.tournaments.rules import errors
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.league import Every
from bot.features.tournaments.rules.pairing import Pairing, Result

if TYPE_CHECKING:
    from bot.features.tournaments.rules.format import Format

FEWEST_PLAYERS = 2
MOST_ROUNDS = 20
"""That an organiser may ask for."""
FEWEST_MINUTES, USUAL_MINUTES, MOST_MINUTES = 5, 30, 360
NO_SHOWS_TO_WITHDRAW = 2


class Stage(StrEnum):
    DRAFT = "draft"
    """Known only to its organiser, who has yet to say which of several times they meant."""
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @property
    def is_over(self) -> bool:
        return self in (Stage.FINISHED, Stage.CANCELLED)


@dataclass(frozen=True, slots=True)
class Crosstable:
    """Nothing depends on the order of the entrants or of the pairings."""

    format: "Format"
    rounds_asked: int | None = None
    stage: Stage = Stage.OPEN
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    minutes: int | None = None
    """An arena's length."""
    every: Every | None = None
    """Makes it a league."""
    ends_at: datetime | None = None
    """The end of an arena, or of a league's latest round."""

    @classmethod
    def create(
        cls,
        format: "Format",
        rounds: int | None = None,
        minutes: int | None = None,
        every: Every | None = None,
    ) -> "Crosstable":
        if rounds is not None and not format.takes_rounds:
            raise errors.RoundsAreFixed
        if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
            raise errors.RoundsOutOfRange(MOST_ROUNDS)
        if minutes is not None and format.has_rounds:
            raise errors.MinutesNeedArena
        if minutes is not None and not FEWEST_MINUTES <= minutes <= MOST_MINUTES:
            raise errors.MinutesOutOfRange(FEWEST_MINUTES, MOST_MINUTES)
        if every and not format.can_be_league:
            raise errors.CannotBeLeague
        minutes = None if format.has_rounds else minutes or USUAL_MINUTES
        return cls(format, rounds, minutes=minutes, every=every)

    @property
    def round(self) -> int:
        """The latest that is paired, or 0."""
        return max((pairing.round for pairing in self.pairings), default=0)

    @property
    def rounds(self) -> int:
        """How many are planned. Late joiners can add to them."""
        players = len(self.entrants)
        return self.format.rounds(players, self.rounds_asked) if players >= FEWEST_PLAYERS else 0

    @property
    def playing(self) -> int:
        """How many pairings are open."""
        return sum(pairing.is_open for pairing in self.pairings)

    @property
    def by_entrant(self) -> dict[int, list[Pairing]]:
        series: dict[int, list[Pairing]] = {entrant.number: [] for entrant in self.entrants}
        for pairing in self.pairings:
            for number in pairing.entrants:
                series[number].append(pairing)
        return series

    @property
    def by_seed(self) -> list[Entrant]:
        """Before the start, in order of joining."""
        return sorted(self.entrants, key=lambda entrant: (entrant.seed, entrant.number))

    @property
    def takes_entrants(self) -> bool:
        """Unless it is full."""
        late = self.stage is Stage.RUNNING and self.format.takes_late_joiner(self)
        return self.stage is Stage.OPEN or late

    @property
    def can_be_skipped(self) -> bool:
        """Whether it is a league with a round still to be paired."""
        more = self.stage is Stage.RUNNING and self.round < self.rounds
        return self.every is not None and (self.stage is Stage.OPEN or more)

    def time_is_up(self, now: datetime) -> bool:
        return self.ends_at is not None and now >= self.ends_at

    def with_entrant(self, changed: Entrant) -> "Crosstable":
        entrants = (changed if each.number == changed.number else each for each in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def join(self, rating: float, ready_at: datetime | None = None) -> "Crosstable":
        """Adds an entrant, as the last of ``entrants``. A late joiner starts with no points."""
        self._refuse_if_over()
        count = len(self.entrants) + 1
        number = max((each.number for each in self.entrants), default=0) + 1
        entrant = Entrant(number, rating, ready_at=ready_at)
        if self.stage is Stage.RUNNING:
            if not self.takes_entrants:
                raise errors.TooLateToJoin
            entrant = replace(entrant, seed=count, first_round=self.round + 1)
        if count > self.format.most_players:
            raise errors.TournamentFull(self.format.most_players)
        return replace(self, entrants=(*self.entrants, entrant))

    def withdraw(self, number: int, why: Exit) -> "Crosstable":
        """Before the start this frees the place. Afterwards it is final: results stay, and the
        pairing in hand is forfeited at once, since its board may never have been seen.
        """
        if self.stage.is_over:
            return self
        if self.stage is Stage.OPEN:
            staying = tuple(each for each in self.entrants if each.number != number)
            return replace(self, entrants=staying)
        entrants = tuple(
            replace(each, withdrawn=why)
            if each.number == number and (not each.withdrawn or why is Exit.REMOVED)
            else each
            for each in self.entrants
        )
        pairings = tuple(p.forfeited_by({number}) if p.is_open else p for p in self.pairings)
        return replace(self, entrants=entrants, pairings=pairings)

    def with_ban(self, number: int, banned: bool) -> "Crosstable":
        """For a finished one. Someone who was withdrawn before its end stays so."""
        old, new = (None, Exit.BANNED) if banned else (Exit.BANNED, None)
        entrants = tuple(
            replace(each, withdrawn=new) if (each.number, each.withdrawn) == (number, old) else each
            for each in self.entrants
        )
        return replace(self, entrants=entrants)

    def start(self, random: Random) -> "Crosstable":
        """Seeds by rating, and by lot among equal ratings. ``next_step`` pairs the first round."""
        self._refuse_if_over()
        if self.stage is Stage.RUNNING:
            raise errors.TournamentStarted
        self.require_enough()
        ranked = sorted(self.by_seed, key=lambda entrant: (-entrant.rating, random.random()))
        seeded = tuple(replace(entrant, seed=seed) for seed, entrant in enumerate(ranked, 1))
        return replace(self, stage=Stage.RUNNING, entrants=seeded)

    def cancel(self) -> "Crosstable":
        """Voids the series that are still open."""
        self._refuse_if_over()
        pairings = tuple(
            replace(each, result=Result.VOID) if each.is_open else each for each in self.pairings
        )
        return replace(self, stage=Stage.CANCELLED, pairings=pairings)

    def require_enough(self) -> None:
        if len(self.entrants) < FEWEST_PLAYERS:
            raise errors.TooFewPlayers(FEWEST_PLAYERS)

    def _refuse_if_over(self) -> None:
        if self.stage.is_over:
            raise errors.TournamentOver


def next_step(crosstable: Crosstable, now: datetime) -> Crosstable:
    """Follows the start, a result, a withdrawal or the time. New pairings come last, and the open
    ones need a match. Pairing a large Swiss round is too slow for the event loop.
    """
    if crosstable.stage is not Stage.RUNNING:
        return crosstable
    if crosstable.format.has_rounds:
        crosstable = _without_no_shows(crosstable)
    # A round of nothing but byes and walkovers is over as soon as it is paired.
    while due := crosstable.format.to_pair(crosstable, now):
        round = crosstable.round + 1
        away = {e.number for e in crosstable.entrants if e.withdrawn or round in e.skips}
        due = [p if p.result is Result.SKIPPED else p.forfeited_by(away) for p in due]
        crosstable = replace(crosstable, pairings=(*crosstable.pairings, *due))
        if crosstable.every:
            break
    over = crosstable.format.is_over(crosstable, now)
    return replace(crosstable, stage=Stage.FINISHED) if over else crosstable


def _without_no_shows(crosstable: Crosstable) -> Crosstable:
    skips = {entrant.number: entrant.skips for entrant in crosstable.entrants}
    missed = Counter(n for p in crosstable.pairings for n in p.absent if p.round not in skips[n])
    for number in (number for number, times in missed.items() if times >= NO_SHOWS_TO_WITHDRAW):
        crosstable = crosstable.withdraw(number, Exit.NO_SHOWS)
    return crosstable
