"""TacTix, Piet Hein's Nim in two dimensions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from bot.games.boards import required_board
from bot.games.errors import (
    ChipTaken,
    Gap,
    NoChip,
    NotInLine,
    PositionFinished,
    Unreadable,
)
from bot.games.grid import SIDE, Run, bit, images, islands, runs
from bot.games.move_lines import read_move_line
from bot.games.notation import CELL, read_cell, tidy
from bot.games.rules import Opening, Options, Seat
from bot.games.shapes import SHAPES, Shape, random_shape, read_shape, shape_word
from bot.games.taking import LEAST_CHIPS, Last, RuleSet, Taking, TakingGame, TakingRules
from bot.games.taking_prompts import taking_prompt
from bot.text import Text, msg, plural, sentences

MOST_CHIPS_WITH_DICE = 20

_USUAL_BOARD = "4x4"
_MOVE_LINE = "5x5: a1-b1, c3"


@dataclass(frozen=True, slots=True)
class TactixPosition:
    chips: int
    """The chips still on the board, laid out as in ``grid``."""
    limit: int | None = None
    """In games 2 and 3, the most the mover may take; ``None`` for the opening move. With dice,
    the roll; ``None`` before it."""
    turn: Seat = Seat.FIRST


@dataclass(frozen=True, slots=True)
class TactixRules(TakingRules[TactixPosition]):
    shape: Shape
    taking: Taking
    limit: int | None = None

    game = "tactix"

    @property
    def title(self) -> Text:
        board, rules = self.shape.name, self.taking.title
        if self.taking.misere:
            # Translators: {board} is such as "4×4" or "ring", and {rules} such as "take 1 to 3".
            return msg("TacTix {board}, {rules}, last chip loses", board=board, rules=rules)
        # Translators: {board} is such as "4×4" or "ring", and {rules} such as "take 1 to 3".
        return msg("TacTix {board}, {rules}, last chip wins", board=board, rules=rules)

    @property
    def summary(self) -> Text:
        turns = msg(
            "Take turns to remove adjacent chips from one row or one column, with no gap between "
            "them."
        )
        return sentences(turns, self.taking.summary(self.limit))

    def side(self, seat: Seat, first_mark: str = "x") -> Text:
        return ("XO" if first_mark == "x" else "OX")[seat]

    def start(self) -> TactixPosition:
        return TactixPosition(self.shape.chips, self.limit)

    def count(self, position: TactixPosition) -> int:
        return position.chips.bit_count()

    def moves(self, position: TactixPosition) -> tuple[Run, ...]:
        return runs(position.chips, max(0, min(self.most(position), SIDE)))

    def play(self, position: TactixPosition, move: Run) -> TactixPosition:
        if not position.chips:
            raise PositionFinished
        if move.first.row != move.last.row and move.first.column != move.last.column:
            raise NotInLine
        for end in move:
            if not position.chips & bit(end):
                raise ChipTaken(str(end)) if self.shape.chips & bit(end) else NoChip(str(end))
        taken = move.chips
        if taken & ~position.chips:
            raise Gap(str(next(cell for cell in move.cells if not position.chips & bit(cell))))
        self.taking.check_take(taken.bit_count(), position.limit, position.chips.bit_count())
        limit = self.taking.limit_after(taken.bit_count())
        return TactixPosition(position.chips ^ taken, limit, position.turn.other)

    def prompt(self, position: TactixPosition) -> Text:
        reach = max((run.length for run in runs(position.chips)), default=0)
        chips, typed = position.chips.bit_count(), position.chips == self.shape.chips
        return taking_prompt(self.taking, position.limit, reach, chips, typed=typed, adjacent=True)

    def read_move(self, text: str) -> Run:
        """One cell, the two ends in either order, or every cell of the run."""
        plain = tidy(text, "move")
        rows, columns = self.shape.rows, self.shape.columns
        if not re.search("[0-9]", plain) and (rows, columns) == (3, 3):
            names = re.split(" to |,", plain)
        else:
            plain = re.sub(r"\b(?:take|to|and)\b|[-,.:;+>→]", " ", plain)
            names = re.findall(CELL, " ".join(plain.split()))
            if not names or "".join(names).replace(" ", "") != plain.replace(" ", ""):
                raise Unreadable(
                    msg("Give one chip, such as b2, or the ends of a run, such as b2-d2.")
                )
        cells = sorted({read_cell(name, rows, columns) for name in names})
        if len({cell.row for cell in cells}) > 1 and len({cell.column for cell in cells}) > 1:
            raise NotInLine
        run = Run(cells[0], cells[-1])
        if len(cells) > 2 and cells != run.cells:
            raise Gap(str(next(cell for cell in run.cells if cell not in cells)))
        return run

    def write_board(self, position: TactixPosition) -> str:
        return self.shape.pattern(position.chips)

    def fingerprint(self, position: TactixPosition) -> tuple[int, ...]:
        # No run crosses between islands, so each may be moved and turned on its own.
        return tuple(sorted(min(images(island)) for island in islands(position.chips)))


class Tactix(TakingGame[TactixRules]):
    name = "tactix"
    title = msg("TacTix")
    key_form = "(?P<rules>[^:]*):(?P<last>[^:]*):(?P<board>[0-9o., /]+)"
    winning_seat = Seat.SECOND
    winning_seat_scores = 0.999  # The win fits in a sentence, so players are taken to know it.

    def variant(self, options: Options, rng: Random) -> TactixRules:
        taking = Taking.read(options, RuleSet.GAME_1)
        board = _USUAL_BOARD if options.get("board") is None else options["board"]
        shape = random_shape(rng) if shape_word(board) == "random" else read_shape(board)
        if shape.chips.bit_count() < 2:
            raise Unreadable(msg("A board needs at least two chips."))
        return _checked(shape, taking)

    def from_key(self, parts: Sequence[str]) -> TactixRules:
        rule_set, last, pattern, *limit = parts
        taking = Taking(RuleSet(rule_set), Last(last))
        return TactixRules(read_shape(pattern), taking, *map(int, limit))

    def read_position(self, options: Options) -> tuple[TactixRules, TactixPosition]:
        taking = Taking.read(options, RuleSet.GAME_1)
        board = required_board(options, "oooo/o.oo/oooo/oooo")
        if line := read_move_line(board, _MOVE_LINE):
            board = line.start or _USUAL_BOARD
        if shape_word(board) == "random":
            raise Unreadable(
                msg(
                    "A position needs a fixed board, such as 4x4 or {example}.",
                    example="oo.o/oooo/o.oo",
                )
            )
        shape = read_shape(board)
        rules = _checked(shape, taking)
        if line:
            return rules, line.play_taking(rules, options, _MOVE_LINE)
        limit = taking.read_limit(options, shape.chips.bit_count())
        return rules, TactixPosition(shape.chips, limit)

    def opening(self, rules: TactixRules, position: TactixPosition) -> Opening:
        """The chips become a board of their own, on which the player to move keeps their mark."""
        shape, limit = replace(rules.shape, chips=position.chips), rules.useful_limit(position)
        return Opening(replace(rules, shape=shape, limit=limit), (), "xo"[position.turn])

    def is_standard(self, rules: TactixRules) -> bool:
        pattern = rules.shape.pattern(rules.shape.chips)
        named = "." not in pattern or pattern in SHAPES.values()
        return named and not rules.limit and rules.shape.chips.bit_count() >= LEAST_CHIPS

    def fresh_title(self, rules: TactixRules) -> Text:
        wins = msg("TacTix, new shape, {rules}, last chip wins")
        loses = msg("TacTix, new shape, {rules}, last chip loses")
        return (loses if rules.taking.misere else wins)(rules=rules.taking.title)


def _checked(shape: Shape, taking: Taking) -> TactixRules:
    chips = shape.chips.bit_count()
    if taking.dice and chips > MOST_CHIPS_WITH_DICE:
        raise Unreadable(
            plural(
                "That board has {count} chip; with dice the limit is {most}, as on 4x5, so that "
                "every chance can be worked out exactly.",
                "That board has {count} chips; with dice the limit is {most}, as on 4x5, so that "
                "every chance can be worked out exactly.",
                chips,
                most=MOST_CHIPS_WITH_DICE,
            )
        )
    return TactixRules(shape, taking)
