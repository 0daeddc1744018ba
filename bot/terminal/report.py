"""What ``nttbot solve`` tells a person about a position."""

from collections.abc import Iterator, Mapping
from random import Random
from textwrap import fill
from time import monotonic
from typing import Any

from bot.engine.coach import hint
from bot.engine.defence import best_line
from bot.engine.solver import AnySolver
from bot.games.analysis import Hint, Value, by_chance
from bot.games.rules import ROLLS, AnyRules
from bot.text import ENGLISH

_WIDTH = 79
_LINE_SECONDS = 2
"""On a large board each move is a search of its own, so the line stops after this long."""
_GROUPS = {Value.WIN: "Win", Value.DRAW: "Draw", Value.UNKNOWN: "Not proved", Value.LOSS: "Lose"}


def report(solver: AnySolver, rules: AnyRules, position: Any, every_move: bool) -> Iterator[str]:
    """Paragraphs, each as soon as it is known."""
    yield f"{ENGLISH(rules.title)}\n\n{_aligned(rules.write_board(position))}\n"
    if result := rules.result(position):
        won = Value.WIN if result.winner is position.turn else Value.LOSS
        value = Value.DRAW if result.winner is None else won
        yield f"Value: {value} for the player whose turn it would be; play is over."
        return
    yield f"To move: {ENGLISH(rules.prompt(position))}"
    yield from (_with_dice if rules.dice else _without_dice)(solver, rules, position)
    if every_move and rules.moves(position):
        yield "\nEvery move:"
        if rules.dice:
            yield from chance_lines(solver.solve(position).chances)
        else:
            yield from _by_value(solver.score(position))


def chance_lines(chances: Mapping[Any, float]) -> Iterator[str]:
    """A line for each chance that a move gives, best first."""
    for chance, moves in by_chance(chances).items():
        yield _listed(f"  {ENGLISH(chance):>5}", moves)


def _by_value(scores: Mapping[Any, Value]) -> Iterator[str]:
    for value, label in _GROUPS.items():
        if moves := [move for move in scores if scores[move] is value]:
            yield _listed(f"  {label}", moves)


def _with_dice(solver: AnySolver, rules: AnyRules, position: Any) -> Iterator[str]:
    solution = solver.solve(position)
    yield f"Chance: {solution.chance:.6f} for the player to move."
    if solution.best:
        yield _listed("Best moves", solution.best)
        yield from _advice(hint(solver, position, Random(0)))
        return
    for roll in ROLLS:
        rolled = solver.solve(rules.rolled(position, roll))
        yield _listed(f"After a {roll} it is {rolled.chance:.6f}, by", rolled.best)


def _without_dice(solver: AnySolver, rules: AnyRules, position: Any) -> Iterator[str]:
    solution = solver.solve(position)
    if not solution.exact:
        yield "Value: unknown; the search ended without a proof."
        yield _listed("Best guess", solution.best)
        return
    yield f"Value: {solution.value} for the player to move."
    if solution.value is not Value.LOSS:
        yield _listed("Best moves", solution.best)
    advice = hint(solver, position, Random(0))
    yield from _advice(advice)
    yield ""
    if within := advice.explanation.within:
        yield f"Length: a win within {within} of the mover's moves."
    yield _wrapped(f"Best line: {', '.join(_line(solver, rules, position, advice.move))}", "  ")


def _line(solver: AnySolver, rules: AnyRules, position: Any, first: Any) -> Iterator[str]:
    """Hard against Hard. It ends in "..." where it is cut short."""
    stop, position = monotonic() + _LINE_SECONDS, rules.play(position, first)
    yield str(first)
    for move in best_line(solver, rules, position):
        yield str(move)
        position = rules.play(position, move)
        if monotonic() > stop and not rules.result(position) and not solver.is_quick(position):
            yield "..."
            return


def _advice(advice: Hint[Any]) -> Iterator[str]:
    yield _wrapped(f"Try {advice.move}: {ENGLISH(advice.explanation.text)}")
    if advice.explanation.working:
        yield f"\n{ENGLISH(advice.explanation.working)}"


def _listed(label: str, moves: Any) -> str:
    return _wrapped(f"{label}: {' '.join(sorted(map(str, moves)))}", "    ")


def _wrapped(text: str, indent: str = "") -> str:
    return fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _aligned(board: str) -> str:
    rows = [row.split() for row in board.split("/")]
    width = max(len(cell) for row in rows for cell in row)
    return "\n".join("  " + " ".join(cell.rjust(width) for cell in row) for row in rows)
