"""Several small boards in one picture: the day's puzzles, a theme's sample, or a game's rules."""

from collections.abc import Sequence
from itertools import chain
from random import Random

from bot.games import GAMES
from bot.render.artist import example
from bot.render.boards import ARTISTS
from bot.render.colours import ROLE_NAMES, write_colour
from bot.render.parts import MARGIN, SMALL, undrawn
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import LEFT, Canvas, Picture
from bot.render.raster.palette import Ink
from bot.render.scene import Scene
from bot.render.theme import ROLES, Theme
from bot.render.words import alt_text
from bot.text import Joined, Language, msg

_ROLE_INKS = (Ink.ACCENT, Ink.BOARD, Ink.FIRST, Ink.SECOND, Ink.HIGHLIGHT)
_SMALL_BOARD = 204


def strip(scenes: Sequence[Scene], theme: Theme, say: Language) -> Picture:
    """Small boards side by side, each above its game's name."""
    canvas = Canvas(len(scenes) * (_SMALL_BOARD + 16) + 8, _SMALL_BOARD + 56)
    for scene, x in zip(scenes, _side_by_side(canvas, scenes, 4), strict=True):
        name = lettering.line(say(GAMES[scene.rules.game].title), SMALL, _SMALL_BOARD)
        canvas.paint(name, Ink.TEXT, x, canvas.height - 24)
    boards = [(scene.rules.title, *ARTISTS[scene.rules.game].describe(scene)) for scene in scenes]
    titles = Joined(tuple(GAMES[scene.rules.game].title for scene in scenes), " · ")
    return Picture(canvas.png(theme), "png", alt_text(chain(*boards), say), undrawn(say, titles))


def text_strip(scenes: Sequence[Scene], say: Language) -> str:
    """The boards one below another, in as few lines as they allow."""
    return "\n\n".join(ARTISTS[scene.rules.game].write_small(scene, say) for scene in scenes)


def _side_by_side(canvas: Canvas, scenes: Sequence[Scene], left: int) -> list[int]:
    """Draws the boards along the top, and returns their centres."""
    pitch = _SMALL_BOARD + 16
    centres = [left + pitch // 2 + index * pitch for index in range(len(scenes))]
    for scene, x in zip(scenes, centres, strict=True):
        ARTISTS[scene.rules.game].miniature(
            canvas, scene, x, pitch // 2, _SMALL_BOARD, _SMALL_BOARD
        )
    return centres


def sample(theme: Theme, say: Language) -> Picture:
    """Every game above the five colours, with the accent down the edge as on an embed."""
    canvas = Canvas(20 + len(GAMES) * (_SMALL_BOARD + 16), 364)
    canvas.paint(masks.block(12, canvas.height), Ink.ACCENT, 0, canvas.height / 2, LEFT)
    scenes = [
        example(game.variant({}, Random()), ARTISTS[game.name].SAMPLE) for game in GAMES.values()
    ]
    _side_by_side(canvas, scenes, 14)
    colours = [write_colour(getattr(theme, role)) for role in ROLES]
    for index, (role, colour, ink) in enumerate(zip(ROLES, colours, _ROLE_INKS, strict=True)):
        x = 82 + 132 * index
        canvas.paint(masks.disc(60, 2), Ink.FAINT, x, 258)
        canvas.paint(masks.disc(50), ink, x, 258)
        canvas.paint(lettering.line(say(ROLE_NAMES[role]), SMALL, 124), Ink.TEXT, x, 308)
        canvas.paint(lettering.line(colour, 22), Ink.MUTED, x, 338)
    pairs = zip(ROLES, colours, strict=True)
    named = Joined(tuple(Joined((ROLE_NAMES[role], colour), " ") for role, colour in pairs), ", ")
    # Translators: {colours} is a list of colours.
    about = msg("A board of each game in the colours {colours}", colours=named)
    roles = Joined(tuple(ROLE_NAMES[role] for role in ROLES), " · ")
    return Picture(canvas.png(theme), "png", alt_text([about], say), undrawn(say, roles))


def rules_picture(game: str, theme: Theme, say: Language) -> Picture:
    """Four small boards with captions."""
    artist, title = ARTISTS[game], GAMES[game].title
    lessons = artist.lessons()
    canvas = Canvas(680, 640)
    heading = lettering.line(say(title), 36, canvas.width - 2 * MARGIN)
    canvas.paint(heading, Ink.TEXT, canvas.width / 2, 42)
    for index, lesson in enumerate(lessons):
        x, y = 176 + index % 2 * 328, 178 + index // 2 * 280
        artist.miniature(canvas, lesson.scene, x, y, 290, 186)
        sign = 0 if lesson.allowed else 52
        caption = lettering.paragraph(say(lesson.caption), SMALL, 300 - 2 * sign, 72)
        canvas.paint(caption, Ink.TEXT, x + sign / 2, y + 134)
        if not lesson.allowed:
            _forbid(canvas, x - caption.width // 2 - 6, y + 134)
    about = msg("The rules of {game} in four small boards", game=title)
    alt = alt_text([about, *(lesson.caption for lesson in lessons)], say)
    captions = undrawn(say, *(lesson.caption for lesson in lessons), signs="↖ ↗ ↙ ↘")
    return Picture(canvas.png(theme), "png", alt, captions)


def _forbid(canvas: Canvas, x: int, y: int) -> None:
    canvas.paint(masks.disc(40, 5), Ink.TEXT, x, y)
    canvas.paint(masks.strokes(28, 5, ((0, 0), (1, 1))), Ink.TEXT, x, y)
