"""Numerical Tic-Tac-Toe. Odd's numbers sit on discs, and Even's on squares."""

import math
from functools import lru_cache
from itertools import pairwise

from bot.games.analysis import Value
from bot.games.notation import LETTERS, Cell
from bot.games.ntt import NttMove, NttRules
from bot.games.rules import Seat
from bot.render import parts, status
from bot.render.artist import Lesson, Line, bare_rows, example
from bot.render.parts import Grid
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import Canvas, Tile
from bot.render.raster.masks import Mask, Point
from bot.render.raster.palette import ON, RIM, SIDE, SIDE_STROKE, Ink
from bot.render.scene import Scene
from bot.render.words import Status, notation, side
from bot.text import Joined, Language, Text, all_of, msg

SAMPLE = "b1=1 a3=4 c2=7 a1=8 b3=3 c1=6"

_ANALYSED_BOARD = 576
_HAND_GAP = 10


def _rules(scene: Scene) -> NttRules:
    assert isinstance(scene.rules, NttRules)
    return scene.rules


def _owner(number: int) -> Seat:
    return Seat.FIRST if number % 2 else Seat.SECOND


def emblem(first_mark: str, seat: Seat, size: int) -> Mask:
    return _piece(seat, size)


def _piece(seat: Seat, size: int, stroke: float = 0, inset: int = 0) -> Mask:
    if seat is Seat.FIRST:
        return masks.disc(size - 2 * inset, stroke)
    size -= 2 * round(size * 0.04)  # A square looks larger than a disc of the same width.
    return masks.box(size - 2 * inset, size - 2 * inset, size * 0.18 - inset, stroke)


def _token(number: int, size: int, fill: Ink | None = None) -> list[tuple[Mask, Ink]]:
    fill = fill or SIDE[_owner(number)]
    digits = lettering.line(str(number), round(size * (0.62 if number < 10 else 0.54)))
    outer, inner = (_piece(_owner(number), size, inset=inset) for inset in (0, 3))
    return [(outer, RIM[fill]), (inner, fill), (digits, ON[fill])]


def _token_size(cell: int) -> int:
    return cell - 2 * round(cell * 0.12)


@lru_cache(maxsize=256)
def _cell(number: int, size: int, fill: Ink | None = None, *, last: bool = False) -> Tile:
    canvas = Canvas(size, size).layer((parts.square(size), Ink.CELL))
    if number:
        canvas.layer(*_token(number, _token_size(size), fill))
    if last:
        canvas.layer((parts.outline(size), Ink.HIGHLIGHT_STROKE))
    return canvas.tile()


@lru_cache(maxsize=64)
def _picked(number: int | None, size: int) -> Tile:
    sign = lettering.line(str(number or "?"), round(size * 0.62))
    return Canvas(size, size).layer(parts.picked(size), (sign, Ink.BOARD)).tile()


@lru_cache(maxsize=128)
def _spare(number: int, size: int, *, used: bool) -> Tile:
    layers = [(_piece(_owner(number), size, 2), Ink.FAINT)] if used else _token(number, size)
    return Canvas(size, size).layer(*layers).tile()


def ending(scene: Scene) -> Text:
    rules = _rules(scene)
    sums = [
        " + ".join(str(scene.position.cells[i]) for i in line)
        for line in rules.winning_lines(scene.position)
    ]
    if not sums:
        return msg("The board is full, with no line of {target}", target=rules.target)
    return f"{' = '.join(sums)} = {rules.target}"


