"""Fresh TacTix starts: connected shapes on which neither mirroring nor greed wins."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from bot.engine.solver import AnySolver
from bot.engine.solvers import Solvers
from bot.engine.starts import Start, suits_dice
from bot.engine.taking import wins_by_parity
from bot.games.analysis import Value
from bot.games.grid import Run, invites_a_mirror, islands, squares_of
from bot.games.rules import Seat
from bot.games.shapes import KEYPAD, cropped
from bot.games.tactix import TactixPosition, TactixRules
from bot.games.taking import LEAST_CHIPS, RuleSet

_MOST_CHIPS = 17
"""With fewer holes than this leaves, nearly every shape is a move away from a symmetry."""
_MOST_DRAWS = 50_000


def candidates(
    solvers: Solvers, rules: TactixRules, winner: Seat | None, rng: Random
) -> Iterator[Start]:
    taking = rules.taking
    keypad = TactixRules(KEYPAD, taking)
    solver = solvers.solver(keypad)  # Its one table answers for every shape.
    most = min(max(rules.shape.chips.bit_count(), LEAST_CHIPS + 3), _MOST_CHIPS)
    counts = [n for n in range(most - 3, most + 1) if not wins_by_parity(taking, 1, n - 1)]
    squares = [1 << square for square in squares_of(KEYPAD.chips)]
    for _ in range(_MOST_DRAWS):
        chips = sum(rng.sample(squares, rng.choice(counts)))
        if len(islands(chips)) > 1:
            continue
        if _needs_thought(solver, keypad, chips, winner) and not invites_a_mirror(chips):
            yield Start(TactixRules(cropped(chips), taking).key)


def _needs_thought(solver: AnySolver, rules: TactixRules, chips: int, winner: Seat | None) -> bool:
    """If the first seat wins, it is by few moves and no longest run. If the second does, at least
    a third of the openings have no longest run as a winning answer."""
    start = TactixPosition(chips)
    if rules.dice:
        return suits_dice(solver.solve(start).chance, winner)
    scores = solver.score(start)
    keys = sum(value is Value.WIN for value in scores.values())
    if winner not in (None, Seat.FIRST if keys else Seat.SECOND):
        return False
    if keys:
        return 4 * keys <= len(scores) and _greed(scores) == 0
    # In game 2 a winning answer is nearly always as long as the limit allows, and the art is in
    # choosing which. There it is enough that most of the longest runs lose.
    allowed = 0.4 if rules.taking.rule_set is RuleSet.GAME_2 else 0
    answers = (solver.score(rules.play(start, move)) for move in scores)
    return 3 * sum(_greed(answer) <= allowed for answer in answers) >= len(scores)


def _greed(scores: dict[Run, Value]) -> float:
    """The share of the longest runs that win."""
    longest = max(move.length for move in scores)
    return fmean(value is Value.WIN for move, value in scores.items() if move.length == longest)
