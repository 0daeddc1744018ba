"""Pictures that explain: a game's rules, and a theme's colours."""

from bot.domain.colours import write_colour
from bot.domain.theme import ROLES, Theme
from bot.games import GAMES
from bot.games.ntt import NttRules
from bot.render import masks, ntt
from bot.render.artist import example
from bot.render.boards import ARTISTS
from bot.render.canvas import LEFT, Canvas, Picture
from bot.render.frame import MARGIN, SMALL
from bot.render.inks import Ink
from bot.render.words import paragraph

_ROLE_INKS = (Ink.ACCENT, Ink.BOARD, Ink.FIRST, Ink.SECOND, Ink.HIGHLIGHT)


def rules_picture(game: str, theme: Theme) -> Picture:
    artist, title = ARTISTS[game], GAMES[game].title
    lessons = artist.lessons()
    canvas = Canvas(680, 640)
    canvas.paint(masks.text(title, 36), Ink.TEXT, canvas.width / 2, 42)
    for index, lesson in enumerate(lessons):
        x, y = 176 + index % 2 * 328, 178 + index // 2 * 280
        artist.miniature(canvas, lesson.scene, x, y, 186)
        for row, line in enumerate(lesson.caption.splitlines()):
            canvas.paint(masks.text(line, SMALL, 310), Ink.TEXT, x, y + 118 + 30 * row)
        if not lesson.allowed:
            _forbid(canvas, x - 108, y + 132)
    captions = " ".join(f"{lesson.caption}." for lesson in lessons).replace("\n", " ")
    alt = f"The rules of {title} in four small boards. {captions}"
    return Picture(canvas.png(theme), "png", alt)


def _forbid(canvas: Canvas, x: int, y: int) -> None:
    canvas.paint(masks.disc(40, 5), Ink.TEXT, x, y)
    canvas.paint(masks.strokes(28, 5, ((0, 0), (1, 1))), Ink.TEXT, x, y)


def sample(theme: Theme) -> Picture:
    """A won board beside the five colours, with the accent down its edge as on an embed."""
    canvas = Canvas(680, 456)
    canvas.paint(masks.block(12, canvas.height), Ink.ACCENT, 0, canvas.height / 2, LEFT)
    scene = example(NttRules(3), "b1=1 a3=4 c2=7 a1=8 b3=3 c1=6")
    ntt.miniature(canvas, scene, 12 + MARGIN + 204, canvas.height // 2, 408)
    colours = [write_colour(getattr(theme, role)) for role in ROLES]
    for row, (role, colour, ink) in enumerate(zip(ROLES, colours, _ROLE_INKS, strict=True)):
        y = 60 + 84 * row
        canvas.paint(masks.disc(60, 2), Ink.FAINT, 496, y)
        canvas.paint(masks.disc(50), ink, 496, y)
        canvas.paint(masks.text(role, 26), Ink.TEXT, 540, y - 15, LEFT)
        canvas.paint(masks.text(colour, 22), Ink.MUTED, 540, y + 16, LEFT)
    named = ", ".join(f"{role} {colour}" for role, colour in zip(ROLES, colours, strict=True))
    return Picture(canvas.png(theme), "png", paragraph([f"A sample board in the colours {named}"]))
