"""Numerical Tic-Tac-Toe, by Ronald Graham, on 3×3 and 4×4."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, permutations, zip_longest
from math import isqrt
from operator import itemgetter
from random import Random
from typing import NamedTuple

from bot.games.boards import Rows, read_rows, required_board
from bot.games.errors import (
    CellTaken,
    NotYourNumber,
    NumberTaken,
    OffBoard,
    PositionFinished,
    Unreadable,
)
from bot.games.move_lines import MoveLine, read_move_line
from bot.games.notation import CELL, Cell, read_cell, read_count, tidy
from bot.games.rules import SEATS, Game, Opening, Options, Result, Seat
from bot.text import Text, msg, msg_in

_BOARD = ". 1 ./. . ./. . ."
_MOVE_LINE = "4x4: b1=1, c3=2"
_SIDES = (
    # Translators: the name of the player who holds the odd numbers.
    msg_in("side", "Odd"),
    # Translators: the name of the player who holds the even numbers.
    msg_in("side", "Even"),
)

Line = tuple[int, ...]
"""Indexes into ``NttPosition.cells``."""


@dataclass(frozen=True, slots=True)
class NttPosition:
    cells: tuple[int, ...]
    """Row by row; 0 is an empty cell."""

    @property
    def placed(self) -> int:
        return len(self.cells) - self.cells.count(0)

    @property
    def turn(self) -> Seat:
        return SEATS[self.placed % 2]


class NttMove(NamedTuple):
    cell: Cell
    number: int

    def __str__(self) -> str:
        return f"{self.cell}={self.number}"


@cache
def lines(size: int) -> tuple[Line, ...]:
    """The rows, the columns and the two diagonals."""
    span = range(size)
    return (
        *(tuple(row * size + column for column in span) for row in span),
        *(tuple(row * size + column for row in span) for column in span),
        tuple(i * size + i for i in span),
        tuple(i * size + size - 1 - i for i in span),
    )


@cache
def symmetries(size: int) -> tuple[tuple[int, ...], ...]:
    """Every reordering of the cells that maps lines to lines: 8 on 3×3, 32 on 4×4."""
    wanted = {frozenset(line) for line in lines(size)}
    found = set()
    for rows in permutations(range(size)):
        for columns in permutations(range(size)):
            straight = tuple(row * size + column for row in rows for column in columns)
            flipped = tuple(row * size + column for column in columns for row in rows)
            for image in (straight, flipped):
                if {frozenset(image[i] for i in line) for line in wanted} == wanted:
                    found.add(image)
    return tuple(sorted(found))


@dataclass(frozen=True, slots=True)
class NttRules:
    size: int = 3

    game = "ntt"
    dice = False

    @property
    def key(self) -> str:
        return f"ntt:{self.size}"

    @property
    def title(self) -> Text:
        return msg("Numerical Tic-Tac-Toe {size}×{size}", size=self.size)

    @property
    def target(self) -> int:
        """What a winning line adds up to: 15, or 34."""
        return _target(self.size)

    @property
    def summary(self) -> Text:
        # Translators: Odd and Even are the two players. {size} is 3 or 4.
        return msg(
            "Odd starts and holds the odd numbers from 1 to {highest}; Even holds the even ones. "
            "Take turns to put one of your unused numbers on an empty cell. Fill a row, column or "
            "diagonal so that its {size} numbers add up to {target} and you win, no matter who "
            "placed the others. A full board with no such line is a draw.",
            highest=self.size**2,
            size=self.size,
            target=self.target,
        )

    @property
    def goal(self) -> Text:
        # Translators: {size} is 3 or 4, and {target} is 15 or 34.
        return msg(
            "Complete a line of {size} numbers that add up to {target} to win.",
            size=self.size,
            target=self.target,
        )

    def side(self, seat: Seat, first_mark: str = "x") -> Text:
        return _SIDES[seat]

    def cell(self, index: int) -> Cell:
        return Cell(*divmod(index, self.size))

    def index(self, cell: Cell) -> int:
        return cell.row * self.size + cell.column

    def start(self) -> NttPosition:
        return NttPosition((0,) * self.size**2)

    def rolled(self, position: NttPosition, roll: int) -> NttPosition:
        raise ValueError("Numerical Tic-Tac-Toe has no dice.")

    def numbers(self, position: NttPosition, seat: Seat) -> tuple[int, ...]:
        """The numbers that a seat has not yet placed."""
        return tuple(n for n in range(1 + seat, self.size**2 + 1, 2) if n not in position.cells)

    def empty_cells(self, position: NttPosition) -> tuple[Cell, ...]:
        return tuple(self.cell(i) for i, number in enumerate(position.cells) if not number)

    def winning_lines(self, position: NttPosition) -> tuple[Line, ...]:
        return _winning_lines(position.cells, self.size)

    def result(self, position: NttPosition) -> Result | None:
        if self.winning_lines(position):
            return Result(position.turn.other)
        return None if 0 in position.cells else Result(None)

    def moves(self, position: NttPosition) -> tuple[NttMove, ...]:
        if self.result(position):
            return ()
        numbers = self.numbers(position, position.turn)
        return tuple(NttMove(cell, n) for cell in self.empty_cells(position) for n in numbers)

    def play(self, position: NttPosition, move: NttMove) -> NttPosition:
        if self.result(position):
            raise PositionFinished
        if not (0 <= move.cell.row < self.size and 0 <= move.cell.column < self.size):
            raise OffBoard(str(move.cell), str(self.cell(self.size**2 - 1)))
        cells, index = position.cells, self.index(move.cell)
        if cells[index]:
            raise CellTaken(str(move.cell), tuple(map(str, self.empty_cells(position))))
        if move.number not in range(1 + position.turn, self.size**2 + 1, 2):
            raise NotYourNumber(move.number, self.numbers(position, position.turn))
        if move.number in cells:
            raise NumberTaken(move.number, self.numbers(position, position.turn))
        return NttPosition((*cells[:index], move.number, *cells[index + 1 :]))

    def prompt(self, position: NttPosition) -> Text:
        # Translators: stands on a phone's board, so keep it to about 70 characters.
        return msg(
            "Fill a line that adds up to {target} to win; the opponent's numbers count too.",
            target=self.target,
        )

    def read_move(self, text: str) -> NttMove:
        plain = tidy(text, "move")
        found = (
            re.fullmatch(r"(?P<cell>[^=:]+?) ?[=:] ?(?P<number>-?[0-9]{1,9})", plain)
            or re.fullmatch(
                rf"(?P<cell>{CELL}|[a-z][a-z -]+?)[ ,-]+(?P<number>[0-9]{{1,9}})", plain
            )
            or re.fullmatch(
                r"(?P<number>[0-9]{1,9})(?: at | on | in | ?[=@] ?| )(?P<cell>.+)", plain
            )
        )
        if found is None:
            raise Unreadable(msg("Give a move as a cell and a number, such as b2=5."))
        return NttMove(read_cell(found["cell"], self.size, self.size), int(found["number"]))

    def write_board(self, position: NttPosition) -> str:
        rows = lines(self.size)[: self.size]
        return "/".join(" ".join(str(position.cells[i] or ".") for i in row) for row in rows)

    def fingerprint(self, position: NttPosition) -> tuple[int, ...]:
        boards = [position.cells]
        if self.size == 3:
            # n -> 10 - n keeps every parity and every sum of 15. On 4×4, 17 - n swaps the sides.
            boards.append(tuple(n and 10 - n for n in position.cells))
        images = symmetries(self.size)
        least: tuple[int, ...] = min(itemgetter(*way)(board) for board in boards for way in images)
        return least


def _target(size: int) -> int:
    return size * (size**2 + 1) // 2


@lru_cache(maxsize=256)  # Each move that is tried in a position asks again.
def _winning_lines(cells: tuple[int, ...], size: int) -> tuple[Line, ...]:
    found, target = [], _target(size)
    for line in lines(size):
        total = 0
        for index in line:
            if not cells[index]:
                break
            total += cells[index]
        else:
            if total == target:
                found.append(line)
    return tuple(found)


class Ntt(Game[NttRules]):
    name = "ntt"
    title = msg("Numerical Tic-Tac-Toe")
    key_form = "(?P<size>[^:]*)"
    winning_seat_scores = 0.7
    fresh_starts_are_even = True

    def variant(self, options: Options, rng: Random) -> NttRules:
        size = options.get("size")
        return NttRules(3 if size is None else read_count(size, "size", 3, 4))

    def from_key(self, parts: Sequence[str]) -> NttRules:
        return NttRules(int(parts[0]))

    def read_position(self, options: Options) -> tuple[NttRules, NttPosition]:
        board = required_board(options, _BOARD)
        if line := read_move_line(board, _MOVE_LINE):
            rules = NttRules(_size_of(line))
            return rules, line.play(rules)
        position = NttPosition(read_rows(board, _read_cells))
        rules = NttRules(isqrt(len(position.cells)))
        _check_reachable(rules, position)
        return rules, position

    def opening(self, rules: NttRules, position: NttPosition) -> Opening:
        """The numbers are put down in turn."""
        placed = [NttMove(rules.cell(i), n) for i, n in enumerate(position.cells) if n]
        odd, even = ([move for move in placed if move.number % 2 == rest] for rest in (1, 0))
        in_turn = chain.from_iterable(zip_longest(odd, even))
        return Opening(rules, [move for move in in_turn if move])

    def pack(self, rules: NttRules, position: NttPosition) -> str:
        return f"ntt:{','.join(map(str, position.cells))}"

    def unpack(self, text: str) -> tuple[NttRules, NttPosition]:
        return self.read_position({"board": text.removeprefix("ntt:")})


def _size_of(line: MoveLine) -> int:
    """The size that the line names, or else the smallest that holds its moves."""
    if line.start is None:
        fits = all(re.fullmatch("[a-c][1-3]=[1-9]", move.replace(" ", "")) for move in line.moves)
        return 3 if fits else 4
    if size := re.fullmatch(r"([34])(?: ?(?:x|×|\*|by) ?\1)?", line.start):
        return int(size[1])
    raise Unreadable(
        msg('Before the moves, give only the size, as in "{example}".', example=_MOVE_LINE)
    )


def _read_cells(given: Rows) -> tuple[int, ...]:
    rows = [_read_row(row) for row in given.texts]
    cells = tuple(number for row in rows for number in row)
    square = len(rows) in (3, 4) and all(len(row) == len(rows) for row in rows)
    listed = len(rows) == len(cells) if given.flat else len(rows) == 1
    if not (square or (listed and len(cells) in (9, 16))):
        raise Unreadable(
            msg(
                'A board has 3 rows of 3 cells or 4 of 4, such as "{example}", or is a list of '
                "all 9 or 16 cells.",
                example=_BOARD,
            )
        )
    return cells


def _read_row(row: str) -> list[int]:
    row = re.sub(r"\b(?:nan|none|null)\b", ".", row)
    if not re.fullmatch(r"[0-9._\-, ]*", row):
        raise Unreadable(msg("A board holds only numbers, and dots for empty cells."))
    # With no separators, ".15" can only be three cells of a 3×3 board, and nine marks all of it.
    pattern = r"[0-9._-]" if re.fullmatch(r"[0-9._-]{3}|[0-9._-]{9}", row) else r"[0-9]+|[._-]"
    return [int(word) if word.isdigit() else 0 for word in re.findall(pattern, row)]


def _check_reachable(rules: NttRules, position: NttPosition) -> None:
    placed = [number for number in position.cells if number]
    if any(number > rules.size**2 for number in placed):
        raise Unreadable(
            msg("The numbers on this board run from 1 to {highest}.", highest=rules.size**2)
        )
    for number in placed:
        if placed.count(number) > 1:
            raise Unreadable(
                msg("{number} is on the board twice; each number is used once.", number=number)
            )
    odd = sum(number % 2 for number in placed)
    if odd - (len(placed) - odd) not in (0, 1):
        raise Unreadable(
            # Translators: {odd} and {even} count the numbers of each kind on the board.
            msg(
                "Odd starts and turns alternate, so {odd} odd and {even} even numbers cannot "
                "arise; Odd has placed as many as Even, or one more.",
                odd=odd,
                even=len(placed) - odd,
            )
        )
    if won := rules.winning_lines(position):
        shared = set(won[0]).intersection(*won)
        if not any(position.cells[i] % 2 == len(placed) % 2 for i in shared):
            raise Unreadable(msg("Play went on after a line was won, so this board cannot arise."))
