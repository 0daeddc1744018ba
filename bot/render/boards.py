"""A scene as a picture, as text, in sentences, or as an animation."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from bot.games import rules
from bot.render import nim, ntt, tactix, words
from bot.render.artist import Artist, Line
from bot.render.raster.canvas import Picture
from bot.render.raster.gif import animation
from bot.render.raster.palette import SIDE_STROKE, Ink, palette
from bot.render.scene import Scene
from bot.render.theme import Theme
from bot.text import Language, Text, msg

ARTISTS: dict[str, Artist] = {"ntt": ntt, "tactix": tactix, "nim": nim}

TEXT_WIDTH = 28
_LONGEST_REPLAY_MS = 30_000


def _prepare(scene: Scene) -> tuple[Artist, words.Status]:
    artist = ARTISTS[scene.rules.game]
    return artist, words.status(scene, artist.ending(scene))


def picture(scene: Scene, theme: Theme, say: Language) -> Picture:
    artist, now = _prepare(scene)
    sentences = [scene.rules.title, now.headline, now.detail, *artist.describe(scene)]
    sentences += [words.picked(scene), words.last_move(scene), words.hint(scene)]
    alt = words.alt_text([*sentences, *words.about_values(scene)], say)
    canvas = artist.draw(scene, now, say)
    return Picture(canvas.png(theme), "png", alt, canvas.caption)


def text_board(scene: Scene, say: Language) -> str:
    """For a fixed-width font, and narrow enough for a phone. Its embed has the prompt."""
    lines = text_lines(scene, TEXT_WIDTH, say, prompt=False)
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def text_lines(scene: Scene, width: int, say: Language, *, prompt: bool = True) -> list[Line]:
    """The text board with the ink of each piece, and its sentences wrapped to ``width``."""
    artist, now = _prepare(scene)
    board, notes = artist.write(scene)
    roll = None if prompt else words.roll(scene)  # The prompt names it too.
    sentences = [
        *((note, Ink.MUTED) for note in (*notes, words.last_move(scene))),
        (now.headline, Ink.TEXT if now.seat is None else SIDE_STROKE[now.seat]),
        (now.detail if prompt or now.outcome else "", Ink.TEXT),
        (msg("Die: [{roll}]", roll=roll) if roll else "", Ink.TEXT),
        (words.picked(scene), Ink.TEXT),
        (words.hint(scene), Ink.HIGHLIGHT),
    ]
    sentences += [(listed, Ink.TEXT) for listed in words.lists(scene, " ")]
    wrapper = textwrap.TextWrapper(width, subsequent_indent=" ", break_on_hyphens=False)
    below = [[(line, ink)] for text, ink in sentences for line in wrapper.wrap(say(text))]
    return [*board, [], *below]


def replay(scene: Scene, theme: Theme, say: Language, rolls: Sequence[int] = ()) -> Picture:
    """A GIF of the match, which rests on its outcome before it starts again."""
    last = replace(scene, hint=None, values=None, picked=None, chances=None)
    step = min(1000, _LONGEST_REPLAY_MS // (len(scene.moves) + 1))
    gif = animation(_frames(last, theme, say, rolls), [step] * len(scene.moves) + [4000])
    _, now = _prepare(last)
    # Translators: {moves} is a list of moves.
    moves = msg("Moves: {moves}", moves=words.notation(scene.moves))
    sentences = [msg("Replay of {game}", game=scene.rules.title), now.headline, now.detail]
    sentences.append(moves if scene.moves else msg("No move was played"))
    return Picture(gif, "gif", words.alt_text(sentences, say))


def _frames(
    last: Scene, theme: Theme, say: Language, rolls: Sequence[int]
) -> Iterator[Image.Image]:
    earlier = [
        replace(last, position=position, moves=last.moves[:count], outcome=None)
        for count, position in enumerate(rules.replay(last.rules, last.moves, rolls=rolls)[:-1])
    ]
    for scene in (*earlier, last):
        artist, now = _prepare(scene)
        image = Image.fromarray(artist.draw(scene, now, say).pixels())
        image.putpalette(palette(theme))
        yield image


def prose(scene: Scene) -> list[Text]:
    """For a screen reader: the last move, the position, what may be played, and what is marked."""
    artist, now = _prepare(scene)
    mover = words.side(scene, scene.position.turn.other)
    last = artist.tell(mover, scene.moves[-1]) if scene.moves else ""
    marked = [words.picked(scene), words.hint(scene), *words.about_values(scene)]
    return [last, *artist.recite(scene), now.headline, now.detail, *marked]
