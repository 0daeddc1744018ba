"""Nim. A pile is a row of chips, taken from its end; the taker's shape stays behind."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle, groupby
from math import ceil
from random import Random

import numpy as np

from bot.domain.analysis import Value
from bot.games.errors import counted
from bot.games.nim import Nim, NimMove, NimRules
from bot.games.notation import LETTERS, Cell
from bot.games.rules import Seat
from bot.render import frame, masks
from bot.render.artist import Lesson, Line, example
from bot.render.canvas import LEFT, Canvas, Tile
from bot.render.frame import Grid
from bot.render.inks import SIDE_STROKE, Ink
from bot.render.masks import Mask
from bot.render.scene import Scene
from bot.render.words import Status, last_chip, side

_WIDTH = 640
_LABELS = 124
_HEIGHT = 470
_GAP = 14
_CHIPS_A_TEXT_LINE = 15
_RULE = masks.block(_WIDTH - 2 * frame.MARGIN, 2)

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
        piles.append(_Pile(chips, takers, range(chips, chips + last), range(chips - hinted, chips)))
    return piles


def _from(pile: int, move: NimMove | None) -> int:
    return move.take if move is not None and move.pile == pile else 0


def emblem(first_mark: str, seat: Seat, size: int) -> Mask:
    if seat is Seat.FIRST:
        return masks.polygon(size, (0.5, 0.04), (1, 0.92), (0, 0.92))
    return masks.polygon(size, (0.08, 0.08), (0.92, 0.08), (0.92, 0.92), (0.08, 0.92))


@lru_cache(maxsize=128)
def _chip(size: int, *, hinted: bool) -> Tile:
    chip = frame.chip(size - 2 * round(size * 0.1), hinted=hinted)
    return Canvas(size, size).layer(*chip).tile()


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
        fits = min(84, (_WIDTH - _LABELS - 18) // across, (_HEIGHT - _GAP * len(piles)) // lines)
        return fits - fits % 2

    longest = max(1, *piles)
    across = longest if longest <= 10 else max((10, min(13, longest)), key=pitch)
    if len(piles) == 1 and 10 < longest <= 25:
        across = 5
    return across, pitch(across)


def draw(scene: Scene, now: Status) -> Canvas:
    sizes = _rules(scene).piles
    across, pitch = _layout(sizes)
    tops = [frame.HEADER + 4]
    for chips in sizes:
        tops.append(tops[-1] + _lines(chips, across) * pitch + _GAP)
    key = "n: take n chips from this pile"
    canvas = frame.framed(scene, now, emblem, _WIDTH, tops[-1] - _GAP // 2, key)
    for index, pile in enumerate(_piles(scene)):
        grid = Grid(_LABELS, tops[index] + _GAP // 2, pitch)
        if index:
            canvas.paint(_RULE, Ink.CELL, _WIDTH / 2, tops[index] + 1)
        y = grid.top + pitch / 2
        canvas.paint(masks.text(LETTERS[index], 30), Ink.MUTED, frame.MARGIN + 6, y - 1, LEFT)
        canvas.paint(masks.text(str(pile.chips), 32), Ink.TEXT, 88, y)
        canvas.cut(*(grid.top + line * pitch for line in range(_lines(sizes[index], across))))
        _pile(canvas, pile, grid, across, _values(scene, index))
    return canvas


def miniature(canvas: Canvas, scene: Scene, x: int, y: int, size: int) -> None:
    piles, across = _piles(scene), min(5, max(_rules(scene).piles))
    pitch, top = size // 3 - 12, y - size // 2
    for pile in piles:
        lines = _lines(pile.chips + len(pile.takers), across)
        height = lines * size // 3
        grid = Grid(x - pitch * across // 2, top + (height - lines * pitch) // 2, pitch)
        _pile(canvas, pile, grid, across, {})
        tray = masks.box(pitch * across + 20, height - 4, 14, 2)
        canvas.paint(tray, Ink.FAINT, x, top + height / 2)
        top += height


def _values(scene: Scene, pile: int) -> dict[int, Value]:
    if scene.values is None:
        return {}
    moves = (move for move in _rules(scene).moves(scene.position) if move.pile == pile)
    return {move.take: scene.values.get(move, Value.UNKNOWN) for move in moves}


def _pile(canvas: Canvas, pile: _Pile, grid: Grid, across: int, values: dict[int, Value]) -> None:
    size, plain = grid.pitch, pile.hinted.start
    tiles = [_chip(size, hinted=False)] * plain + [_chip(size, hinted=True)] * len(pile.hinted)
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
        frame.badge(canvas, values[take], str(take), size - 2 * round(size * 0.09), *centre)
    # A hint's frame goes round whole chips, so it is wider than the one for the last move.
    wide = replace(grid, gap=0)
    for places, dashed in ((pile.last, False), (pile.hinted, True)):
        for line in sorted({place // across for place in places}):
            first, last = max(places[0] - line * across, 0), places[-1] - line * across
            ends = Cell(line, first), Cell(line, min(last, across - 1))
            (wide if dashed else grid).outline(canvas, *ends, dashed=dashed)


def describe(scene: Scene) -> str:
    piles = enumerate(scene.position.piles)
    return ". ".join(f"Pile {LETTERS[i]} has {counted(chips, 'chip')}" for i, chips in piles)


def write(scene: Scene) -> tuple[list[Line], list[str]]:
    lines = []
    for index, pile in enumerate(_piles(scene)):
        signs = [("#", Ink.CHIP)] * pile.hinted.start + [("!", Ink.HIGHLIGHT)] * len(pile.hinted)
        for place, seat in enumerate(pile.takers, pile.chips):
            letter = "." if seat is None else "FS"[seat] if place in pile.last else "fs"[seat]
            signs.append((letter, Ink.FAINT if seat is None else SIDE_STROKE[seat]))
        for start in range(0, max(1, len(signs)), _CHIPS_A_TEXT_LINE):
            label = [(LETTERS[index], Ink.MUTED), (f"{pile.chips:>4} ", Ink.TEXT)]
            line = [(" " * 6, Ink.TEXT)] if start else label
            for place, (sign, ink) in enumerate(signs[start : start + _CHIPS_A_TEXT_LINE]):
                line.append((sign if place % 5 else f" {sign}", ink))
            lines.append(line)
    notes = ["# is a chip"]
    if scene.moves:
        notes.append(f"{side(scene, Seat.FIRST)} took f, {side(scene, Seat.SECOND)} took s")
    return lines, notes


def lessons() -> list[Lesson]:
    rules = Nim().variant({"piles": "3 4 5"}, Random())
    single = Nim().variant({"piles": "15", "rules": "game-1"}, Random())
    return [
        Lesson(example(rules, "", "c:2"), "Take any number of\nchips from one pile"),
        Lesson(example(rules, "c:2", "b:4"), "You may even take\nthe whole pile"),
        Lesson(example(single, "", "a:3"), "Games 1 to 3 have one\npile, and limit each take"),
        Lesson(
            example(rules, "c:2 b:4 a:2 c:3 a:1"), "The last chip wins\n(or loses, if you choose)"
        ),
    ]
