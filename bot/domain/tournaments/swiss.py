"""Swiss pairing, as the cheapest way to match everyone.

No pair meets twice, even if their series was not played, and nobody has two byes. Within those
rules each of these aims outweighs all the later ones together:

1. Nobody has one seat three times more than the other.
2. The bye goes to the lowest score.
3. Opponents' scores are close: the squares of the gaps add up to the least.
4. The bye goes to someone who has not just joined and has not won by forfeit.
5. Each has the seat that they have had less, or else the one that they did not have last.
6. Among equal scores, the top half of the seeds meets the bottom half in order. Between scores,
   neighbours meet. The bye goes to the lowest seed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

from bot.domain.tournaments.pairing import Pairing, bye
from bot.domain.tournaments.seats import Seats, seated, seats_so_far
from bot.domain.tournaments.standings import points_of
from bot.domain.tournaments.tournament import Tournament

# The weights of the aims. Each is more than 128 boards can cost under all the later aims, and the
# sum fits the 128 bits that rustworkx computes in.
_LOPSIDED_SEATS = 1 << 80
_BYE_SCORE = 1 << 70
_SCORE_GAP = 1 << 50
_UNEARNED_BYE = 1 << 40
_SAME_SEAT_OWED = 1 << 25
_CEILING = 1 << 90


@dataclass(frozen=True, slots=True)
class _Player:
    number: int
    rank: int
    """From 0, by score and then by seed."""
    half_points: int
    peers: int
    """How many have this score."""


def next_round(tournament: Tournament) -> list[Pairing]:
    """Empty if the rules leave no way to pair everyone, which ends the tournament early."""
    players = _ranked(tournament)
    if len(players) < 2:
        return []
    seats = seats_so_far(tournament.pairings)
    costs = list(_pair_costs(tournament, players, seats))
    if len(players) % 2:
        costs += _bye_costs(tournament, players)
    nodes = len(players) + len(players) % 2
    matched = _cheapest_matching(nodes, costs)
    if 2 * len(matched) < nodes:
        return []
    round = tournament.round + 1
    matched.sort(key=lambda ranks: (ranks[1] == len(players), ranks))
    return [
        bye(round, board, players[high].number)
        if low == len(players)
        else seated(round, board, players[high].number, players[low].number, seats)
        for board, (high, low) in enumerate(matched, 1)
    ]


def _ranked(tournament: Tournament) -> list[_Player]:
    points = points_of(tournament)
    numbers = [entrant.number for entrant in tournament.by_seed if not entrant.withdrawn]
    numbers.sort(key=points.__getitem__, reverse=True)
    players: list[_Player] = []
    for score, group in groupby(numbers, points.__getitem__):
        peers = list(group)
        for number in peers:
            players.append(_Player(number, len(players), int(2 * score), len(peers)))
    return players


def _pair_costs(
    tournament: Tournament, players: list[_Player], seats: dict[int, Seats]
) -> Iterator[tuple[int, int, int]]:
    """Two ranks and the cost of their meeting, for each pair that may meet."""
    met = {(pairing.first, pairing.second) for pairing in tournament.pairings}
    for high, low in combinations(players, 2):
        if (high.number, low.number) in met or (low.number, high.number) in met:
            continue
        gap = high.half_points - low.half_points
        ideal_distance = 1 if gap else high.peers // 2
        cost = gap**2 * _SCORE_GAP + (low.rank - high.rank - ideal_distance) ** 2
        yield high.rank, low.rank, cost + _seat_cost(seats[high.number], seats[low.number])


def _seat_cost(one: Seats, other: Seats) -> int:
    if one.balance * other.balance > 0:
        lopsided = abs(one.balance) >= 2 and abs(other.balance) >= 2
        return _LOPSIDED_SEATS if lopsided else 4 * _SAME_SEAT_OWED
    owed_the_same = (one.balance or one.latest) * (other.balance or other.latest) > 0
    return _SAME_SEAT_OWED if owed_the_same else 0


def _bye_costs(tournament: Tournament, players: list[_Player]) -> Iterator[tuple[int, int, int]]:
    """The bye is one more opponent, ranked after everyone."""
    had_bye = {pairing.first for pairing in tournament.pairings if pairing.second is None}
    unearned = {pairing.winner for pairing in tournament.pairings if not pairing.was_played}
    unearned |= {each.number for each in tournament.entrants if each.first_round > tournament.round}
    for player in players:
        if player.number not in had_bye:
            cost = player.half_points * _BYE_SCORE + (player.number in unearned) * _UNEARNED_BYE
            yield player.rank, len(players), cost + (len(players) - player.rank) * len(players)


def _cheapest_matching(nodes: int, costs: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """As many pairs as there can be, each with its lesser node first."""
    import rustworkx  # Large, and most runs pair nobody.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(costs)
    matching = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: _CEILING - cost
    )
    return [(min(pair), max(pair)) for pair in matching]
