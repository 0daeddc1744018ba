"""TacTix. A chip is a solid disc on a tile; a taken cell is bare but for its taker's X or O."""

from functools import lru_cache
from itertools import cycle
from random import Random

from bot.games.analysis import Value
from bot.games.grid import Run, cells_of
from bot.games.notation import LETTERS, Cell
from bot.games.rules import Seat
from bot.games.tactix import Tactix, TactixRules
from bot.render import parts, status
from bot.render.artist import Lesson, Line, bare_rows, example
from bot.render.parts import Grid
from bot.render.raster import masks
from bot.render.raster.canvas import Canvas, Tile
from bot.render.raster.masks import Mask
from bot.render.raster.palette import SIDE_STROKE, Ink
from bot.render.scene import Scene
from bot.render.words import Status, last_chip, notation, side
from bot.text import Language, Text, all_of, msg

SAMPLE = "b2-d2 a3-a4 c4 a1-b1"

_LARGEST_PITCH = 112
_SHORTEST = 200
_SMALLEST_BADGE = 23

ending = last_chip


def _rules(scene: Scene) -> TactixRules:
    assert isinstance(scene.rules, TactixRules)
    return scene.rules


def _takers(scene: Scene) -> dict[Cell, Seat | None]:
    """Who took each cell that has lost its chip. A typed position does not say."""
    gone = _rules(scene).shape.chips & ~scene.position.chips
    takers: dict[Cell, Seat | None] = dict.fromkeys(cells_of(gone))
    for run, seat in zip(scene.moves, cycle(Seat)):
        takers.update(dict.fromkeys(run.cells, seat))
    return takers


def _mark(first_mark: str, seat: Seat) -> str:
    return "X" if (first_mark == "x") == (seat is Seat.FIRST) else "O"


def emblem(first_mark: str, seat: Seat, size: int) -> Mask:
    if _mark(first_mark, seat) == "X":
        return masks.cross(size - 2 * round(size * 0.05), size * 0.2)
    return masks.disc(size, size * 0.19)


@lru_cache(maxsize=64)
def _chip(size: int, *, hinted: bool, picked: bool) -> Tile:
    chip = parts.chip(size - 2 * round(size * 0.12), hinted=hinted, negative=picked)
    ground = parts.picked(size) if picked else (parts.square(size), Ink.CELL)
    return Canvas(size, size).layer(ground, *chip).tile()


@lru_cache(maxsize=128)
def _taken(size: int, first_mark: str, seat: Seat | None) -> Tile:
    canvas = Canvas(size, size).layer((parts.square(size, 2), Ink.CELL))
    if seat is not None:
        canvas.layer((emblem(first_mark, seat, size - 2 * round(size * 0.26)), SIDE_STROKE[seat]))
    return canvas.tile()


def draw(scene: Scene, now: Status, say: Language) -> Canvas:
    shape = _rules(scene).shape
    canvas, grid = _plain(scene, now, say) if scene.values is None else _analysed(scene, now, say)
    grid.label(canvas, shape.rows, shape.columns)
    _board(canvas, scene, grid)
    return canvas


