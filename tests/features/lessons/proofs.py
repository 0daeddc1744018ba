"""What the words of each lesson's steps assert, in a form that ``test_steps`` can prove."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.features.lessons.courses import nim_patterns as nim
from bot.features.lessons.courses import ntt_patterns as ntt
from bot.features.lessons.courses import tactix_patterns as tactix
from bot.features.lessons.courses.study import Pattern
from bot.games.analysis import Value
from bot.games.rules import Seat

ODD, EVEN = Seat.FIRST, Seat.SECOND


@dataclass(frozen=True, slots=True)
class Worth:
    """After ``moves`` from the step's position, best play gives the learner ``value``."""

    moves: str
    value: Value


@dataclass(frozen=True, slots=True)
class Needs:
    """After the moves ``after``, the line through ``cells`` lacks only ``number``."""

    cells: str
    number: int
    holder: Seat | None
    """Who could still place that number; nobody, if the line is dead."""
    after: str = ""


@dataclass(frozen=True, slots=True)
class Chips:
    """After the moves ``after``, the piles or groups have these sizes, in any order."""

    sizes: tuple[int, ...]
    after: str = ""


@dataclass(frozen=True, slots=True)
class Splits:
    """A pile of ``chips`` splits into ``parts``, in the way that the step's rules call for."""

    chips: int
    parts: tuple[int, ...]


class Proof(NamedTuple):
    find: Sequence[Pattern]
    """What the step asks for. Its ``answers`` are the moves that fit all of these."""
    claims: Sequence[Worth | Needs | Chips | Splits] = ()
    """What its ``words`` and ``found`` assert, beyond ``find``."""


def takes_last(study, move):
    return study.position.chips == move.chips


def takes_one(study, move):
    return move.length == 1


