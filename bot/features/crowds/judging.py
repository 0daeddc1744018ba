"""Which of a crowd's moves were best, for its review."""

from collections.abc import Mapping

from bot.engine.solver import Solver
from bot.games.analysis import NOTICEABLE, Value
from bot.games.rules import M, P

_BEST_FIRST = (Value.WIN, Value.DRAW, Value.LOSS)


def best_moves(solver: Solver[P, M], positions: Mapping[int, P]) -> dict[tuple[int, str], bool]:
    """For each turn and legal move, whether no move was better. What is unproved is left out.

    It goes backwards, and stops searching after a position that was too large.
    """
    found: dict[tuple[int, str], bool] = {}
    searching = True
    for turn in sorted(positions, reverse=True):
        position = positions[turn]
        if searching or solver.is_quick(position):
            judged = _judge(solver, position)
            searching = searching and bool(judged)
            found |= {(turn, str(move)): best for move, best in judged.items()}
    return found


def _judge(solver: Solver[P, M], position: P) -> dict[M, bool]:
    scores = solver.score(position)
    values = set(scores.values())
    if Value.CHANCE in values:
        chances = solver.solve(position).chances
        most = max(chances.values())
        return {move: most - chance < NOTICEABLE for move, chance in chances.items()}
    if Value.UNKNOWN in values and Value.WIN not in values:
        return {}
    best = min(values - {Value.UNKNOWN}, key=_BEST_FIRST.index)
    return {move: value is best for move, value in scores.items() if value is not Value.UNKNOWN}