def _plain(scene: Scene, now: Status, say: Language) -> tuple[Canvas, Grid]:
    shape = _rules(scene).shape
    pitch = min(_LARGEST_PITCH, parts.SPAN // max(shape.rows, shape.columns) // 2 * 2)
    height = max(_SHORTEST, pitch * shape.rows)
    left = 40 + (parts.SPAN - pitch * shape.columns) // 2
    top = parts.LETTERS_HEIGHT + 2
    canvas = parts.canvas_for(scene, parts.WIDTH, top + height, say)
    status.beside(canvas, scene, now, emblem, top + height - status.CARD_TOP, say)
    return canvas, Grid(left, top + (height - pitch * shape.rows) // 2, pitch)


def _analysed(scene: Scene, now: Status, say: Language) -> tuple[Canvas, Grid]:
    """The picture grows rather than let the badges of long runs shrink out of sight."""
    shape = _rules(scene).shape
    roomy = min(150, 552 // max(shape.rows, shape.columns))
    pitch = max(roomy, _longest(scene) * _SMALLEST_BADGE + 14) // 2 * 2
    width = max(parts.WIDTH, pitch * shape.columns + 68)
    left = max(46, (width - pitch * shape.columns) // 2)
    grid = Grid(left, parts.HEADER + parts.LETTERS_HEIGHT, pitch)
    # Translators: {n} is a number on a chip.
    key = msg("{n}: take {n} chips, from this one going → or ↓", n=parts.ANY_NUMBER)
    canvas = parts.canvas_for(scene, width, grid.top + pitch * shape.rows, say, key)
    status.above(canvas, scene, now, emblem, say)
    return canvas, grid


def miniature(canvas: Canvas, scene: Scene, x: int, y: int, width: int, height: int) -> None:
    shape = _rules(scene).shape
    pitch = min(height // shape.rows, width // shape.columns)
    _board(canvas, scene, Grid(x - pitch * shape.columns // 2, y - pitch * shape.rows // 2, pitch))


def _board(canvas: Canvas, scene: Scene, grid: Grid) -> None:
    size, hinted = grid.size, () if scene.hint is None else scene.hint.cells
    for cell, seat in _takers(scene).items():
        canvas.stamp(_taken(size, scene.first_mark, seat), *grid.centre(cell))
    if scene.values is None:
        for cell in cells_of(scene.position.chips):
            chip = _chip(size, hinted=cell in hinted, picked=cell in scene.half_move.cells)
            canvas.stamp(chip, *grid.centre(cell))
    else:
        _values(canvas, scene, grid)
    if scene.moves:
        grid.outline(canvas, *scene.moves[-1])
    if scene.hint is not None:
        grid.outline(canvas, *scene.hint, dashed=True)


def _longest(scene: Scene) -> int:
    return max((run.length for run in _rules(scene).moves(scene.position)), default=1)


def _values(canvas: Canvas, scene: Scene, grid: Grid) -> None:
    """Every run has a badge in the cell where it starts, beside a faint chip:

    1 2 3    along the top, the runs that go right
    2
    3   o    down the side, the runs that go down
    """
    values, slots = scene.values or {}, max(2, _longest(scene))
    pitch = (grid.size - 6) // slots
    start = -pitch * (slots - 1) / 2
    size = pitch - pitch // 12
    chip = masks.disc(2 * round(pitch * min(slots - 1, 0.5 * slots) * 0.42))
    starting: dict[Cell, list[Run]] = {cell: [] for cell in cells_of(scene.position.chips)}
    for run in _rules(scene).moves(scene.position):
        starting[run.first].append(run)
    for cell, runs in starting.items():
        x, y = grid.centre(cell)
        canvas.paint(parts.square(grid.size), Ink.CELL, x, y)
        canvas.paint(chip, Ink.FAINT, x + pitch / 2, y + pitch / 2)
        x, y = x + start, y + start
        spots = [
            ((end.column - cell.column) * pitch, (end.row - cell.row) * pitch) for _, end in runs
        ]
        # A groove under each line of badges shows which way its runs go.
        across, down = (max(reach) for reach in zip(*spots, strict=True))
        canvas.paint(masks.box(size + across, size, size / 2), Ink.BOARD, x + across / 2, y)
        canvas.paint(masks.box(size, size + down, size / 2), Ink.BOARD, x, y + down / 2)
        for run, (dx, dy) in zip(runs, spots, strict=True):
            value = values.get(run, Value.UNKNOWN)
            parts.badge(canvas, value, str(run.length), size, x + dx, y + dy)


def describe(scene: Scene) -> list[Text]:
    chips, takers = notation(cells_of(scene.position.chips)), _takers(scene)
    sentences: list[Text] = [
        msg("Chips left: {cells}", cells=chips) if chips else msg("Chips left: none")
    ]
    for seat in Seat:
        if cells := notation(cell for cell, taker in takers.items() if taker is seat):
            sentences.append(msg("{side} took {cells}", side=side(scene, seat), cells=cells))
    return sentences


def recite(scene: Scene) -> list[Text]:
    """Who took each chip is long to hear, and decides nothing."""
    return describe(scene)[:1]


def tell(player: Text, move: Run) -> Text:
    return msg("{side} took {cells}", side=player, cells=all_of(move.cells))


def write_small(scene: Scene, say: Language) -> str:
    return bare_rows(write(scene)[0])


def write(scene: Scene) -> tuple[list[Line], list[Text]]:
    shape = _rules(scene).shape
    signs = dict.fromkeys(cells_of(scene.position.chips), (" # ", Ink.CHIP))
    for cell, seat in _takers(scene).items():
        signs[cell] = (
            (" . ", Ink.FAINT)
            if seat is None
            else (f" {_mark(scene.first_mark, seat)} ", SIDE_STROKE[seat])
        )
    for cell in scene.moves[-1].cells if scene.moves else ():
        signs[cell] = f"[{signs[cell][0][1]}]", signs[cell][1]
    for cell in () if scene.hint is None else scene.hint.cells:
        signs[cell] = "(#)", Ink.HIGHLIGHT
    for cell in set(scene.half_move.cells).intersection(cells_of(scene.position.chips)):
        signs[cell] = "<#>", Ink.TEXT
    span = range(shape.columns)
    lines = [[("  " + "".join(f" {LETTERS[column]} " for column in span), Ink.MUTED)]]
    for row in range(shape.rows):
        cells = (signs.get(Cell(row, column), ("   ", Ink.FAINT)) for column in span)
        lines.append([(f"{row + 1} ", Ink.MUTED), *cells])
    return lines, [msg("# is a chip")]


def lessons() -> list[Lesson]:
    rules = Tactix().variant({"board": "3x4"}, Random())
    return [
        Lesson(example(rules, "", "b1-d1"), msg("Take adjacent chips from one row")),
        Lesson(example(rules, "b1-d1", "b2-b3"), msg("Or from one column, up to the limit shown")),
        Lesson(example(rules, "b2-b3 b1-d1", "a3-c3"), msg("Never take across a gap"), False),
        Lesson(
            example(rules, "b1-d1 b2-b3 a1-a3 c2-d2 c3-d3"),
            msg("The last chip wins (or loses, if you choose)"),
        ),
    ]
