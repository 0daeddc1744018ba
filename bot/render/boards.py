"""A scene as a picture, as text, or as an animation."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

from PIL import Image

from bot.domain.theme import Theme
from bot.games import rules
from bot.render import nim, ntt, tactix, words
from bot.render.artist import Artist, Line
from bot.render.canvas import Picture
from bot.render.inks import SIDE_STROKE, Ink, palette
from bot.render.scene import Scene

ARTISTS: dict[str, Artist] = {"ntt": ntt, "tactix": tactix, "nim": nim}

TEXT_WIDTH = 28
_LONGEST_REPLAY_MS = 30_000


def _prepare(scene: Scene) -> tuple[Artist, words.Status]:
    artist = ARTISTS[scene.rules.game]
    return artist, words.status(scene, artist.ending(scene))


def picture(scene: Scene, theme: Theme) -> Picture:
    artist, now = _prepare(scene)
    alt = words.alt_text(scene, now, artist.describe(scene))
    return Picture(artist.draw(scene, now).png(theme), "png", alt)


def text_board(scene: Scene) -> str:
    """ASCII for a fixed-width font, narrow enough for a phone. Its embed has the prompt."""
    lines = text_lines(scene, prompt=False)
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def text_lines(scene: Scene, width: int = TEXT_WIDTH, *, prompt: bool = True) -> list[Line]:
    """The text board with the ink of each piece, and its sentences wrapped to ``width``."""
    artist, now = _prepare(scene)
    board, notes = artist.write(scene)
    sentences = [(note, Ink.MUTED) for note in notes]
    if scene.moves:
        sentences.append((f"Last move: {scene.moves[-1]}", Ink.MUTED))
    sentences.append((now.headline, Ink.TEXT if now.seat is None else SIDE_STROKE[now.seat]))
    if prompt or now.finished:
        sentences.append((now.detail, Ink.TEXT))
    if half_move := words.picked(scene):
        sentences.append((half_move, Ink.TEXT))
    if scene.hint is not None:
        sentences.append((f"Hint: {scene.hint}", Ink.HIGHLIGHT))
    for value, moves in words.by_value(scene).items():
        sentences.append((f"{words.VALUE_NAMES[value]}: {' '.join(map(str, moves))}", Ink.TEXT))
    below = [
        [(line, ink)]
        for sentence, ink in sentences
        for line in textwrap.wrap(sentence, width, subsequent_indent=" ", break_on_hyphens=False)
    ]
    return [*board, [], *below]


def replay(scene: Scene, theme: Theme) -> Picture:
    """A GIF of the match, which rests on its outcome before it starts again."""
    last = replace(scene, hint=None, values=None, picked=None)
    step = min(1000, _LONGEST_REPLAY_MS // (len(scene.moves) + 1))
    frames = _frames(last, theme)
    first, gif = next(frames), BytesIO()
    first.save(
        gif,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=[step] * len(scene.moves) + [4000],
        loop=0,
        optimize=False,
    )
    _, now = _prepare(last)
    moves = ", ".join(map(str, scene.moves)) or "none"
    sentences = [f"Replay of {scene.rules.title}", now.headline, now.detail, f"Moves: {moves}"]
    return Picture(gif.getvalue(), "gif", words.paragraph(sentences))


def _frames(last: Scene, theme: Theme) -> Iterator[Image.Image]:
    earlier = [
        replace(last, position=position, moves=last.moves[:count], outcome=None)
        for count, position in enumerate(rules.replay(last.rules, last.moves)[:-1])
    ]
    for scene in (*earlier, last):
        artist, now = _prepare(scene)
        image = Image.fromarray(artist.draw(scene, now).pixels())
        image.putpalette(palette(theme))
        yield image
