"""Hints and reviews for any game. Only what is proved is given a value."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from bot.engine.solver import Solver
from bot.games.analysis import DiceTurn, Hint, Review, ReviewedMove, Solution, Value
from bot.games.players import Level
from bot.games.rules import M, P, Rules, Seat, replay

_BEST_FIRST = (Value.WIN, Value.DRAW, Value.UNKNOWN, Value.LOSS)


def hint(solver: Solver[P, M], position: P, rng: Random) -> Hint[M]:
    """A best move in an unfinished position, and the reason for it."""
    return _hint(solver, position, solver.solve(position), rng)


def review(
    solver: Solver[P, M],
    rules: Rules[P, M],
    moves: Sequence[M],
    first: int = 0,
    rolls: Sequence[int] = (),
    start: P | None = None,
) -> Review[M]:
    """Judges ``moves[first:]``; those before were preset. The rest is as for ``replay``.

    However large the board, at most three of its positions are searched in vain.
    """
    positions, played = replay(rules, moves, start)[first:], moves[first:]
    if rules.dice:
        return _review_dice(solver, rules, positions, played, rolls[first : len(moves)])
    solutions = _solve(solver, positions)
    values = _derive(rules, positions, played, solutions)
    reviewed = []
    for i, move in enumerate(played):
        position, before, after = positions[i], values[i], values[i + 1].opposite
        verdict = ReviewedMove(position.turn, move, before, after)
        if verdict.mistake:
            better = _better(solver, position, solutions[i], move)
            verdict = replace(verdict, better=better)
        reviewed.append(verdict)
    for_first_seat = (
        value if position.turn is Seat.FIRST else value.opposite
        for position, value in zip(positions, values, strict=True)
    )
    return Review(tuple(reviewed), tuple(for_first_seat))


def _review_dice(
    solver: Solver[P, M],
    rules: Rules[P, M],
    positions: Sequence[P],
    played: Sequence[M],
    rolls: Sequence[int],
) -> Review[M]:
    """``positions`` are those before each roll."""
    chances = [solver.solve(position).chance or 0.0 for position in positions]
    reviewed = []
    for i, (move, roll) in enumerate(zip(played, rolls, strict=True)):
        position = rules.rolled(positions[i], roll)
        options = solver.solve(position).chances
        best, worst = max(options.values()), min(options.values())
        turn = DiceTurn(roll, chances[i], best, worst, options[move])
        verdict = ReviewedMove(position.turn, move, Value.CHANCE, Value.CHANCE, dice=turn)
        if verdict.mistake:
            verdict = replace(verdict, better=hint(solver, position, Random(0)))
        reviewed.append(verdict)
    for_first_seat = (
        chance if position.turn is Seat.FIRST else 1 - chance
        for position, chance in zip(positions, chances, strict=True)
    )
    return Review(tuple(reviewed), (Value.CHANCE,) * len(positions), tuple(for_first_seat))


def _hint(solver: Solver[P, M], position: P, solution: Solution[M], rng: Random) -> Hint[M]:
    if solution.best and not solution.exact:
        move = solution.best[0]  # Hard would only repeat the search that has just failed.
    else:
        move = solver.choose(position, Level.HARD, rng)
        if solution.best and move not in solution.best:
            move = rng.choice(solution.best)  # Only these are proved to keep the value.
    return Hint(move, solution.value, solver.explain(position, move), solution.chances)


def _better(solver: Solver[P, M], position: P, solution: Solution[M], mistake: M) -> Hint[M]:
    if solution.exact:
        # A review is worked out afresh for each page, and must name the same move each time.
        return _hint(solver, position, solution, Random(0))
    # The value was derived, so a better move exists, but it may not be found.
    scores = {move: value for move, value in solver.score(position).items() if move != mistake}
    move = min(scores, key=lambda m: (_BEST_FIRST.index(scores[m]), m not in solution.best))
    value = Value.WIN if scores[move] is Value.WIN else Value.UNKNOWN
    return Hint(move, value, solver.explain(position, move))


def _solve(solver: Solver[P, M], positions: Sequence[P]) -> list[Solution[M]]:
    """Goes forwards, since the table of an early position answers the later ones.

    Where that fails, the positions just after are likely to be as hard, so it goes backwards from
    the end until those fail too.
    """
    found: dict[int, Solution[M]] = {}

    def sweep(indexes: Iterable[int], failures: int) -> None:
        for i in indexes:
            if i not in found and (failures > 0 or solver.is_quick(positions[i])):
                found[i] = solver.solve(positions[i])
                failures -= not found[i].exact

    indexes = range(len(positions))
    sweep(indexes, failures=1)
    sweep(reversed(indexes), failures=2)
    return [found.get(i, Solution(Value.UNKNOWN, ())) for i in indexes]


def _derive(
    rules: Rules[P, M],
    positions: Sequence[P],
    played: Sequence[M],
    solutions: Sequence[Solution[M]],
) -> list[Value]:
    """Each position's value, with the gaps filled that its neighbours prove."""
    values = [solution.value for solution in solutions]
    steps = range(len(played))
    for i in (*reversed(steps), *steps):
        before, after = values[i], values[i + 1]
        if (before is Value.UNKNOWN) == (after is Value.UNKNOWN):
            continue
        forced = len(rules.moves(positions[i])) == 1
        kept = solutions[i].exact and played[i] in solutions[i].best
        if before is Value.UNKNOWN:
            if forced or after is Value.LOSS:
                values[i] = after.opposite
        elif forced or kept or before is Value.LOSS:
            values[i + 1] = before.opposite
    return values
