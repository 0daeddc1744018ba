"""Swiss pairing, as the cheapest way to match everyone.

A pair meets again, or somebody has a second bye, only where there is no other way. To keep it from
coming to that, a round must leave a way to pair the later ones. Within those rules each of these
aims outweighs all the later ones together:

1. Nobody has one seat three times more than the other.
2. The bye goes to the lowest score.
3. Opponents' scores are close: the squares of the gaps add up to the least.
4. The bye goes to someone who has not just joined and has not won by forfeit.
5. Each has the seat that they have had less, or else the one that they did not have last.
6. Among equal scores, the top half of the seeds meets the bottom half in order. Between scores,
   neighbours meet. The bye goes to the lowest seed.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import combinations, groupby, islice

from bot.features.tournaments.rules.crosstable import Crosstable
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.pairing import Pairing, Result, Seats, bye, seated, seats_so_far
from bot.features.tournaments.rules.schedule import Pair, fill
from bot.features.tournaments.rules.scores import Series, Weighed
from bot.text import msg, msg_in

# The weights of the aims. Each is more than 128 pairs can cost under all the later aims, and the
# sum fits the 128 bits that rustworkx computes in.
_REPEAT = 1 << 90
_LOPSIDED_SEATS = 1 << 80
_BYE_SCORE = 1 << 70
_SCORE_GAP = 1 << 50
_UNEARNED_BYE = 1 << 40
_SAME_SEAT_OWED = 1 << 25
_CEILING = 1 << 100
_MOST_TRIED = 12
"""Ways to pair a round, before any that leaves a way on will do."""


@dataclass(frozen=True, slots=True)
class _Player:
    number: int
    rank: int
    """From 0, by score and then by seed."""
    half_points: int
    peers: int
    """How many have this score."""


class Swiss(Format):
    name = "swiss"
    choice = msg_in("choice", "swiss")
    title = msg_in("format", "Swiss")
    bye_means = msg("That counts as a win.")
    suits = msg("Everyone plays every round, against someone on a similar score")
    takes_rounds = can_be_league = True

    def rounds(self, players: int, asked: int | None = None) -> int:
        """Unless asked, as many as a knockout would have, and at least three."""
        return min(asked or max((players - 1).bit_length(), 3), super().rounds(players))

    def takes_late_joiner(self, crosstable: Crosstable) -> bool:
        return crosstable.round < self.rounds(len(crosstable.entrants) + 1, crosstable.rounds_asked)

    def next_round(self, crosstable: Crosstable) -> list[Pairing]:
        """Empty if fewer than two are left, which ends the tournament early."""
        players, round = _ranked(crosstable), crosstable.round + 1
        skipping = [e.number for e in crosstable.by_seed if round in e.skips and not e.withdrawn]
        if len(players) + len(skipping) < 2:
            return []
        paired = self._paired(crosstable, players) if players else []
        return paired + [
            Pairing(round, order, number, None, Result.SKIPPED)
            for order, number in enumerate(skipping, len(paired) + 1)
        ]

    def _paired(self, crosstable: Crosstable, players: list[_Player]) -> list[Pairing]:
        seats = seats_so_far(crosstable.pairings)
        met = Counter(
            frozenset(p.entrants) for p in crosstable.pairings if p.result is not Result.SKIPPED
        )
        costs = dict(_pair_costs(players, seats, met))
        if len(players) % 2:
            costs.update(_bye_costs(crosstable, players, met))
        nodes = len(players) + len(players) % 2
        matched = _looking_ahead(nodes, costs, crosstable.rounds - crosstable.round)
        round = crosstable.round + 1
        matched.sort(key=lambda ranks: (ranks[1] == len(players), ranks))
        return [
            bye(round, order, players[high].number)
            if low == len(players)
            else seated(round, order, players[high].number, players[low].number, seats)
            for order, (high, low) in enumerate(matched, 1)
        ]

    def weigh(
        self, series: Series, points: Mapping[int, float], rounds: int
    ) -> dict[int, list[Weighed]]:
        """By article 16 of FIDE's C.07 of 2024, a round that was not played counts as one against
        someone with the entrant's own points. To their opponents, each round that they missed
        after last being there is a draw.
        """
        missed = {n: {*range(1, rounds + 1)} - {p.round for p in own} for n, own in series.items()}
        adjusted = {}
        for number, own in series.items():
            last_there = max((p.round for p in own if number not in p.absent), default=0)
            adjusted[number] = points[number] + sum(r > last_there for r in missed[number]) / 2

        def weighed(number: int, pairing: Pairing) -> Weighed:
            other = pairing.opponent_of(number) if pairing.was_played else None
            return Weighed(adjusted[other] if other else points[number], pairing.score(number))

        return {
            number: [weighed(number, pairing) for pairing in own if not pairing.is_open]
            + [Weighed(points[number], 0)] * len(missed[number])
            for number, own in series.items()
        }


def _ranked(crosstable: Crosstable) -> list[_Player]:
    points = crosstable.format.points(crosstable.by_entrant)
    round = crosstable.round + 1
    numbers = [e.number for e in crosstable.by_seed if not (e.withdrawn or round in e.skips)]
    numbers.sort(key=points.__getitem__, reverse=True)
    players: list[_Player] = []
    for score, group in groupby(numbers, points.__getitem__):
        peers = list(group)
        for number in peers:
            players.append(_Player(number, len(players), int(2 * score), len(peers)))
    return players


def _pair_costs(
    players: list[_Player], seats: dict[int, Seats], met: Counter[frozenset[int]]
) -> Iterator[tuple[Pair, int]]:
    """Each two ranks, and the cost of their meeting."""
    for high, low in combinations(players, 2):
        gap = high.half_points - low.half_points
        ideal_distance = 1 if gap else high.peers // 2
        cost = gap**2 * _SCORE_GAP + (low.rank - high.rank - ideal_distance) ** 2
        cost += met[frozenset((high.number, low.number))] * _REPEAT
        yield (high.rank, low.rank), cost + _seat_cost(seats[high.number], seats[low.number])


def _seat_cost(one: Seats, other: Seats) -> int:
    if one.balance * other.balance > 0:
        lopsided = abs(one.balance) >= 2 and abs(other.balance) >= 2
        return _LOPSIDED_SEATS if lopsided else 4 * _SAME_SEAT_OWED
    owed_the_same = (one.balance or one.latest) * (other.balance or other.latest) > 0
    return _SAME_SEAT_OWED if owed_the_same else 0


def _bye_costs(
    crosstable: Crosstable, players: list[_Player], met: Counter[frozenset[int]]
) -> Iterator[tuple[Pair, int]]:
    """The bye is one more opponent, ranked after everyone."""
    unearned = {pairing.winner for pairing in crosstable.pairings if not pairing.was_played}
    unearned |= {each.number for each in crosstable.entrants if each.first_round > crosstable.round}
    for player in players:
        cost = player.half_points * _BYE_SCORE + (player.number in unearned) * _UNEARNED_BYE
        cost += met[frozenset((player.number,))] * _REPEAT
        yield (player.rank, len(players)), cost + (len(players) - player.rank) * len(players)


def _looking_ahead(nodes: int, costs: Mapping[Pair, int], rounds: int) -> list[Pair]:
    """The cheapest way that leaves the most of the rounds, this one included, free of repeats."""
    unmet = {pair: cost for pair, cost in costs.items() if cost < _REPEAT}
    choices = Counter(node for pair in unmet for node in pair)
    # While each can still meet half of the field, all can be paired (Dirac's theorem).
    if min(choices[node] for node in range(nodes)) - (rounds - 1) < nodes / 2:
        for ahead in range(rounds, 1, -1):
            if possible := fill(nodes, unmet.keys(), ahead):
                ways = islice(_cheapest_first(nodes, unmet), _MOST_TRIED)
                lasting = (way for way in ways if fill(nodes, unmet.keys() - way, ahead - 1))
                return next(lasting, possible[0])
    return cheapest_matching(nodes, costs)


def _cheapest_first(nodes: int, costs: Mapping[Pair, int]) -> Iterator[list[Pair]]:
    """Every way to pair all, by Murty's method: each other way lacks a pair of the cheapest."""
    found: list[tuple[int, list[Pair], Set[Pair]]] = []

    def consider(allowed: Set[Pair]) -> None:
        way = cheapest_matching(nodes, {pair: costs[pair] for pair in sorted(allowed)})
        if 2 * len(way) == nodes:
            heappush(found, (sum(costs[pair] for pair in way), way, allowed))

    consider(costs.keys())
    while found:
        _, way, allowed = heappop(found)
        yield way
        for pair in way:
            consider(allowed - {pair})
            allowed = {other for other in allowed if other == pair or set(other).isdisjoint(pair)}


def cheapest_matching(nodes: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """As many pairs as there can be."""
    import rustworkx  # Large, and most runs pair nobody.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from([(*pair, cost) for pair, cost in costs.items()])
    matching = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: _CEILING - cost
    )
    return sorted((min(pair), max(pair)) for pair in matching)
