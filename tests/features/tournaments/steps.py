"""Bringing results to a crosstable with no matches, and seeing what a step has changed."""

from dataclasses import replace
from types import SimpleNamespace

from bot.features.tournaments.rules import crosstable as rules
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.pairing import Result
from tests.clock import FakeClock


class Crosstable(rules.Crosstable):
    def record(self, key, result):
        """As when a series ends or is voided. A bye has no series."""

        def ended(pairing):
            voided = result is Result.VOID and pairing.second
            return replace(pairing, result=result) if voided else pairing.ended(result)

        return replace(self, pairings=tuple(ended(p) if p.key == key else p for p in self.pairings))


def next_step(before):
    after, known = rules.next_step(before, FakeClock()()), len(before.pairings)
    return SimpleNamespace(
        crosstable=after,
        withdrawn=tuple(each.number for each in set(after.entrants) - set(before.entrants)),
        paired=after.pairings[known:],
        finished=before.stage is Stage.RUNNING and after.stage is Stage.FINISHED,
        waits=after == before,
    )