PROOFS = {
    "lines": [
        Proof([ntt.finishes_line], [Needs("a1 b1", 5, ODD)]),
        Proof([ntt.finishes_line], [Needs("a2 a3", 8, EVEN)]),
    ],
    "safety": [
        Proof(
            [ntt.safe, ntt.safe_is_enough],
            [Needs("a3 c3", 8, EVEN, after="a3=1"), Needs("b3 c3", 8, EVEN, after="b3=1")],
        ),
        Proof([ntt.safe, ntt.safe_is_enough]),
    ],
    "parity": [
        Proof([ntt.finishes_line, ntt.rival_line], [Needs("b2 b3", 5, ODD)]),
        Proof(
            [ntt.finishes_line, ntt.rival_line], [Needs("c2 c3", 2, EVEN), Needs("a3 c3", 3, ODD)]
        ),
        Proof(
            [ntt.own_lines_only, ntt.safe_is_enough],
            [Needs("a3 b3", 7, ODD, after="b3=6"), Needs("a3 c3", 5, ODD, after="c3=8")],
        ),
    ],
    "dead": [
        Proof(
            [ntt.dead_pair, ntt.safe_is_enough],
            [
                Needs("a1 b1", 8, None, after="b1=1"),
                Needs("a1 b1", 6, None, after="b1=3"),
                Needs("a3 c3", 6, None, after="a3=1"),
            ],
        ),
        Proof(
            [ntt.dead_pair, ntt.safe_is_enough],
            [
                Needs("b1 b2", -2, None, after="b1=9"),
                Needs("b2 c2", 4, None, after="c2=3"),
                Needs("c2 c3", 8, None, after="c2=3"),
            ],
        ),
    ],
    "forcing": [
        Proof([ntt.blocks], [Needs("a1 b1", 8, EVEN)]),
        Proof(
            [ntt.threatens, ntt.no_safe_reply],
            [
                Needs("c1 c2", 5, ODD, after="c1=7"),
                Needs("b3 c3", 5, ODD, after="c1=7 c3=4"),
                Needs("b3 c3", 1, ODD, after="c1=7 c3=8"),
            ],
        ),
    ],
    "double": [
        Proof(
            [ntt.double_threat],
            [Needs("b2 c2", 7, ODD, after="c2=5"), Needs("c1 c2", 1, ODD, after="c2=5")],
        ),
        Proof(
            [ntt.double_threat],
            [Needs("a1 c3", 4, EVEN, after="c3=8"), Needs("a3 c3", 6, EVEN, after="c3=8")],
        ),
    ],
    "opening": [
        Proof(
            [ntt.markowsky_opening],
            [Worth("b1=5", Value.DRAW), Worth("b2=5", Value.DRAW), Worth("a1=5", Value.DRAW)],
        ),
        Proof(
            [ntt.after_markowsky, ntt.threatens],
            [Needs("b1 b3", 5, ODD, after="b3=9"), Needs("b1 b3", 9, ODD, after="b3=5")],
        ),
        Proof(
            [ntt.no_safe_reply],
            [Needs("a2 b2", 5, ODD, after="c3=7 a2=6"), Needs("c1 b2", 3, ODD, after="c3=7 c1=8")],
        ),
    ],
    "runs": [
        Proof([takes_last]),
        Proof([tactix.even_lone_chips], [Chips((1, 1), after="a1"), Chips((1, 1), after="b1")]),
        Proof([tactix.even_lone_chips], [Chips((1, 1, 1, 1), after="a1")]),
    ],
    "greed": [
        Proof(
            [tactix.beats_greed, tactix.even_lone_chips],
            [
                Worth("a1-c1 d1", Value.LOSS),
                Worth("b1-d1 a1", Value.LOSS),
                Chips((1, 1), after="b1-c1"),
            ],
        ),
        Proof(
            [tactix.beats_greed, tactix.even_lone_chips],
            [
                Worth("a1-c1", Value.LOSS),
                Chips((1, 1, 1), after="a1-c1"),
                Chips((1, 1, 1, 1), after="a1-b1"),
            ],
        ),
    ],
    "mirror": [
        Proof([tactix.mirrors]),
        Proof([tactix.mirrors, takes_one]),
        Proof([tactix.mirrors]),
    ],
    "twins": [
        Proof([tactix.twin_groups], [Chips((3, 2)), Chips((2, 2), after="a1")]),
        Proof([tactix.twin_groups], [Chips((2, 3))]),
        Proof([tactix.twin_groups], [Chips((3, 3, 2)), Chips((3, 3), after="b3-c3")]),
    ],
    "last-chip": [
        Proof([tactix.odd_lone_chips], [Chips((1,), after="a1-b1")]),
        Proof([tactix.odd_lone_chips], [Chips((1, 1), after="e1"), Worth("e1", Value.LOSS)]),
        Proof(
            [tactix.odd_lone_chips],
            [Chips((1, 1, 1), after="a1-b1"), Chips((1, 1, 1), after="b1-c1")],
        ),
    ],
    "pile-rule": [
        Proof([tactix.even_lone_chips], [Chips((4,)), Chips((1, 1), after="a1-b1")]),
        Proof(
            [tactix.beats_pile_rule, tactix.twin_groups],
            [Chips((3, 3, 1)), Chips((3, 3), after="e1")],
        ),
        Proof([tactix.mirrors], [Chips((12,))]),
    ],
    "equal": [
        Proof([nim.equal_piles], [Worth("b:3 a:2 b:2", Value.WIN)]),
        Proof([nim.equal_piles]),
        Proof([nim.equal_piles], [Chips((4, 4), after="b:3")]),
    ],
    "fours": [
        Proof(
            [nim.multiple_of_four],
            [
                Worth("a:2 a:1 a:3", Value.WIN),
                Worth("a:2 a:2 a:2", Value.WIN),
                Worth("a:2 a:3 a:1", Value.WIN),
            ],
        ),
        Proof([nim.multiple_of_four], [Chips((4,), after="a:3")]),
        Proof([nim.multiple_of_four], [Chips((12,), after="a:1")]),
    ],
    "columns": [
        Proof(
            [nim.even_columns],
            [Splits(7, (4, 2, 1)), Splits(6, (4, 2)), Chips((2, 4, 6), after="c:1")],
        ),
        Proof([nim.even_columns], [Splits(3, (2, 1)), Chips((1, 2, 3), after="c:1")]),
        Proof([nim.even_columns], [Splits(3, (2, 1)), Splits(5, (4, 1)), Splits(7, (4, 2, 1))]),
    ],
    "misere": [
        Proof([nim.odd_singles], [Chips((1,), after="b:4")]),
        Proof([nim.odd_singles], [Chips((1, 1, 1), after="c:4")]),
        Proof(
            [nim.misere_plan], [Worth("b:3 a:1 b:2", Value.WIN), Worth("b:3 a:2 b:1", Value.WIN)]
        ),
    ],
    "lowest-bit": [
        Proof([nim.lowest_bit], [Worth("a:1 a:1 a:1 a:1 a:1", Value.WIN)]),
        Proof([nim.lowest_bit], [Worth("a:1", Value.LOSS), Splits(10, (8, 2)), Splits(8, (8,))]),
        Proof([nim.lowest_bit], [Splits(12, (8, 4))]),
    ],
    "fibonacci": [
        Proof(
            [nim.smallest_fibonacci],
            [Worth("a:1 a:1 a:2", Value.WIN), Worth("a:1 a:2 a:1", Value.WIN)],
        ),
        Proof([nim.smallest_fibonacci], [Splits(10, (8, 2)), Splits(8, (8,))]),
        Proof([nim.smallest_fibonacci], [Splits(17, (13, 3, 1)), Splits(16, (13, 3))]),
    ],
}
"""By the lesson's id, one for each step."""
