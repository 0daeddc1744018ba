"""Who is to move or has won, and one note, drawn beside a board or above it."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from bot.games.analysis import Value, percent
from bot.render import words
from bot.render.parts import HEADER, MARGIN, SMALL, Emblem
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import LEFT, RIGHT, Canvas, Tile
from bot.render.raster.masks import Mask
from bot.render.raster.palette import ON, SIDE, SIDE_STROKE, Ink
from bot.render.scene import Scene
from bot.render.words import Status
from bot.text import Language, Text, msg, plural

CARD_LEFT, CARD_TOP, CARD_WIDTH = 390, 12, 238
_PILL = 46
_ON_PILL = {Ink.HIGHLIGHT: Ink.ON_HIGHLIGHT, Ink.TEXT: Ink.BOARD}
_SMALLEST_DIE = 56
"""A phone shows less than half of this."""
_DIE_GAP = 14
_PIPS = {1: (0.5,), 2: (0.29, 0.71), 3: (0.25, 0.5, 0.75)}
"""How far along the diagonal of the die each lies."""


class _Note(NamedTuple):
    words: str
    ink: Ink
    pill: bool = False
    """Whether ``ink`` fills a pill behind the words."""


class _Content(NamedTuple):
    """Its words are already in a language, so it can key a cache."""

    fill: Ink | None
    """The ground, once the match is over."""
    emblem: Mask | None
    emblem_ink: Ink
    headline: str
    ink: Ink
    note: _Note | None


def beside(
    canvas: Canvas, scene: Scene, now: Status, emblem: Emblem, height: int, say: Language
) -> None:
    """A card at the top right."""
    content = _content(scene, now, emblem, 2 * (height // 10), say)
    x = CARD_LEFT + CARD_WIDTH / 2
    canvas.stamp(_ground(content.fill, height), x, CARD_TOP + height / 2)
    rows, gap = _rows(content, height)
    top = CARD_TOP + (height + gap - sum(row.height + gap for row in rows)) // 2
    for row in rows:
        canvas.stamp(row, x, top + row.height / 2)
        if row is rows[-1]:
            canvas.cut(top, top + row.height)  # The note changes with every move.
        top += row.height + gap


def above(canvas: Canvas, scene: Scene, now: Status, emblem: Emblem, say: Language) -> None:
    """A band across the top."""
    band = _band(_content(scene, now, emblem, 34, say), canvas.width)
    canvas.stamp(band, band.width / 2, band.height / 2)
    canvas.cut(HEADER)


def _content(scene: Scene, now: Status, emblem: Emblem, size: int, say: Language) -> _Content:
    fill = None if not now.outcome else Ink.CELL if now.seat is None else SIDE[now.seat]
    ink = Ink.TEXT if fill is None else ON.get(fill, Ink.TEXT)
    headline = _drawable(say(now.headline), _sign(now))
    note = _Note(_drawable(say(now.detail)), ink) if now.outcome else _live_note(scene, say)
    shape = None if now.seat is None else emblem(scene.first_mark, now.seat, size)
    if shape and (roll := words.roll(scene)):
        shape = _with_die(shape, roll)
    shape_ink = ink if fill or now.seat is None else SIDE_STROKE[now.seat]
    return _Content(fill, shape, shape_ink, headline, ink, note if note.words else None)


def _drawable(worded: str, otherwise: str = "") -> str:
    return worded if lettering.can_draw(worded) else otherwise


def _sign(now: Status) -> str:
    """Stands for the headline where the font lacks its words."""
    if now.outcome is None:
        return "→"
    return "★" if now.seat is not None else "=" if now.outcome.reason.decides else "—"


def _live_note(scene: Scene, say: Language) -> _Note:
    if half_move := words.picked(scene):
        return _Note(_drawable(say(half_move)), Ink.TEXT, pill=True)
    if scene.hint is not None:
        return _Note(_drawable(say(words.hint(scene)), str(scene.hint)), Ink.HIGHLIGHT, pill=True)
    if scene.chances:
        best = percent(max(scene.chances.values()))
        return _Note(_drawable(say(msg("At best {chance}", chance=best)), say(best)), Ink.TEXT)
    if groups := words.by_value(scene):
        return _Note(_drawable(say(_tally(groups))), Ink.TEXT)
    move = words.notation(scene.moves[-1:])
    return _Note(_drawable(say(words.last_move(scene)), move), Ink.MUTED)


def _tally(groups: dict[Value, list[Any]]) -> Text:
    wins = groups.get(Value.WIN, [])
    if Value.UNKNOWN in groups:
        if len(wins) == 1:
            return msg("{move} wins", move=wins[0])
        proved = plural("{count} proved win", "{count} proved wins", len(wins))
        return proved if wins else msg("No proved win")
    if len(wins) == 1:
        return msg("Only {move} wins", move=wins[0])
    return (
        plural("{count} move wins", "{count} moves win", len(wins)) if wins else msg("No move wins")
    )


def _note_layers(note: _Note, width: int, height: int) -> list[tuple[Mask, Ink]]:
    if not note.pill:
        return [(lettering.paragraph(note.words, SMALL + 2, width, height), note.ink)]
    label = lettering.line(note.words, 26, width - 24)
    return [(masks.box(label.width + 24, _PILL, _PILL / 2), note.ink), (label, _ON_PILL[note.ink])]


@lru_cache(maxsize=64)
def _ground(fill: Ink | None, height: int) -> Tile:
    box = masks.box(CARD_WIDTH, height, 18, 0 if fill else 2)
    return Canvas(CARD_WIDTH, height).layer((box, fill or Ink.FAINT)).tile()


@lru_cache(maxsize=512)
def _row(fill: Ink | None, *layers: tuple[Mask, Ink]) -> Tile:
    """The largest layer comes first. A tile is copied, which is quicker than blending them."""
    width, height = layers[0][0].width, layers[0][0].height
    ground = masks.block(width, height), fill or Ink.BOARD
    return Canvas(width, height).layer(ground, *layers).tile()


def _rows(content: _Content, height: int) -> tuple[list[Tile], int]:
    """The rows of a card, and the gap between them."""
    width = CARD_WIDTH - 24
    tallest = height // 4 if content.note else height * (3 if content.emblem else 4) // 5
    rows = [[(lettering.paragraph(content.headline, 32, width, tallest), content.ink)]]
    if content.emblem:
        rows.insert(0, [(content.emblem, content.emblem_ink)])
    gap = height // 24
    if content.note:
        room = height - 16 - sum(row[0][0].height + gap for row in rows)
        rows.append(_note_layers(content.note, width, room))
    return [_row(content.fill, *layers) for layers in rows], gap


@lru_cache(maxsize=256)
def _band(content: _Content, width: int) -> Tile:
    canvas, x = Canvas(width, HEADER - 4), MARGIN
    y = canvas.height / 2
    if content.fill:
        canvas.layer((masks.block(width, canvas.height), content.fill))
    die = max(0, content.emblem.width - 34) if content.emblem else 0
    if content.emblem:
        canvas.paint(content.emblem, content.emblem_ink, x + 17 + die / 2, y)
        x += 48 + die
    end = width // 2 + 20 + die if content.note else width - MARGIN
    headline = lettering.paragraph(content.headline, 34, end - x, canvas.height - 4)
    canvas.paint(headline, content.ink, x, y, LEFT)
    if content.note:
        room = width - x - headline.width - 2 * MARGIN
        layers = _note_layers(content.note, room, canvas.height - 4)
        for mask, ink in layers:
            canvas.paint(
                mask, ink, width - MARGIN - (layers[0][0].width - mask.width) / 2, y, RIGHT
            )
    return canvas.tile()


@lru_cache(maxsize=128)
def _with_die(emblem: Mask, roll: int) -> Mask:
    """The die stands beside the shape of the player who rolled it."""
    size = max(_SMALLEST_DIE, emblem.height)
    pips = masks.Pen(size, size)
    for along in _PIPS[roll]:
        pips.line([(along * size, (1 - along) * size)] * 2, size * 0.23)
    face = masks.box(size, size, size * 0.2).coverage - pips.mask().coverage
    above = (size - emblem.height) // 2
    shape = np.pad(emblem.coverage, ((above, size - emblem.height - above), (0, _DIE_GAP)))
    return Mask(np.hstack([shape, face]), emblem.width + _DIE_GAP + size, size)
