"""A position that a person chose, in the form from which a match can begin."""

from dataclasses import dataclass
from typing import Any

from bot.games import GAMES, rules_for
from bot.games.boards import required_board
from bot.games.errors import Refusal
from bot.games.move_lines import read_move_line
from bot.games.rules import AnyRules, Options, replay
from bot.text import msg


class NothingToPlay(Refusal):
    template = msg("That position is finished; give one in which there is a move to make.")


class NotWithDice(Refusal):
    template = msg("With dice no result can be forced; choose other `rules`.")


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
    if rules.dice:
        raise NotWithDice
    if rules.result(position):
        raise NothingToPlay
    variant, moves, first_mark = GAMES[rules.game].opening(rules, position)
    return Setup(variant.key, tuple(map(str, moves)), first_mark)
