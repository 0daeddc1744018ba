"""Who is to move or has won, and one note, drawn beside a board or above it."""

from functools import lru_cache
from typing import Any, NamedTuple

from bot.domain.analysis import Value
from bot.render import masks
from bot.render.canvas import LEFT, RIGHT, Canvas, Tile
from bot.render.frame import HEADER, MARGIN, SMALL, Emblem
from bot.render.inks import ON, SIDE, SIDE_STROKE, Ink
from bot.render.masks import Mask
from bot.render.scene import Scene
from bot.render.words import Status, by_value, picked

CARD_LEFT, CARD_TOP, CARD_WIDTH = 390, 12, 238
_PILL = 46
_ON_PILL = {Ink.HIGHLIGHT: Ink.ON_HIGHLIGHT, Ink.TEXT: Ink.BOARD}


class _Note(NamedTuple):
    words: str
    ink: Ink
    pill: bool = False
    """Whether ``ink`` fills a pill behind the words."""


class _Content(NamedTuple):
    fill: Ink | None
    """The ground, once the match is over."""
    emblem: Mask | None
    emblem_ink: Ink
    headline: str
    ink: Ink
    note: _Note | None


def beside(canvas: Canvas, scene: Scene, now: Status, emblem: Emblem, height: int) -> None:
    """A card at the top right."""
    content = _content(scene, now, emblem, 2 * (height // 10))
    canvas.stamp(_card(content, height), CARD_LEFT + CARD_WIDTH / 2, CARD_TOP + height / 2)


def above(canvas: Canvas, scene: Scene, now: Status, emblem: Emblem) -> None:
    """A band across the top."""
    band = _band(_content(scene, now, emblem, 34), canvas.width)
    canvas.stamp(band, band.width / 2, band.height / 2)
    canvas.cut(HEADER)


def _content(scene: Scene, now: Status, emblem: Emblem, size: int) -> _Content:
    fill = None if not now.finished else Ink.CELL if now.seat is None else SIDE[now.seat]
    ink = Ink.TEXT if fill is None else ON.get(fill, Ink.TEXT)
    note = _Note(now.detail, ink) if now.finished else _live_note(scene)
    if now.seat is None:
        return _Content(fill, None, ink, now.headline, ink, note)
    shape = emblem(scene.first_mark, now.seat, size)
    return _Content(fill, shape, ink if fill else SIDE_STROKE[now.seat], now.headline, ink, note)


def _live_note(scene: Scene) -> _Note | None:
    if half_move := picked(scene):
        return _Note(half_move, Ink.TEXT, pill=True)
    if scene.hint is not None:
        return _Note(f"Hint {scene.hint}", Ink.HIGHLIGHT, pill=True)
    if groups := by_value(scene):
        return _Note(_tally(groups), Ink.TEXT)
    return _Note(f"Last move {scene.moves[-1]}", Ink.MUTED) if scene.moves else None


def _tally(groups: dict[Value, list[Any]]) -> str:
    wins, unsure = groups.get(Value.WIN, []), Value.UNKNOWN in groups
    if not wins:
        return "No proved win" if unsure else "No move wins"
    if len(wins) == 1:
        return f"{wins[0]} wins" if unsure else f"Only {wins[0]} wins"
    return f"{len(wins)} proved wins" if unsure else f"{len(wins)} moves win"


def _note_layers(note: _Note, width: int, height: int) -> list[tuple[Mask, Ink]]:
    if not note.pill:
        return [(masks.paragraph(note.words, SMALL + 2, width, height), note.ink)]
    words = masks.text(note.words, 26, width - 24)
    return [(masks.box(words.width + 24, _PILL, _PILL / 2), note.ink), (words, _ON_PILL[note.ink])]


@lru_cache(maxsize=256)
def _card(content: _Content, height: int) -> Tile:
    canvas, width = Canvas(CARD_WIDTH, height), CARD_WIDTH - 24
    ground = masks.box(CARD_WIDTH, height, 18, 0 if content.fill else 2)
    canvas.layer((ground, content.fill or Ink.FAINT))
    rows = [[(masks.paragraph(content.headline, 34, width, height // 4), content.ink)]]
    if content.emblem:
        rows.insert(0, [(content.emblem, content.emblem_ink)])
    gap = height // 24
    if content.note:
        room = height - 16 - sum(row[0][0].height + gap for row in rows)
        rows.append(_note_layers(content.note, width, room))
    y = (height + gap - sum(row[0][0].height + gap for row in rows)) / 2
    for row in rows:
        for mask, ink in row:
            canvas.paint(mask, ink, CARD_WIDTH / 2, y + row[0][0].height / 2)
        y += row[0][0].height + gap
    return canvas.tile()


@lru_cache(maxsize=256)
def _band(content: _Content, width: int) -> Tile:
    canvas, x = Canvas(width, HEADER - 4), MARGIN
    y = canvas.height / 2
    if content.fill:
        canvas.layer((masks.block(width, canvas.height), content.fill))
    if content.emblem:
        canvas.paint(content.emblem, content.emblem_ink, x + 17, y)
        x += 48
    headline = masks.text(content.headline, 34, width // 2 + 20 - x)
    canvas.paint(headline, content.ink, x, y, LEFT)
    if content.note:
        room = width - x - headline.width - 2 * MARGIN
        layers = _note_layers(content.note, room, canvas.height - 4)
        for mask, ink in layers:
            canvas.paint(
                mask, ink, width - MARGIN - (layers[0][0].width - mask.width) / 2, y, RIGHT
            )
    return canvas.tile()
