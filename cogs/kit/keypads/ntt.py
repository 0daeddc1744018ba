"""Numerical Tic-Tac-Toe: a cell, then a number."""

from bot.games.notation import Cell
from bot.games.ntt import NttMove, NttPosition, NttRules
from bot.games.rules import Seat
from bot.render.scene import Picked
from bot.text import Text, msg
from cogs.kit.keypads.keypad import HalfMove, Key, in_rows


class NttKeypad:
    key_options = ("size",)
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
