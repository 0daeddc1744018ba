"""About how long a tournament takes."""

from datetime import timedelta

from bot.features.tournaments.rules.tournament import Tournament

_MOVES = 10
"""In a leg, by both players together."""
_FEWEST_EXPECTED = 4
"""Players, while people are still joining."""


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
