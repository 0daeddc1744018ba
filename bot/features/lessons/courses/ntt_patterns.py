"""What an NTT move does, in the terms of the course, and its exercises."""

from dataclasses import dataclass
from random import Random

from bot.engine.ntt.boards import Board, Placement, after, placements
from bot.engine.ntt.tactics import open_lines, safe_moves, threats, winning_moves, wins
from bot.features.lessons.courses.study import Setup, Study
from bot.games.ntt import NttMove, NttRules

_SIDE_CELLS = (1, 3, 5, 7)
_OPENING_NUMBERS = (1, 3, 7, 9)


def _board(study: Study) -> Board:
    return bytes(study.position.cells)


def _placement(study: Study, move: NttMove) -> Placement:
    return move.cell.row * _size(study) + move.cell.column, move.number


def _size(study: Study) -> int:
    return 3 if len(study.position.cells) == 9 else 4


def _child(study: Study, move: NttMove) -> Board:
    return after(_board(study), _placement(study, move))


def finishes_line(study: Study, move: NttMove) -> bool:
    return _size(study) == 3 and _placement(study, move) in winning_moves(_board(study))


def rival_line(study: Study, move: NttMove) -> bool:
    return bool(threats(_board(study)))


def safe(study: Study, move: NttMove) -> bool:
    """Play goes on, and the opponent has no line to finish."""
    child = _child(study, move)
    return (
        0 in child
        and not wins(child)
        and _placement(study, move) not in winning_moves(_board(study))
    )


def safe_is_enough(study: Study, move: NttMove) -> bool:
    """No line is one move from won, and the right moves are exactly the safe ones."""
    board = _board(study)
    return (
        not wins(board)
        and not threats(board)
        and set(safe_moves(board)) == {_placement(study, right) for right in study.right}
    )


def _partners(study: Study, move: NttMove) -> list[int]:
    """On 3×3, the numbers with which the move makes a pair: a line with one cell left."""
    board, (cell, _) = _board(study), _placement(study, move)
    lines = open_lines(board, 2) if _size(study) == 3 else []
    return [15 - line.need for line in lines if cell in line.gaps]


def own_lines_only(study: Study, move: NttMove) -> bool:
    """Whoever pairs their number with an odd one makes a line that needs their own kind."""
    partners = _partners(study, move)
    return bool(partners) and all(number % 2 for number in partners) and safe(study, move)


def dead_pair(study: Study, move: NttMove) -> bool:
    """A pair with an even number is the opponent's line, so it is safe only if it is dead."""
    return any(number % 2 == 0 for number in _partners(study, move)) and safe(study, move)


def blocks(study: Study, move: NttMove) -> bool:
    return rival_line(study, move) and safe(study, move)


def _threatened_cells(study: Study, move: NttMove) -> int:
    cells = {line.gaps[0] for line in threats(_child(study, move))}
    return len(cells) if cells and safe(study, move) else 0


def threatens(study: Study, move: NttMove) -> bool:
    return _threatened_cells(study, move) == 1


def double_threat(study: Study, move: NttMove) -> bool:
    return _threatened_cells(study, move) > 1


def no_safe_reply(study: Study, move: NttMove) -> bool:
    return safe(study, move) and not safe_moves(_child(study, move))


def _is_opened(board: Board) -> bool:
    """Whether Odd's only number on a 3×3 board is one of the winning openings."""
    odd = [(cell, number) for cell, number in enumerate(board) if number % 2]
    return (
        len(board) == 9
        and len(odd) == 1
        and odd[0][0] in _SIDE_CELLS
        and odd[0][1] in _OPENING_NUMBERS
    )


def markowsky_opening(study: Study, move: NttMove) -> bool:
    return study.position.placed == 0 and _is_opened(_child(study, move))


def after_markowsky(study: Study, move: NttMove) -> bool:
    return study.position.placed == 2 and _is_opened(_board(study))


@dataclass(frozen=True, slots=True)
class Played:
    """NTT on 3×3, after one of ``lengths`` random safe moves."""

    lengths: tuple[int, ...]
    slip: bool = False
    """Whether the last of them may be unsafe."""

    def __call__(self, rng: Random) -> Setup:
        rules, board, moves = NttRules(3), bytes(9), []
        for to_come in reversed(range(rng.choice(self.lengths))):
            options = placements(board) if self.slip and not to_come else safe_moves(board)
            if not options:
                break
            cell, number = rng.choice(options)
            board = after(board, (cell, number))
            moves.append(NttMove(rules.cell(cell), number))
        return Setup(rules, tuple(moves))
