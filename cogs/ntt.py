"""``/ntt``: Numerical Tic-Tac-Toe."""

from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.domain.players import Level
from bot.games.errors import Refusal
from bot.games.notation import Cell, read_cell, read_count
from bot.games.ntt import NttMove, NttPosition, NttRules
from bot.games.rules import Seat
from bot.render.scene import Picked
from cogs.actions import coaching, commanding, privacy, starting
from cogs.desk import answered, suggest
from cogs.face import HalfMove, Key, in_rows
from cogs.game import GameCog
from cogs.options import ClockName, Difficulty, MatchId, describe
from cogs.reply import Interaction, Reply

Size = Literal[3, 4]
Side = Literal["odd", "even", "random"]
_SIZE = "3×3 with lines of 15, or 4×4 with lines of 34 (default: 3)"


class NttFace:
    key_options = ("size",)
    seats = ("Odd", "Even")
    how_to_play = (
        "Tap a cell and a number, or type `/ntt move cell:b2 number:5`. A line needs all its "
        "cells, so a 6 beside a 9 is no win. With `size:4`, play 1 to 16 for lines of 34."
    )
    history = (
        "The mathematician Ronald Graham invented the game in the late 1950s, and P. H. Nygaard "
        "a similar one at about the same time. In 1990 George Markowsky showed that Odd can "
        "always win on 3×3. On 4×4 it is Even who wins, as Sandlund, Staley, Dixon and Butler "
        "found."
    )

    def keys(self, rules: NttRules, position: NttPosition, picked: str) -> list[list[Key]]:
        cell, number = _chosen(rules, position, picked)
        hand = [
            Key.move(n, NttMove(cell, n)) if cell else Key.lit(n) if n == number else Key.pick(n)
            for n in rules.numbers(position, position.turn)
        ]
        grid = []
        for index, placed in enumerate(position.cells):
            here = rules.cell(index)
            if placed:
                grid.append(Key.pick(placed, here, enabled=False))
            elif number:
                grid.append(Key.move(here, NttMove(here, number)))
            else:
                grid.append(Key.lit(here) if here == cell else Key.pick(here))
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
            return HalfMove(Picked(cells=(cell,)), f"**{cell}** is chosen. Now tap a number.")
        if number:
            return HalfMove(Picked(number=number), f"**{number}** is chosen. Now tap a cell.")
        return None

    def how_to_tap(self, rules: NttRules) -> str:
        return "Tap an empty cell, and then one of your numbers."

    def reminder(self, rules: NttRules) -> str:
        return ""

    def caveat(self, rules: NttRules, position: NttPosition, computer: Seat) -> str:
        bookless = rules.size == 4 and computer is Seat.FIRST and position.placed < 4
        return "As Odd, Hard is exact once 4 numbers are placed" if bookless else ""


def _chosen(rules: NttRules, position: NttPosition, picked: str) -> tuple[Cell | None, int | None]:
    cells, numbers = rules.empty_cells(position), rules.numbers(position, position.turn)
    return (
        next((cell for cell in cells if str(cell) == picked), None),
        next((number for number in numbers if str(number) == picked), None),
    )


class NttCog(GameCog, group_name="ntt", group_description="Numerical Tic-Tac-Toe"):
    game = "ntt"
    face = NttFace()

    @app_commands.command(description="Challenge someone to Numerical Tic-Tac-Toe")
    @describe("opponent", "side", "clock", "rated", size=_SIZE)
    @answered(private=False)
    async def challenge(
        self,
        reply: Reply,
        opponent: discord.User,
        size: Size = 3,
        side: Side = "random",
        clock: ClockName | None = None,
        rated: bool = True,
    ) -> None:
        terms = self.terms({"size": size}, side, clock, rated)
        await starting.challenge(self.desk, reply, opponent, terms)

    @app_commands.command(description="Offer a match that anyone may accept")
    @describe("side", "clock", "rated", size=_SIZE)
    @answered(private=False)
    async def open(
        self,
        reply: Reply,
        size: Size = 3,
        side: Side = "random",
        clock: ClockName | None = None,
        rated: bool = True,
    ) -> None:
        await starting.start(self.desk, reply, None, self.terms({"size": size}, side, clock, rated))

    @app_commands.command(description="Play against the computer")
    @describe("difficulty", size=_SIZE, side="Which side you take (default: odd, who starts)")
    @answered(private=False)
    async def ai(
        self, reply: Reply, difficulty: Difficulty, size: Size = 3, side: Side = "odd"
    ) -> None:
        await self.play_computer(reply, difficulty, self.terms({"size": size}, side))

    async def suggest_cell(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        async def offers() -> list[tuple[str, str]]:
            cells = sorted({move.cell for move in await self.legal_moves(interaction)})
            return [(str(cell), str(cell)) for cell in cells]

        with suppress(Refusal):  # "top middle" and "2B" hold no cell's name.
            typed = str(read_cell(typed, 3, 3))
        return await suggest(offers(), typed)

    async def suggest_number(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        async def offers() -> list[tuple[str, int]]:
            numbers = sorted({move.number for move in await self.legal_moves(interaction)})
            return [(str(number), number) for number in numbers]

        return await suggest(offers(), typed)

    @app_commands.command(description="Put one of your numbers on a cell")
    @describe("match", cell="A column and a row, such as b2", number="One of your unused numbers")
    @app_commands.autocomplete(cell=suggest_cell)
    @app_commands.autocomplete(number=suggest_number, match=GameCog.suggest_match)
    @answered(private=False)
    async def move(
        self, reply: Reply, cell: str, number: int, match: MatchId | None = None
    ) -> None:
        def read(rules: NttRules) -> NttMove:
            return NttMove(
                read_cell(cell, rules.size, rules.size),
                read_count(number, "number", 1, rules.size**2),
            )

        await commanding.command(self.desk, reply, self.game, "move", match, read)

    @app_commands.command(description="Show what every move in a position leads to")
    @describe(board="Rows split by /, with a dot for an empty cell: . 1 ./. . ./. . .")
    @answered(private=True)
    async def analyse(self, reply: Reply, board: str) -> None:
        await coaching.analyse(self.desk, reply, self.game, {"board": board})

    @app_commands.command(description="Today's puzzle, or one for practice")
    @describe(
        difficulty="Practise at this difficulty, instead of today's puzzle",
        size="The board to practise on (default: 3)",
    )
    @answered(private=True)
    async def puzzle(  # type: ignore[override]
        self, reply: Reply, difficulty: Difficulty | None = None, size: Size | None = None
    ) -> None:
        level = Level(difficulty or "medium") if difficulty or size else None
        await starting.puzzle(self.desk, reply, self.game, level, {"size": size})

    @app_commands.command(description="What is stored about you; export it or erase it")
    @answered(private=True)
    async def privacy(self, reply: Reply) -> None:
        await privacy.privacy(reply)
