"""``/tactix``: TacTix."""

from typing import Literal

import discord
from discord import app_commands

from bot.games.errors import Refusal
from bot.games.grid import SIDE, bit, cells_of, chips_of
from bot.games.notation import LETTERS, Cell
from bot.games.rules import Seat
from bot.games.shapes import SHAPES, read_shape
from bot.games.tactix import TactixPosition, TactixRules
from bot.render.scene import Picked
from cogs.actions import coaching, commanding, starting
from cogs.desk import answered, suggest
from cogs.face import HalfMove, Key, in_rows
from cogs.game import GameCog
from cogs.options import (
    ClockName,
    Difficulty,
    LastName,
    Limit,
    MatchId,
    RuleSetName,
    SeatName,
    describe,
)
from cogs.reply import Interaction, Reply

Mark = Literal["x", "o"]
_RULES = "game-1 (default): 1 to 3; game-2: up to their take; game-3: up to twice it; classic: any"
_VARIANT = {
    "rules": _RULES,
    "board": "A size up to 6x6, a shape, random, or a pattern such as oo.o/oooo (default: 4x4)",
    "mark": "Your mark (default: x)",
}
_SIZES = [f"{rows}x{columns}" for rows in range(1, SIDE + 1) for columns in range(1, SIDE + 1)]
_BOARDS = list(dict.fromkeys(["4x4", "3x3", "5x5", "6x6", *SHAPES, "random", *_SIZES[:0:-1]]))


class TactixFace:
    key_options = ("rules", "last", "board")
    seats = ("Moving first", "Moving second")
    how_to_play = (
        "Tap the first chip and then the last, or one chip twice. On a large board, tap a row or "
        "column before that. Or type `/tactix move chips:b2-d2`.\n"
        "`rules` sets how many chips a move may take: **game-1** 1 to 3, **game-2** at most as "
        "many as your opponent just took, **game-3** at most twice as many, **classic** any run. "
        "With `last:loses`, avoid the last chip."
    )
    history = (
        "Piet Hein, the Danish scientist and poet who also invented Hex, devised TacTix as Nim in "
        "two dimensions. In his own game any run may be taken and the last chip loses, which "
        "spoils the easy strategy of mirroring your opponent."
    )

    def keys(self, rules: TactixRules, position: TactixPosition, picked: str) -> list[list[Key]]:
        if _fits(rules):
            return _chip_keys(rules, position, _rows(rules), picked)
        line, _, chip = picked.partition(",")
        halves = [_named_rows(rules), _named_columns(rules)]
        pickers = [
            in_rows([_line_key(position, name, cells, line) for name, cells in half.items()], 3)
            for half in halves
        ]
        for tapped, half in enumerate(halves):
            if line in half:  # Its chips cover the half of the keypad that was not tapped.
                (chips,) = _chip_keys(rules, position, [half[line]], chip, f"{line},")
                pickers[1 - tapped] = in_rows(chips, 3)
        return [*pickers[0], *pickers[1]]

    def half_move(
        self, rules: TactixRules, position: TactixPosition, picked: str
    ) -> HalfMove | None:
        for cell in cells_of(position.chips):
            if str(cell) == picked.rpartition(",")[2]:
                words = f"**{cell}** is chosen. Tap the last chip, or {cell} again for just that."
                return HalfMove(Picked(cells=(cell,)), words)
        if cells := (_named_rows(rules) | _named_columns(rules)).get(picked):
            words = f"**{picked}** is chosen. Now tap the first chip to take."
            return HalfMove(Picked(cells=tuple(c for c in cells if position.chips & bit(c))), words)
        return None

    def how_to_tap(self, rules: TactixRules) -> str:
        chips = "Tap the first chip and then the last, or one chip twice."
        return chips if _fits(rules) else f"Tap a row or a column to see its chips. {chips}"

    def reminder(self, rules: TactixRules) -> str:
        return rules.taking.next_limit

    def caveat(self, rules: TactixRules, position: TactixPosition, computer: Seat) -> str:
        too_large = rules.taking.factor and position.chips.bit_count() > 25
        return "Under these rules Hard may not be exact above 25 chips" if too_large else ""


def _fits(rules: TactixRules) -> bool:
    """Whether every chip can have a button."""
    return rules.shape.rows <= 4 and rules.shape.columns <= 5


def _rows(rules: TactixRules) -> list[list[Cell]]:
    return [[Cell(r, c) for c in range(rules.shape.columns)] for r in range(rules.shape.rows)]


def _named_rows(rules: TactixRules) -> dict[str, list[Cell]]:
    return {f"Row {cells[0].row + 1}": cells for cells in _rows(rules)}


