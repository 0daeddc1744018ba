"""Fresh NTT starts: the book's positions, each turned to a random one of its images."""

from collections.abc import Iterator
from random import Random

from bot.engine import books
from bot.engine.ntt.boards import Board, placed
from bot.engine.ntt.start_book import read_starts
from bot.engine.solvers import Solvers
from bot.engine.starts import Start
from bot.games.analysis import Value
from bot.games.ntt import NttMove, NttRules, symmetries
from bot.games.rules import Seat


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
    return (Start(rules.key, _moves(rules, _image(rules, board, rng))) for board in boards)


def _winner(board: Board, value: Value) -> Seat | None:
    return Seat(placed(board) % 2) if value is Value.WIN else None


def _image(rules: NttRules, board: Board, rng: Random) -> Board:
    if rules.size == 3 and rng.getrandbits(1):
        board = bytes(number and 10 - number for number in board)
    return bytes(board[cell] for cell in rng.choice(symmetries(rules.size)))


def _moves(rules: NttRules, board: Board) -> tuple[str, ...]:
    moves = [NttMove(rules.cell(cell), number) for cell, number in enumerate(board) if number]
    in_turn = moves.copy()
    in_turn[0::2] = [move for move in moves if move.number % 2]
    in_turn[1::2] = [move for move in moves if not move.number % 2]
    return tuple(map(str, in_turn))
