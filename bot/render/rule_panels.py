"""A game's rules as four small boards with captions."""

from bot.games import GAMES
from bot.render.boards import ARTISTS
from bot.render.parts import MARGIN, SMALL, undrawn
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import Canvas, Picture
from bot.render.raster.palette import Ink
from bot.render.theme import Theme
from bot.render.words import alt_text
from bot.text import Language, msg


def rules_picture(game: str, theme: Theme, say: Language) -> Picture:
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
