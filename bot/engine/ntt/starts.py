"""Fresh NTT starts: the book's positions, each turned to a random one of its images.

The book serves both sizes. Its payload is ASCII, a start to a line: its value for the mover, a
space, and the board in hex, one byte a cell. No two are symmetric images.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random

from bot.engine import books
from bot.engine.books import read_book, write_book
from bot.engine.ntt.boards import Board, placed
from bot.engine.solvers import Solvers
from bot.engine.starts import Start
from bot.games.analysis import Value
from bot.games.ntt import Ntt, NttPosition, NttRules, symmetries
from bot.games.rules import Seat

FILE_NAME = "ntt-starts.book"


def write_starts(folder: Path, starts: Mapping[Board, Value]) -> None:
    lines = sorted(f"{value} {board.hex()}\n" for board, value in starts.items())
    write_book(folder / FILE_NAME, "".join(lines).encode())


@cache
def read_starts(folder: Path) -> Mapping[Board, Value]:
    payload = read_book(folder / FILE_NAME)
    if payload is None:
        raise RuntimeError(f"Fresh starts need {FILE_NAME}. Install nttbot again.")
    lines = map(str.split, payload.decode().splitlines())
    return {bytes.fromhex(board): Value(value) for value, board in lines}


def candidates(
    solvers: Solvers, rules: NttRules, winner: Seat | None, rng: Random
) -> Iterator[Start]:
    """Draws; or wins in which ``winner`` is to move."""
    boards = [
        board
        for board, value in read_starts(books.FOLDER).items()
        if len(board) == rules.size**2 and _winner(board, value) is winner
    ]
    rng.shuffle(boards)
    return (_start(rules, _image(rules, board, rng)) for board in boards)


def _winner(board: Board, value: Value) -> Seat | None:
    return Seat(placed(board) % 2) if value is Value.WIN else None


def _image(rules: NttRules, board: Board, rng: Random) -> Board:
    if rules.size == 3 and rng.getrandbits(1):
        board = bytes(number and 10 - number for number in board)
    return bytes(board[cell] for cell in rng.choice(symmetries(rules.size)))


def _start(rules: NttRules, board: Board) -> Start:
    opening = Ntt().opening(rules, NttPosition(tuple(board)))
    return Start(rules.key, tuple(map(str, opening.moves)))
