"""The book of fresh starts, for both sizes.

The payload is ASCII, a start to a line: its value for the mover, a space, and the board in hex,
one byte a cell. No two are symmetric images.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from bot.engine.books import read_book, write_book
from bot.engine.ntt.boards import Board
from bot.games.analysis import Value

FILE_NAME = "ntt-starts.book"
_VERSION = 1


def write_starts(folder: Path, starts: Mapping[Board, Value]) -> None:
    lines = sorted(f"{value} {board.hex()}\n" for board, value in starts.items())
    write_book(folder / FILE_NAME, _VERSION, "".join(lines).encode())


@cache
def read_starts(folder: Path) -> Mapping[Board, Value]:
    payload = read_book(folder / FILE_NAME, _VERSION)
    if payload is None:
        raise RuntimeError(f"Fresh starts need {FILE_NAME}. Install nttbot again.")
    lines = map(str.split, payload.decode().splitlines())
    return {bytes.fromhex(board): Value(value) for value, board in lines}
