"""The games side by side, as on the front door."""

from functools import lru_cache
from random import Random

from bot.games import GAMES
from bot.render.artist import example
from bot.render.boards import ARTISTS
from bot.render.parts import SMALL, undrawn
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import Canvas, Picture
from bot.render.raster.palette import Ink
from bot.render.theme import Theme
from bot.render.words import alt_text
from bot.text import Joined, Language, all_of, msg

_PITCH, _BOARD, _HEIGHT, _EDGE = 220, 172, 302, 10


@lru_cache(maxsize=128)
def games_picture(chosen: str | None, theme: Theme, say: Language) -> Picture:
    """A small board of each game above its name, with a frame round the ``chosen`` one."""
    canvas = Canvas(len(GAMES) * _PITCH + 2 * _EDGE, _HEIGHT)
    for index, (name, game) in enumerate(GAMES.items()):
        x, artist = _EDGE + _PITCH // 2 + index * _PITCH, ARTISTS[name]
        if name == chosen:
            frame = masks.box(_PITCH - 8, _HEIGHT - 24, 22, 5)
            canvas.paint(frame, Ink.ACCENT, x, _HEIGHT / 2)
        scene = example(game.variant({}, Random(0)), artist.SAMPLE)
        artist.miniature(canvas, scene, x, 32 + _BOARD // 2, _BOARD, _BOARD)
        title = lettering.paragraph(say(game.title), SMALL, _BOARD + 12, 60)
        canvas.paint(title, Ink.TEXT if chosen in (name, None) else Ink.MUTED, x, 244)
    titles = tuple(game.title for game in GAMES.values())
    # Translators: the gap lists the games' names. {games} is a list of games' names.
    about = msg("A small board of each game: {games}", games=all_of(titles))
    caption = undrawn(say, Joined(titles, " · "))
    return Picture(canvas.png(theme), "png", alt_text([about], say), caption)
