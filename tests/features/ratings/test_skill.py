"""The rating of one result, against the library whose model it is."""

from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.features.ratings.standings import Rating, rate
from bot.games.rules import Seat


@pytest.mark.parametrize("winner", [*Seat, None])
def test_a_result_is_rated_as_openskill_rates_it(winner):
    model, rng = PlackettLuce(), Random(1)
    for _ in range(200):
        before = [Rating(rng.uniform(0, 50), rng.uniform(0.5, 8.4)) for _ in Seat]
        teams = [[model.rating(rating.mu, rating.sigma)] for rating in before]
        theirs = model.rate(teams, ranks=[float(winner is seat.other) for seat in Seat])
        for ours, (skill,) in zip(rate(*before, winner), theirs, strict=True):
            assert (ours.mu, ours.sigma) == pytest.approx((skill.mu, skill.sigma), abs=1e-12)
