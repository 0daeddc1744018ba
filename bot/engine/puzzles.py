"""Puzzles: positions drawn at random until the solver proves a narrow win.

``bot.engine.<game>.puzzles.families(options)`` says where to look for them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from importlib import import_module
from math import ceil
from random import Random
from typing import Any

from bot.domain.analysis import Puzzle, Value
from bot.domain.players import Level
from bot.engine.solvers import Solvers
from bot.games.rules import AnyRules, Options, replay

DAYS_WITHOUT_REPEAT = 365
_MOST_DRAWS = 100_000

Candidate = tuple[AnyRules, Sequence[Any]]
"""A variant and its preset moves."""


@dataclass(frozen=True, slots=True)
class Family:
    """Positions of one kind and difficulty, all small enough to solve exactly at once.

    No two medium or hard families of a game may share a position, or its symmetric image.
    """

    level: Level
    draw: Callable[[Random], Candidate]
    in_two: bool | None = None
    """Whether the solver's second move must end the match, or must not be able to."""


def daily_puzzle(solvers: Solvers, game: str, day: date) -> Puzzle:
    """The same in every process, and unlike that of any day less than 365 away.

    A hash that is equal for symmetric images cuts each family into shares, and each day of a
    365-day cycle draws from a share of its own, so no day needs to know another's puzzle.
    """
    families = [family for family in _families(game, {}) if family.level is not Level.EASY]
    Random(game).shuffle(families)
    shares = ceil(DAYS_WITHOUT_REPEAT / len(families))
    share, index = divmod(day.toordinal() % DAYS_WITHOUT_REPEAT, len(families))

    def in_share(rules: AnyRules, position: Any) -> bool:
        identity = repr((rules.fingerprint(position), len(rules.moves(position))))
        return int.from_bytes(sha256(identity.encode()).digest()) % shares == share

    return _find(solvers, [families[index]], Random(f"{game} {day}"), in_share)


def practice_puzzle(
    solvers: Solvers, game: str, level: Level, rng: Random, options: Options
) -> Puzzle:
    """Raises ``Unreadable`` for an option that the game refuses."""
    families = [family for family in _families(game, options) if family.level is level]
    return _find(solvers, families, rng, lambda rules, position: True)


def _families(game: str, options: Options) -> list[Family]:
    return list(import_module(f"bot.engine.{game}.puzzles").families(options))


def _find(
    solvers: Solvers,
    families: Sequence[Family],
    rng: Random,
    wanted: Callable[[AnyRules, Any], bool],
) -> Puzzle:
    for _ in range(_MOST_DRAWS):
        family = rng.choice(families)
        rules, moves = family.draw(rng)
        position = replay(rules, moves)[-1]
        if wanted(rules, position) and _is_puzzle(solvers, rules, position, family.in_two):
            return Puzzle(rules.key, tuple(map(str, moves)))
    raise RuntimeError(f"No puzzle turned up in {_MOST_DRAWS} positions.")


def _is_puzzle(solvers: Solvers, rules: AnyRules, position: Any, in_two: bool | None) -> bool:
    solver = solvers.solver(rules)
    solution = solver.solve(position)
    if solution.value is not Value.WIN or not 1 <= len(solution.best) <= 2:
        return False
    if any(_wins_at_once(rules, position, move) for move in solution.best):
        return False
    scores = solver.score(position)  # On a large board, ``best`` need not be complete.
    keys = [move for move, value in scores.items() if value is Value.WIN]
    if Value.UNKNOWN in scores.values() or len(keys) > 2 or len(scores) < 2 * len(keys) + 1:
        return False
    if any(_wins_at_once(rules, position, move) for move in keys):
        return False
    return in_two is None or in_two == any(_wins_in_two(rules, position, move) for move in keys)


def _wins_at_once(rules: AnyRules, position: Any, move: Any) -> bool:
    """Whether ``move`` wins, or leaves only a reply that loses, such as the last chip."""
    after = rules.play(position, move)
    result = rules.result(after)
    if result is None and len(replies := rules.moves(after)) == 1:
        result = rules.result(rules.play(after, replies[0]))
    return result is not None and result.winner is position.turn


def _wins_in_two(rules: AnyRules, position: Any, move: Any) -> bool:
    after = rules.play(position, move)
    return all(
        any(_wins_at_once(rules, reached, finish) for finish in rules.moves(reached))
        for reached in (rules.play(after, reply) for reply in rules.moves(after))
    )
