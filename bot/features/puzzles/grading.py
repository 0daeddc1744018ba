"""How hard a puzzle is, and a stock from which to take one of any rating."""

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from hashlib import blake2s
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from bot.engine.puzzles import practice_puzzle, wins_at_once
from bot.engine.solver import AnySolver
from bot.engine.solvers import Solvers
from bot.features.matches.setups import Setup
from bot.features.puzzles.rated import KNOWN_AFTER
from bot.features.puzzles.sources import SMALL_BOARDS, long_start, numbers_on
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.players import Level
from bot.games.rules import AnyRules

WEIGHTS = (857, 257, 244, 221)
"""Of ``Graded.traits``, as ``python -m benchmarks.puzzles --fit`` prints them."""

_MOST_MOVES = 8
_NEAR = 40
_ENOUGH = 3
"""With fewer to choose from, more are drawn."""
_MOST_DRAWS = 8
_SHORT_BELOW = 1250
_LONG_FROM = 1450
_STOCKED = 3000


class Choice(NamedTuple):
    """One turn of the player's, by how many moves there are of each sort."""

    winning: int
    tempting: int
    """They let the win slip, but not so that the opponent wins at once."""
    blunders: int

    @property
    def is_easy_to_guess(self) -> bool:
        return 2 * self.winning > sum(self)


@dataclass(frozen=True, slots=True)
class Graded:
    setup: Setup
    choices: tuple[Choice, ...]
    """The turns of its solution on which the player can go wrong, as they can on the first."""
    mark: str
    """A short hash, the same for turned and mirrored images."""

    @property
    def winning_share(self) -> float:
        return fmean(turn.winning / sum(turn) for turn in self.choices)

    @property
    def traits(self) -> tuple[float, ...]:
        return (
            1,
            math.log(len(self.choices)),
            1 - self.winning_share,
            fmean(turn.tempting / (turn.tempting + turn.winning) for turn in self.choices),
        )

    @property
    def rating(self) -> int:
        return round(sum(w * trait for w, trait in zip(WEIGHTS, self.traits, strict=True)))


def is_blunder(solver: AnySolver, rules: AnyRules, position: Any, wrong: Any) -> bool:
    after = rules.play(position, wrong)
    if rules.result(after):
        return True
    return any(wins_at_once(rules, after, reply) for reply in solver.solve(after).best)


def _start(solvers: Solvers, game: str, rng: Random, wanted: int) -> Setup:
    """A practice puzzle, or a won position of random play, which may be easier or harder than any
    of those: from a small board, from the usual one, or from a start that takes thought."""
    usual, among = GAMES[game].variant({}, rng), 3
    if wanted < _SHORT_BELOW:
        start = SMALL_BOARDS[game](rng)
    elif wanted >= _LONG_FROM and rng.random() < 0.5:
        start, among = long_start(solvers, game, rng), 1
    elif rng.random() < 0.5:
        found = practice_puzzle(solvers, game, rng.choice(list(Level)), rng, {})
        return Setup(found.variant, found.moves)
    else:
        start = Setup(usual.key)
    rules, position, moves, won = start.rules, start.position, start.moves, list[Setup]()
    while not rules.result(position) and len(won) < among:
        if position != usual.start() and solvers.solver(rules).solve(position).value is Value.WIN:
            won.append(Setup(start.variant, moves))
        move = rng.choice(rules.moves(position))
        moves, position = (*moves, str(move)), rules.play(position, move)
    return rng.choice(won) if won else _start(solvers, game, rng, wanted)


def drawn(solvers: Solvers, game: str, rng: Random, wanted: int) -> Iterator[Graded]:
    """Plays a won position out. Each of the player's last turns may begin a puzzle, unless it is
    a long one in which most moves win. The ``wanted`` rating only says where to look."""
    start = _start(solvers, game, rng, wanted)
    rules, position, moves = start.rules, start.position, start.moves
    solver, line = solvers.solver(rules), []
    while not rules.result(position):
        line.append((moves, position))
        move = solver.choose(position, Level.HARD, rng)
        moves, position = (*moves, str(move)), rules.play(position, move)
    choices: tuple[Choice, ...] = ()
    for moves, position in reversed(line[::2][-_MOST_MOVES:]):
        values = solver.score(position)
        if wrong := [move for move, value in values.items() if value is not Value.WIN]:
            blunders = sum(is_blunder(solver, rules, position, move) for move in wrong)
            choices = Choice(len(values) - len(wrong), len(wrong) - blunders, blunders), *choices
            if len(choices) == 1 or not choices[0].is_easy_to_guess:
                yield Graded(Setup(start.variant, moves), choices, _mark(rules, position))


def _mark(rules: AnyRules, position: Any) -> str:
    board = rules.key.split(":")[:3], rules.fingerprint(position), len(rules.moves(position))
    return blake2s(repr((board, numbers_on(position))).encode(), digest_size=4).hexdigest()


class Stock:
    """One game's puzzles, kept because most that are drawn suit somebody else."""

    def __init__(self, solvers: Solvers, game: str) -> None:
        self._solvers, self._game = solvers, game
        self._rated = dict[str, tuple[int, Graded]]()
        """By their marks. It is replaced and never changed, so that threads can share it."""

    def near(
        self, rating: int, seen: Collection[str], rng: Random, fits: Callable[[Graded], bool] = bool
    ) -> Graded:
        """Never one whose mark was ``seen``, and one that ``fits`` if any is soon found.

        It searches, so it belongs in the executor. Several threads may call it.
        """
        draws = 0
        while True:
            new = [(abs(r - rating), p) for r, p in self._rated.values() if p.mark not in seen]
            if len(near := [p for off, p in new if off <= _NEAR and fits(p)]) >= _ENOUGH:
                # Of those that are as hard, one that is seldom guessed says most about its player.
                # That is no help to someone who is known to need the easiest.
                known_weak = rating < _SHORT_BELOW and len(seen) >= KNOWN_AFTER
                some = rng.sample(near, 1 if known_weak else _ENOUGH)
                return min(some, key=lambda p: p.winning_share)
            if new and draws >= _MOST_DRAWS:
                return min(new, key=lambda each: (not fits(each[1]), each[0]))[1]
            draws += 1
            wanted = rating if draws < _MOST_DRAWS else _SHORT_BELOW  # Short ones can run out.
            more = {p.mark: (p.rating, p) for p in drawn(self._solvers, self._game, rng, wanted)}
            self._rated = dict(list((self._rated | more).items())[-_STOCKED:])
