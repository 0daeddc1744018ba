"""Numerical Tic-Tac-Toe: a cell, then a number."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.games.errors import Refusal
from bot.games.notation import Cell, read_cell, read_count
from bot.games.ntt import NttMove, NttPosition, NttRules
from bot.games.rules import Seat
from bot.render.scene import Picked
from bot.text import Language, Text, msg, msg_in
from cogs.kit.keypads.keypad import HalfMove, Key, Keypad, in_rows
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import RANDOM, SIDE, GameOptions


def _cells(moves: Sequence[NttMove], given: Mapping[str, Any], say: Language) -> Offers:
    typed = str(given.get("cell", ""))
    with suppress(Refusal):  # "top middle" and "2B" hold no cell's name.
        typed = str(read_cell(typed, 3, 3, say))
    cells = sorted({move.cell for move in moves})
    return [(name, name) for name in map(str, cells) if typed.strip().lower() in name]


def _numbers(moves: Sequence[NttMove], given: Mapping[str, Any], say: Language) -> Offers:
    return [(str(number), number) for number in sorted({move.number for move in moves})]


def _read_move(rules: NttRules, given: Mapping[str, Any], say: Language) -> NttMove:
    return NttMove(
        read_cell(given["cell"], rules.size, rules.size, say),
        read_count(given["number"], "number", 1, rules.size**2),
    )


_SIZE = Option(
    "size",
    int,
    msg("3×3 with lines of 15, or 4×4 with lines of 34 (default: 3)"),
    choices={3: "3", 4: "4"},
)
_SIDE = replace(
    SIDE,
    choices={"odd": msg_in("choice", "odd"), "even": msg_in("choice", "even"), "random": RANDOM},
)
_ODD_FIRST = msg("Which side you take (default: odd, who starts)")
_CELL = msg("A column and a row, such as b2")
_START = msg("Start from this position, on the side to move: . 1 ./. . ./. . .")
_BOARD = msg("Rows split by /, with a dot for an empty cell: . 1 ./. . ./. . .")

_OPTIONS = GameOptions(
    game="ntt",
    description=msg("Numerical Tic-Tac-Toe"),
    variant=(_SIZE,),
    seating=(_SIDE,),
    seating_against_computer=(replace(_SIDE, description=_ODD_FIRST, default="odd"),),
    move_description=msg("Put one of your numbers on a cell"),
    move=(
        Option("cell", str, _CELL, REQUIRED, from_moves=_cells, narrow=False),
        Option("number", int, msg("One of your unused numbers"), REQUIRED, from_moves=_numbers),
    ),
    read_move=_read_move,
    position=(Option("board", str, _BOARD, REQUIRED),),
    typed_start=(Option("board", str, _START),),
    practice=(replace(_SIZE, description=msg("The board to practise on (default: 3)")),),
)


class NttKeypad(Keypad):
    options = _OPTIONS
    seats = (NttRules().side(Seat.FIRST), NttRules().side(Seat.SECOND))
    how_to_play = msg(
        "Tap a cell and a number, or type `/ntt move cell:b2 number:5`. A line needs all its "
        "cells, so a 6 beside a 9 is no win. With `size:4`, play 1 to 16 for lines of 34."
    )
    history = msg(
        "The mathematician Ronald Graham invented the game in the late 1950s, and P. H. Nygaard "
        "a similar one at about the same time. In 1990 George Markowsky showed that Odd can "
        "always win on 3×3. On 4×4 it is Even who wins, as Sandlund, Staley, Dixon and Butler "
        "found."
    )

    def keys(self, rules: NttRules, position: NttPosition, picked: str) -> list[list[Key]]:
        cell, number = _chosen(rules, position, picked)
        hand = [
            Key.move(str(n), NttMove(cell, n)) if cell else _first_tap(n, number)
            for n in rules.numbers(position, position.turn)
        ]
        grid = []
        for index, placed in enumerate(position.cells):
            here = rules.cell(index)
            if placed:
                grid.append(Key.pick(str(placed), here, enabled=False).read_as(f"{here}: {placed}"))
            elif number:
                grid.append(Key.move(str(here), NttMove(here, number)))
            else:
                grid.append(_first_tap(here, cell))
        rows = in_rows(grid, rules.size)
        if rules.size == 3:
            return [*rows, hand]
        if cell:  # With no room beside 16 cells, the numbers cover the half that was not tapped.
            numbers = in_rows(hand, 4)
            first = 0 if cell.row >= 2 else len(rows) - len(numbers)
            rows[first : first + len(numbers)] = numbers
        return rows

    def half_move(self, rules: NttRules, position: NttPosition, picked: str) -> HalfMove | None:
        cell, number = _chosen(rules, position, picked)
        if cell:
            return HalfMove(
                Picked(cells=(cell,)), msg("**{cell}** is chosen. Now tap a number.", cell=cell)
            )
        if number:
            return HalfMove(
                Picked(number=number), msg("**{number}** is chosen. Now tap a cell.", number=number)
            )
        return None

    def how_to_tap(self, rules: NttRules) -> Text:
        return msg("Tap an empty cell, and then one of your numbers.")


def _first_tap(part: Cell | int, chosen: Cell | int | None) -> Key:
    return Key.lit(str(part)) if part == chosen else Key.pick(str(part), part)


def _chosen(rules: NttRules, position: NttPosition, picked: str) -> tuple[Cell | None, int | None]:
    cells, numbers = rules.empty_cells(position), rules.numbers(position, position.turn)
    return (
        next((cell for cell in cells if str(cell) == picked), None),
        next((number for number in numbers if str(number) == picked), None),
    )
