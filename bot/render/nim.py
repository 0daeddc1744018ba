"""Nim. A pile is a row of chips, taken from its end; the taker's shape stays behind."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle, groupby
from math import ceil
from random import Random

import numpy as np

from bot.games.analysis import Value
from bot.games.nim import Nim, NimMove, NimRules
from bot.games.notation import LETTERS, Cell
from bot.games.rules import Seat
from bot.render import parts, status
from bot.render.artist import Lesson, Line, example
from bot.render.parts import Grid
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import Canvas, Tile
from bot.render.raster.masks import Mask
from bot.render.raster.palette import SIDE_STROKE, Ink
from bot.render.scene import Scene
from bot.render.words import Status, last_chip, side
from bot.text import Language, Text, msg, plural

SAMPLE = "c:3 b:2 a:1 c:1"

_LABELS = 124
_HEIGHT = 300
_SMALLEST_PITCH = 36
_GAP = 12
_CHIPS_A_TEXT_LINE = 15
_RULE = masks.block(parts.WIDTH - 2 * parts.MARGIN, 2)

ending = last_chip


def _rules(scene: Scene) -> NimRules:
    assert isinstance(scene.rules, NimRules)
    return scene.rules


@dataclass(frozen=True, slots=True)
class _Pile:
    """Places are counted from 0; the chips that are left fill the first of them."""

    chips: int
    takers: list[Seat | None]
    """For each place after the chips. A typed position does not say who took them."""
    last: range
    hinted: range
    picked: bool


def _piles(scene: Scene) -> list[_Pile]:
    piles = []
    for index, (chips, full) in enumerate(
        zip(scene.position.piles, _rules(scene).piles, strict=True)
    ):
        takers: list[Seat | None] = []
        for move, seat in zip(scene.moves, cycle(Seat)):
            if move.pile == index:
                takers[:0] = [seat] * move.take
        takers += [None] * (full - chips - len(takers))
        last = _from(index, scene.moves[-1] if scene.moves else None)
        hinted = _from(index, scene.hint)
        places = range(chips, chips + last), range(chips - hinted, chips)
        piles.append(_Pile(chips, takers, *places, index == scene.half_move.pile))
    return piles


def _from(pile: int, move: NimMove | None) -> int:
    return move.take if move is not None and move.pile == pile else 0


def emblem(first_mark: str, seat: Seat, size: int) -> Mask:
    if seat is Seat.FIRST:
        return masks.polygon(size, (0.5, 0.04), (1, 0.92), (0, 0.92))
    return masks.polygon(size, (0.08, 0.08), (0.92, 0.08), (0.92, 0.92), (0.08, 0.92))


@lru_cache(maxsize=128)
def _chip(size: int, *, hinted: bool, picked: bool) -> Tile:
    chip = parts.chip(
        size - 2 * round(size * (0.16 if picked else 0.1)), hinted=hinted, negative=picked
    )
    return Canvas(size, size).layer(*[parts.picked(size - 4)] * picked, *chip).tile()


@lru_cache(maxsize=512)
def _label(pile: int, chips: int, *, picked: bool) -> Tile:
    canvas = Canvas(100, _SMALLEST_PITCH + 8)
    if picked:
        canvas.layer((masks.box(canvas.width, canvas.height, 12), Ink.TEXT))
    letter, count = (Ink.BOARD, Ink.BOARD) if picked else (Ink.MUTED, Ink.TEXT)
    canvas.paint(lettering.line(LETTERS[pile], 30), letter, 22, canvas.height / 2 - 1)
    canvas.paint(lettering.line(str(chips), 32), count, 68, canvas.height / 2)
    return canvas.tile()


@lru_cache(maxsize=128)
def _taken(size: int, seat: Seat | None) -> Tile:
    if seat is None:
        return Canvas(size, size).layer((masks.disc(size // 4), Ink.FAINT)).tile()
    mark = emblem("x", seat, size - 2 * round(size * 0.31))
    return Canvas(size, size).layer((mark, SIDE_STROKE[seat])).tile()


@lru_cache(maxsize=32)
def _blank(size: int) -> Tile:
    inner = size - 2 * round(size * 0.04)
    return Canvas(size, size).layer((masks.box(inner, inner, inner * 0.3), Ink.CELL)).tile()


@lru_cache(maxsize=256)
def _repeated(tile: Tile, count: int) -> Tile:
    return Tile(np.tile(tile.pixels, count), tile.width * count, tile.height)


def _lines(chips: int, across: int) -> int:
    return max(1, ceil(chips / across))


@lru_cache(maxsize=256)
def _layout(piles: tuple[int, ...]) -> tuple[int, int]:
    """How many chips go on a line, and their pitch. A pile wraps only if that gains much."""

    def pitch(across: int) -> int:
        lines = sum(_lines(chips, across) for chips in piles)
        tall = max(_SMALLEST_PITCH, (_HEIGHT - _GAP * len(piles)) // lines)
        return min(84, (parts.WIDTH - _LABELS - 18) // across, tall) // 2 * 2

    longest = max(1, *piles)
    across = longest if longest <= 10 else max((min(13, longest), 10), key=pitch)
    if len(piles) == 1 and longest > 10:
        across = 10
    return across, pitch(across)


def draw(scene: Scene, now: Status, say: Language) -> Canvas:
    sizes = _rules(scene).piles
    across, pitch = _layout(sizes)
    tops = [parts.HEADER]
    for chips in sizes:
        tops.append(tops[-1] + _lines(chips, across) * pitch + _GAP)
    # Translators: {n} is a number on a chip.
    key = msg("{n}: take {n} chips from this pile", n=parts.ANY_NUMBER)
    canvas = parts.canvas_for(scene, parts.WIDTH, tops[-1] - _GAP // 2, say, key)
    status.above(canvas, scene, now, emblem, say)
    for index, pile in enumerate(_piles(scene)):
        grid = Grid(_LABELS, tops[index] + _GAP // 2, pitch)
        if index:
            canvas.paint(_RULE, Ink.CELL, parts.WIDTH / 2, tops[index] + 1)
        canvas.stamp(_label(index, pile.chips, picked=pile.picked), 66, grid.top + pitch / 2)
        canvas.cut(*(grid.top + line * pitch for line in range(_lines(sizes[index], across))))
        _pile(canvas, pile, grid, across, _values(scene, index))
    return canvas


def miniature(canvas: Canvas, scene: Scene, x: int, y: int, width: int, height: int) -> None:
    """Each pile lies in a tray."""
    sizes = _rules(scene).piles

    def fit(across: int) -> int:
        lines = sum(_lines(chips, across) for chips in sizes)
        return min(50, (width - 12) // across, (height - _GAP * len(sizes)) // lines) // 2 * 2

    across = max(range(max(1, *sizes), 0, -1), key=fit)
    pitch = fit(across)
    trays = [_lines(chips, across) * pitch + _GAP for chips in sizes]
    top = y - sum(trays) // 2
    for pile, tray in zip(_piles(scene), trays, strict=True):
        _pile(canvas, pile, Grid(x - pitch * across // 2, top + _GAP // 2, pitch), across, {})
        canvas.paint(masks.box(pitch * across + 12, tray - 4, 12, 2), Ink.FAINT, x, top + tray / 2)
        top += tray


def _values(scene: Scene, pile: int) -> dict[int, Value]:
    if scene.values is None:
        return {}
    moves = (move for move in _rules(scene).moves(scene.position) if move.pile == pile)
    return {move.take: scene.values.get(move, Value.UNKNOWN) for move in moves}


def _pile(canvas: Canvas, pile: _Pile, grid: Grid, across: int, values: dict[int, Value]) -> None:
    size, plain = grid.pitch, pile.hinted.start
    tiles = [_chip(size, hinted=False, picked=pile.picked)] * plain
    tiles += [_chip(size, hinted=True, picked=pile.picked)] * len(pile.hinted)
    for seat, taken in groupby(pile.takers):
        tiles += [_taken(size, seat)] * len(list(taken))
    # The chips that a legal move could end on give way to that move's value.
    valued = range(pile.chips - len(values), pile.chips)
    tiles[valued.start : valued.stop] = [_blank(size)] * len(valued)
    for start in range(0, len(tiles), across):
        x, y = grid.left, grid.top + (start // across + 0.5) * size
        for tile, alike in groupby(tiles[start : start + across]):
            row = _repeated(tile, len(list(alike)))
            canvas.stamp(row, x + row.width / 2, y)
            x += row.width
    for place in valued:
        take, centre = pile.chips - place, grid.centre(Cell(*divmod(place, across)))
        parts.badge(canvas, values[take], str(take), size - 2 * round(size * 0.09), *centre)
    # A hint's frame goes round whole chips, so it is wider than the one for the last move.
    wide = replace(grid, gap=0)
    for places, dashed in ((pile.last, False), (pile.hinted, True)):
        for line in sorted({place // across for place in places}):
            first, last = max(places[0] - line * across, 0), places[-1] - line * across
            ends = Cell(line, first), Cell(line, min(last, across - 1))
            (wide if dashed else grid).outline(canvas, *ends, dashed=dashed)


def describe(scene: Scene) -> list[Text]:
    return [
        plural(
            "Pile {pile} has {count} chip",
            "Pile {pile} has {count} chips",
            chips,
            pile=LETTERS[index],
        )
        for index, chips in enumerate(scene.position.piles)
    ]


recite = describe


def tell(player: Text, move: NimMove) -> Text:
    return plural(
        "{player} took {count} chip from pile {pile}",
        "{player} took {count} chips from pile {pile}",
        move.take,
        player=player,
        pile=LETTERS[move.pile],
    )


def write_small(scene: Scene, say: Language) -> str:
    return f"{say(Nim.title)}: {scene.rules.write_board(scene.position)}"


def write(scene: Scene) -> tuple[list[Line], list[Text]]:
    lines = []
    for index, pile in enumerate(_piles(scene)):
        signs = [("#", Ink.CHIP)] * pile.hinted.start + [("!", Ink.HIGHLIGHT)] * len(pile.hinted)
        for place, seat in enumerate(pile.takers, pile.chips):
            letter = "." if seat is None else "FS"[seat] if place in pile.last else "fs"[seat]
            signs.append((letter, Ink.FAINT if seat is None else SIDE_STROKE[seat]))
        for start in range(0, max(1, len(signs)), _CHIPS_A_TEXT_LINE):
            name = f"<{LETTERS[index]}>" if pile.picked else LETTERS[index]
            label = [(name, Ink.MUTED), (f"{pile.chips:>{5 - len(name)}} ", Ink.TEXT)]
            line = [(" " * 6, Ink.TEXT)] if start else label
            for place, (sign, ink) in enumerate(signs[start : start + _CHIPS_A_TEXT_LINE]):
                line.append((sign if place % 5 else f" {sign}", ink))
            lines.append(line)
    notes: list[Text] = [msg("# is a chip")]
    if scene.moves:
        # Translators: {f} and {s} are the letters that mark taken chips on a text board. {first}
        # and {second} are the names of the sides.
        took = msg("{first} took {f}, {second} took {s}", f="f", s="s")
        notes.append(took(first=side(scene, Seat.FIRST), second=side(scene, Seat.SECOND)))
    return lines, notes


def lessons() -> list[Lesson]:
    rules = Nim().variant({"piles": "3 4 5"}, Random())
    single = Nim().variant({"piles": "15", "rules": "game-1"}, Random())
    return [
        Lesson(example(rules, "", "c:2"), msg("Take any number of chips from one pile")),
        Lesson(example(rules, "c:2", "b:4"), msg("You may even take the whole pile")),
        Lesson(example(single, "", "a:3"), msg("Games 1 to 3 limit each take")),
        Lesson(
            example(rules, "c:2 b:4 a:2 c:3 a:1"),
            msg("The last chip wins (or loses, if you choose)"),
        ),
    ]