def draw(scene: Scene, now: Status, say: Language) -> Canvas:
    size = _rules(scene).size
    if scene.values is None:
        grid = Grid(40, parts.LETTERS_HEIGHT + 2, parts.SPAN // size)
        canvas = parts.canvas_for(scene, parts.WIDTH, grid.top + parts.SPAN, say)
        status.beside(canvas, scene, now, emblem, _hands(canvas, scene) - status.CARD_TOP, say)
    else:
        grid = Grid(46, parts.HEADER + parts.LETTERS_HEIGHT, _ANALYSED_BOARD // size)
        canvas = parts.canvas_for(scene, parts.WIDTH, grid.top + _ANALYSED_BOARD, say)
        status.above(canvas, scene, now, emblem, say)
    grid.label(canvas, size, size)
    _board(canvas, scene, grid)
    return canvas


def miniature(canvas: Canvas, scene: Scene, x: int, y: int, width: int, height: int) -> None:
    size = min(width, height)
    _board(canvas, scene, Grid(x - size // 2, y - size // 2, size // _rules(scene).size))


def _board(canvas: Canvas, scene: Scene, grid: Grid) -> None:
    rules, hint, size = _rules(scene), scene.hint, grid.size
    won = rules.winning_lines(scene.position)
    last = rules.index(scene.moves[-1].cell) if scene.moves else None
    for index, number in enumerate(scene.position.cells):
        fill = Ink.HIGHLIGHT if won and any(index in line for line in won) else None
        canvas.stamp(_cell(number, size, fill, last=index == last), *grid.centre(rules.cell(index)))
    for line in won:
        for one, other in pairwise(line):
            _link(canvas, grid.centre(rules.cell(one)), grid.centre(rules.cell(other)), size)
    if scene.values is not None:
        _values(canvas, scene, grid)
    elif hint is not None:
        canvas.stamp(_cell(hint.number, size, Ink.HIGHLIGHT), *grid.centre(hint.cell))
    for cell in scene.half_move.cells:
        canvas.stamp(_picked(scene.half_move.number, size), *grid.centre(cell))
    if hint is not None:
        grid.outline(canvas, hint.cell, hint.cell, dashed=True)


def _link(canvas: Canvas, one: Point, other: Point, size: int) -> None:
    """Joins two tokens of a winning line, reaching just into each so as to spare its digits."""
    (x0, y0), (x1, y1), token = one, other, _token_size(size)
    share = 1 - 0.95 * token / math.dist(one, other)
    bar = _bar(round((x1 - x0) * share), round((y1 - y0) * share), 2 * round(token * 0.14))
    canvas.paint(bar, Ink.HIGHLIGHT_RIM, (x0 + x1) / 2, (y0 + y1) / 2)


@lru_cache(maxsize=32)
def _bar(across: int, down: int, width: int) -> Mask:
    x, y = width / 2 + max(0, -across), width / 2
    pen = masks.Pen(abs(across) + width, down + width)
    return pen.line([(x, y), (x + across, y + down)], width).mask()


def _hands(canvas: Canvas, scene: Scene) -> int:
    """Each side's numbers at the bottom right, used ones left blank. Returns where they begin."""
    size = _rules(scene).size
    across, lines, token = (5, 1, 46) if size == 3 else (4, 2, 44)
    pitch, hand = status.CARD_WIDTH / across, lines * (token + 2) + _HAND_GAP
    top = canvas.height - parts.FOOT - 2 * hand
    for seat in Seat:
        for place, number in enumerate(range(1 + seat, size**2 + 1, 2)):
            line, column = divmod(place, across)
            tile = _spare(number, token, used=number in scene.position.cells)
            canvas.stamp(
                _picked(number, token) if number == scene.half_move.number else tile,
                status.CARD_LEFT + (column + 0.5) * pitch,
                top + seat * hand + _HAND_GAP + (line + 0.5) * (token + 2),
            )
    return top


def _values(canvas: Canvas, scene: Scene, grid: Grid) -> None:
    """The mover's numbers in every empty cell, each always in the same spot."""
    rules, values = _rules(scene), scene.values or {}
    numbers = rules.numbers(scene.position, scene.position.turn)
    across = 3 if len(numbers) > 4 else min(2, len(numbers))
    rows = [numbers[i : i + across] for i in range(0, len(numbers), across or 1)]
    pitch = min(72, (grid.size - 8) // max(2, across))
    spots = {
        number: ((i - (len(row) - 1) / 2) * pitch, (j - (len(rows) - 1) / 2) * pitch)
        for j, row in enumerate(rows)
        for i, number in enumerate(row)
    }
    for move in rules.moves(scene.position):
        (x, y), (dx, dy) = grid.centre(move.cell), spots[move.number]
        value = values.get(move, Value.UNKNOWN)
        parts.badge(canvas, value, str(move.number), pitch - pitch // 12, x + dx, y + dy)


def _held(scene: Scene, picked: int | None = None) -> list[Text]:
    def hand(seat: Seat) -> Text:
        numbers = _rules(scene).numbers(scene.position, seat)
        if not numbers:
            return msg("{side} has none", side=side(scene, seat))
        signs = notation((f"<{n}>" if n == picked else n for n in numbers), " ")
        # Translators: {numbers} is a list of numbers.
        return msg("{side} has {numbers}", side=side(scene, seat), numbers=signs)

    return [hand(seat) for seat in Seat]


def _lines(scene: Scene) -> list[Text]:
    rules = _rules(scene)
    return [
        msg("Winning line: {cells}", cells=all_of(map(rules.cell, line)))
        for line in rules.winning_lines(scene.position)
    ]


def describe(scene: Scene) -> list[Text]:
    rules = _rules(scene)
    cells = tuple(
        msg("{cell} is {number}", cell=rules.cell(index), number=number)
        if number
        else msg("{cell} empty", cell=rules.cell(index))
        for index, number in enumerate(scene.position.cells)
    )
    rows = [Joined(cells[i : i + rules.size], ", ") for i in range(0, len(cells), rules.size)]
    return [*rows, *(_lines(scene) or _held(scene))]


recite = describe


def tell(player: Text, move: NttMove) -> Text:
    return msg("{player} put {number} on {cell}", player=player, number=move.number, cell=move.cell)


def write_small(scene: Scene, say: Language) -> str:
    return bare_rows(write(scene)[0])


def write(scene: Scene) -> tuple[list[Line], list[Text]]:
    rules = _rules(scene)
    won = {rules.cell(index) for line in rules.winning_lines(scene.position) for index in line}
    width, span = 5, range(rules.size)
    rule = [("  +" + ("-" * width + "+") * rules.size, Ink.FAINT)]
    lines = [[("   " + " ".join(LETTERS[c].center(width) for c in span), Ink.MUTED)], rule]
    for row in span:
        line = [(f"{row + 1} ", Ink.MUTED), ("|", Ink.FAINT)]
        for column in span:
            sign, ink = _sign(scene, Cell(row, column), won)
            line += [(sign[-width:].center(width), ink), ("|", Ink.FAINT)]
        lines += [line, rule]
    return lines, _lines(scene) or _held(scene, scene.half_move.number)


def _sign(scene: Scene, cell: Cell, won: set[Cell]) -> tuple[str, Ink]:
    number = scene.position.cells[_rules(scene).index(cell)]
    if cell in scene.half_move.cells:
        return f"<{scene.half_move.number or '?'}>", Ink.TEXT
    if scene.hint is not None and scene.hint.cell == cell:
        return f"({scene.hint.number})", Ink.HIGHLIGHT
    if not number:
        return "", Ink.FAINT
    sign = f"[{number}]" if scene.moves and scene.moves[-1].cell == cell else str(number)
    return (f"*{sign}*", Ink.HIGHLIGHT) if cell in won else (sign, SIDE_STROKE[_owner(number)])


def lessons() -> list[Lesson]:
    rules = NttRules(3)
    return [
        Lesson(example(rules, "a1=1"), msg("Odd starts, and has 1, 3, 5, 7 and 9")),
        Lesson(example(rules, "a1=1 c1=6"), msg("Even answers, and has 2, 4, 6 and 8")),
        Lesson(
            example(rules, "a1=1 c1=6 c2=9"), msg("6 + 9 is no win: a line needs three numbers")
        ),
        Lesson(
            example(rules, "a1=1 c1=6 c2=9 b1=8"),
            msg("Fill a line of 15 to win, with anyone's numbers"),
        ),
    ]