def _named_columns(rules: TactixRules) -> dict[str, list[Cell]]:
    columns = zip(*_rows(rules), strict=True)
    return {f"Column {LETTERS[cells[0].column]}": list(cells) for cells in columns}


def _line_key(position: TactixPosition, name: str, cells: list[Cell], picked: str) -> Key:
    if name == picked:
        return Key.lit(name)
    return Key.pick(name, enabled=bool(position.chips & chips_of(cells)))


def _chip_keys(
    rules: TactixRules, position: TactixPosition, lines: list[list[Cell]], picked: str, at: str = ""
) -> list[list[Key]]:
    """The first chip, then the last. ``at`` begins the argument of a first tap."""
    ends = {
        other: run
        for run in rules.moves(position)
        for one, other in (run, run[::-1])
        if str(one) == picked
    }

    def key(cell: Cell) -> Key:
        if cell in ends:
            return Key.move(cell, ends[cell], lit=str(cell) == picked)
        return Key.pick(cell, f"{at}{cell}", enabled=not ends and bool(position.chips & bit(cell)))

    return [[key(cell) for cell in line] for line in lines]


class TactixCog(GameCog, group_name="tactix", group_description="TacTix, Nim on a grid"):
    game = "tactix"
    face = TactixFace()

    async def suggest_board(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        wanted = typed.strip().lower().replace("×", "x")
        names = [name for name in _BOARDS if wanted in name][:25]
        if not names and len(typed) <= 100:
            try:
                shape = read_shape(typed)
            except Refusal:
                return []
            names = [shape.pattern(shape.chips)]
        return [app_commands.Choice(name=name, value=name) for name in names]

    @app_commands.command(description="Challenge someone to TacTix")
    @describe("opponent", "last", "side", "clock", "rated", **_VARIANT)
    @app_commands.autocomplete(board=suggest_board)
    @answered(private=False)
    async def challenge(
        self,
        reply: Reply,
        opponent: discord.User,
        rules: RuleSetName | None = None,
        last: LastName | None = None,
        board: str | None = None,
        side: SeatName = "random",
        mark: Mark = "x",
        clock: ClockName | None = None,
        rated: bool = True,
    ) -> None:
        terms = self.terms({"rules": rules, "last": last, "board": board}, side, clock, rated, mark)
        await starting.challenge(self.desk, reply, opponent, terms)

    @app_commands.command(description="Offer a match that anyone may accept")
    @describe("last", "side", "clock", "rated", **_VARIANT)
    @app_commands.autocomplete(board=suggest_board)
    @answered(private=False)
    async def open(
        self,
        reply: Reply,
        rules: RuleSetName | None = None,
        last: LastName | None = None,
        board: str | None = None,
        side: SeatName = "random",
        mark: Mark = "x",
        clock: ClockName | None = None,
        rated: bool = True,
    ) -> None:
        terms = self.terms({"rules": rules, "last": last, "board": board}, side, clock, rated, mark)
        await starting.start(self.desk, reply, None, terms)

    @app_commands.command(description="Play against the computer")
    @describe("difficulty", "last", "side", **_VARIANT)
    @app_commands.autocomplete(board=suggest_board)
    @answered(private=False)
    async def ai(
        self,
        reply: Reply,
        difficulty: Difficulty,
        rules: RuleSetName | None = None,
        last: LastName | None = None,
        board: str | None = None,
        side: SeatName = "random",
        mark: Mark = "x",
    ) -> None:
        terms = self.terms({"rules": rules, "last": last, "board": board}, side, mark=mark)
        await self.play_computer(reply, difficulty, terms)

    async def suggest_chips(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        async def offers() -> list[tuple[str, str]]:
            return [(str(run), str(run)) for run in await self.legal_moves(interaction)]

        return await suggest(offers(), typed)

    @app_commands.command(description="Take a run of chips")
    @describe("match", chips="One chip, such as b2, or the ends of a run, such as b2-d2")
    @app_commands.autocomplete(chips=suggest_chips)
    @app_commands.autocomplete(match=GameCog.suggest_match)
    @answered(private=False)
    async def move(self, reply: Reply, chips: str, match: MatchId | None = None) -> None:
        await commanding.command(
            self.desk, reply, self.game, "move", match, lambda rules: rules.read_move(chips)
        )

    @app_commands.command(description="Show what every move in a position leads to")
    @describe("last", "limit", rules=_RULES, board="A size, a shape, or a pattern: oo.o/oooo/o.oo")
    @answered(private=True)
    async def analyse(
        self,
        reply: Reply,
        board: str,
        rules: RuleSetName | None = None,
        last: LastName | None = None,
        limit: Limit | None = None,
    ) -> None:
        options = {"board": board, "rules": rules, "last": last, "limit": limit}
        await coaching.analyse(self.desk, reply, self.game, options)
