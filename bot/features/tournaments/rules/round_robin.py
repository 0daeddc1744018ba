"""Everyone meets everyone, by the circle method."""

from bot.features.tournaments.rules.crosstable import Crosstable
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.pairing import Pairing, bye
from bot.features.tournaments.rules.scores import Series
from bot.text import msg, msg_in


class RoundRobin(Format):
    name = "round-robin"
    choice = msg_in("choice", "round-robin")
    title = msg_in("format", "Round robin")
    suits = msg("Everyone plays everyone, in a small group")
    most_players = 16
    can_be_league = True

    def points(self, series: Series) -> dict[int, float]:
        """A bye is a rest, which scores nothing."""
        return super().points({n: [p for p in own if p.second] for n, own in series.items()})

    def next_round(self, crosstable: Crosstable) -> list[Pairing]:
        """The withdrawn keep their turns, so that every opponent has the same point from them.

        An odd number of entrants stand in a circle. Each round one is the pivot, and those at the
        same distance on either side of it meet. The pivot rests, or meets the one left over.
        """
        circle = [entrant.number for entrant in crosstable.by_seed]
        left_over = None if len(circle) % 2 else circle.pop()
        pivot = crosstable.round
        round = pivot + 1
        pairs = []
        if left_over is not None:
            pairs.append((left_over, circle[pivot]) if pivot % 2 else (circle[pivot], left_over))
        for distance in range(1, len(circle) // 2 + 1):
            ahead, behind = circle[(pivot + distance) % len(circle)], circle[pivot - distance]
            pairs.append((ahead, behind) if distance % 2 else (behind, ahead))
        pairings = [Pairing(round, order, *pair) for order, pair in enumerate(pairs, 1)]
        if left_over is None:
            pairings.append(bye(round, len(pairs) + 1, circle[pivot]))
        return pairings
