"""TacTix: the first chip, then the last. On a large board a row or a column comes before them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.games import grid
from bot.games.grid import Run, bit, cells_of, chips_of
from bot.games.notation import LETTERS, Cell
from bot.games.shapes import KEYPAD, SHAPES, read_shape
from bot.games.tactix import TactixPosition, TactixRules
from bot.render.scene import Picked
from bot.text import Language, Text, msg, sentences
from cogs.kit.keypads.keypad import HalfMove, Key, Keypad, in_rows
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import LAST, LIMIT, RULE_SETS, SIDE, GameOptions

_LENGTHS = range(1, grid.SIDE + 1)
_SIZES = [f"{rows}x{columns}" for rows in _LENGTHS for columns in _LENGTHS]
_BOARDS = list(dict.fromkeys(["4x4", "3x3", "5x5", "6x6", *SHAPES, "random", *_SIZES[:0:-1]]))


async def _boards(app: object, interaction: object, typed: str) -> Offers:
    wanted = typed.strip().lower().replace("×", "x")
    names = [name for name in _BOARDS if wanted in name]
    if not names:
        shape = read_shape(typed)
        names = [shape.pattern(shape.chips)]
    return [(name, name) for name in names]


def _runs(moves: Sequence[Run], given: Mapping[str, Any], say: Language) -> Offers:
    return [(str(run), str(run)) for run in moves]


_RULES = Option(
    "rules",
    str,
    msg("How many chips a move may take (default: game-1)"),
    choices=RULE_SETS,
)
_BOARD = Option(
    "board",
    str,
    msg("A size up to 6x6, a shape, random, or a pattern such as oo.o/oooo (default: 4x4)"),
    suggest=_boards,
    narrow=False,
)
_SEATING = SIDE, Option("mark", str, msg("Your mark (default: x)"), "x", {"x": "x", "o": "o"})
_CHIPS = msg("One chip, such as b2, or the ends of a run, such as b2-d2")
_POSITION = msg("A size, a shape, or a pattern: oo.o/oooo/o.oo")

_OPTIONS = GameOptions(
    game="tactix",
    description=msg("TacTix, Nim on a grid"),
    variant=(_RULES, LAST, _BOARD),
    seating=_SEATING,
    seating_against_computer=_SEATING,
    move_description=msg("Take a run of chips"),
    move=(Option("chips", str, _CHIPS, REQUIRED, from_moves=_runs),),
    read_move=lambda rules, given, _: rules.read_move(given["chips"]),
    position=(Option("board", str, _POSITION, REQUIRED), _RULES, LAST, LIMIT),
)


class _Line(NamedTuple):
    label: Text
    cells: list[Cell]


class TactixKeypad(Keypad):
    options = _OPTIONS
    how_to_play = msg(
        "Tap the first chip and then the last, or one chip twice. On a large board, tap a row or "
        "column before that. Or type `/tactix move chips:b2-d2`.\n"
        "`rules` sets how many chips a move may take: **game-1** 1 to 3, **game-2** at most as "
        "many as your opponent just took, **game-3** at most twice as many, **classic** any run, "
        "**dice** up to a roll of 1 to 3. With `last:loses`, avoid the last chip."
    )
    history = msg(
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
            in_rows([_line_key(position, name, each, line) for name, each in half.items()], 3)
            for half in halves
        ]
        for tapped, half in enumerate(halves):
            if line in half:  # Its chips cover the half of the keypad that was not tapped.
                (chips,) = _chip_keys(rules, position, [half[line].cells], chip, f"{line},")
                pickers[1 - tapped] = in_rows(chips, 3)
        return [*pickers[0], *pickers[1]]

    def half_move(
        self, rules: TactixRules, position: TactixPosition, picked: str
    ) -> HalfMove | None:
        for cell in cells_of(position.chips):
            if str(cell) == picked.rpartition(",")[2]:
                words = msg(
                    "**{cell}** is chosen. Tap the last chip, or {cell} again for just that."
                )
                return HalfMove(Picked(cells=(cell,)), words(cell=cell))
        if line := (_named_rows(rules) | _named_columns(rules)).get(picked):
            chips = tuple(cell for cell in line.cells if position.chips & bit(cell))
            # Translators: {line} is such as "Row 2".
            words = msg("**{line}** is chosen. Now tap the first chip to take.", line=line.label)
            return HalfMove(Picked(cells=chips), words)
        return None

    def how_to_tap(self, rules: TactixRules) -> Text:
        return sentences(
            None if _fits(rules) else msg("Tap a row or a column to see its chips."),
            msg("Tap the first chip and then the last, or one chip twice."),
        )


def _fits(rules: TactixRules) -> bool:
    """Whether every chip can have a button."""
    return rules.shape.rows <= KEYPAD.rows and rules.shape.columns <= KEYPAD.columns


def _rows(rules: TactixRules) -> list[list[Cell]]:
    return [[Cell(r, c) for c in range(rules.shape.columns)] for r in range(rules.shape.rows)]


def _named_rows(rules: TactixRules) -> dict[str, _Line]:
    """By the argument of each one's button, which is the same in every language."""
    rows = enumerate(_rows(rules), 1)
    return {f"Row {row}": _Line(msg("Row {row}", row=row), cells) for row, cells in rows}


def _named_columns(rules: TactixRules) -> dict[str, _Line]:
    columns = zip(LETTERS, zip(*_rows(rules), strict=True), strict=False)
    return {
        f"Column {column}": _Line(msg("Column {column}", column=column), list(cells))
        for column, cells in columns
    }


def _line_key(position: TactixPosition, name: str, line: _Line, picked: str) -> Key:
    if name == picked:
        return Key.lit(line.label)
    return Key.pick(line.label, name, enabled=bool(position.chips & chips_of(line.cells)))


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
            return Key.move(str(cell), ends[cell], lit=str(cell) == picked)
        if position.chips & bit(cell):
            return Key.pick(str(cell), f"{at}{cell}", not ends)
        return Key.pick(str(cell), f"{at}{cell}", False).read_as(msg("{cell} empty", cell=cell))

    return [[key(cell) for cell in line] for line in lines]
