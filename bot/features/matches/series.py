"""Two legs from the same start, with the sides swapped, that count as one result."""

from dataclasses import dataclass

from bot.games.outcome import Outcome, Reason
from bot.games.rules import Seat


@dataclass(frozen=True, slots=True)
class Leg:
    number: int
    other_id: int | None = None
    """The other leg's match, once there is one."""
    earlier_winner: Seat | None = None
    """In the second leg, the seat of whoever won the first."""

    def score(self, outcome: Outcome | None) -> tuple[float, float]:
        """Each seat's points, given how this leg ended if it has."""
        winners = [self.earlier_winner] if self.number == 2 else []
        if outcome and outcome.reason.decides:
            # Whoever is absent from the first leg is not waited for in the second.
            forfeits = self.number == 1 and outcome.reason is Reason.TIMED_OUT
            winners += [outcome.winner] * (2 if forfeits else 1)
        drawn = winners.count(None) / 2
        return winners.count(Seat.FIRST) + drawn, winners.count(Seat.SECOND) + drawn

    def result(self, outcome: Outcome) -> Outcome | None:
        """Of the series, or ``None`` if the second leg is to follow."""
        if not outcome.reason.decides:
            return outcome
        first, second = self.score(outcome)
        if first + second < 2:
            return None
        return Outcome(outcome.reason, None if first == second else Seat(second > first))
