"""A position that a person chose, in the form from which a match can begin."""

from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Any

from bot.games import GAMES, rules_for
from bot.games.boards import required_board
from bot.games.errors import Refusal
from bot.games.move_lines import read_move_line
from bot.games.nim import NimRules
from bot.games.ntt import NttMove, NttRules
from bot.games.rules import AnyRules, Options, replay
from bot.games.tactix import TactixRules
from bot.text import msg


class NothingToPlay(Refusal):
    words = msg("That position is finished; give one in which there is a move to make.")


class NotWithDice(Refusal):
    words = msg("With dice no result can be forced; choose other `rules`.")


@dataclass(frozen=True, slots=True)
class Setup:
    variant: str
    moves: tuple[str, ...] = ()
    """Preset moves."""
    first_mark: str = "x"

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.variant)

    @property
    def played(self) -> tuple[Any, ...]:
        return tuple(map(self.rules.read_move, self.moves))

    @property
    def position(self) -> Any:
        return replay(self.rules, self.played)[-1]


def read_setup(game: str, options: Options) -> Setup:
    """A typed position. If it was typed as moves, they are kept."""
    rules, position = GAMES[game].read_position(options)
    setup = setup_of(rules, position)
    if line := read_move_line(required_board(options, ""), ""):
        return Setup(rules.key, tuple(str(rules.read_move(move)) for move in line.moves))
    return setup


def setup_of(rules: AnyRules, position: Any) -> Setup:
    """Numbers are put down in turn. Chips become a board of their own, on which the player to
    move begins, with their mark and their limit."""
    if rules.dice:
        raise NotWithDice
    if rules.result(position):
        raise NothingToPlay
    if isinstance(rules, NttRules):
        placed = [NttMove(rules.cell(i), n) for i, n in enumerate(position.cells) if n]
        odd, even = ([move for move in placed if move.number % 2 == rest] for rest in (1, 0))
        in_turn = chain.from_iterable(zip_longest(odd, even))
        return Setup(rules.key, tuple(str(move) for move in in_turn if move))
    assert isinstance(rules, TactixRules | NimRules)
    limit = position.limit and min(position.limit, rules.count(position))
    if isinstance(rules, NimRules):
        return Setup(replace(rules, piles=position.piles, limit=limit).key)
    shape = replace(rules.shape, chips=position.chips)
    return Setup(replace(rules, shape=shape, limit=limit).key, (), "xo"[position.turn])
