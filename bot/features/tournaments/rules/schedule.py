"""Looking ahead in a Swiss: can those who have not met still fill the rounds that are left?"""

from collections.abc import Set
from random import Random

Pair = tuple[int, int]
"""Two nodes, the lesser first."""

_TRIES_A_PLACE = 60


def fill(nodes: int, unmet: Set[Pair], rounds: int) -> list[list[Pair]] | None:
    """So many rounds that each pair every node, and use no pair twice.

    It gives a node that is idle in some round an opponent there, and undoes the one pairing that
    is in the way (the hill-climbing of Dinitz and Stinson). ``None`` if that does not come to an
    end soon, which nearly always means that there are no such rounds.
    """
    choices: list[list[int]] = [[] for _ in range(nodes)]
    for one, other in sorted(unmet):
        choices[one].append(other)
        choices[other].append(one)
    if min(map(len, choices)) < rounds:
        return None
    random = Random(0)
    idle = [(round, node) for round in range(rounds) for node in range(nodes)]
    opponents: dict[tuple[int, int], int] = {}
    meet_in: dict[tuple[int, int], int] = {}
    for _ in range(_TRIES_A_PLACE * nodes * rounds):
        if not idle:
            break
        round, node = random.choice(idle)
        other = random.choice(choices[node])
        in_the_way = [(meet_in[node, other], other)] if (node, other) in meet_in else []
        in_the_way += [(round, other)] if (round, other) in opponents else []
        # Undoing both, now and then, gets it out of a dead end.
        if len(in_the_way) == 2 and random.random() * nodes * rounds > 1:
            continue
        for when, one in in_the_way:
            its = opponents.pop((when, one))
            del opponents[when, its], meet_in[one, its], meet_in[its, one]
            idle += [(when, one), (when, its)]
        for one, its in ((node, other), (other, node)):
            opponents[round, one], meet_in[one, its] = its, round
            idle.remove((round, one))
    if idle:
        return None
    return [
        [(node, other) for node in range(nodes) if node < (other := opponents[round, node])]
        for round in range(rounds)
    ]
