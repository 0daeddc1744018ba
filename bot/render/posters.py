"""Pictures that explain: a game's rules, a theme's colours, and several boards at a glance."""

from collections.abc import Sequence
from random import Random

from bot.domain.colours import write_colour
from bot.domain.theme import ROLES, Theme
from bot.games import GAMES
from bot.render import masks
from bot.render.artist import example
from bot.render.boards import ARTISTS
from bot.render.canvas import LEFT, Canvas, Picture
from bot.render.frame import SMALL
from bot.render.inks import Ink
from bot.render.scene import Scene
from bot.render.words import paragraph

_ROLE_INKS = (Ink.ACCENT, Ink.BOARD, Ink.FIRST, Ink.SECOND, Ink.HIGHLIGHT)
_SAMPLES = {
    "ntt": "b1=1 a3=4 c2=7 a1=8 b3=3 c1=6",
    "tactix": "b2-d2 a3-a4 c4 a1-b1",
    "nim": "c:3 b:2 a:1 c:1",
}
_SMALL_BOARD = 204


def rules_picture(game: str, theme: Theme) -> Picture:
    artist, title = ARTISTS[game], GAMES[game].title
    lessons = artist.lessons()
    canvas = Canvas(680, 640)
    canvas.paint(masks.text(title, 36), Ink.TEXT, canvas.width / 2, 42)
    for index, lesson in enumerate(lessons):
        x, y = 176 + index % 2 * 328, 178 + index // 2 * 280
        artist.miniature(canvas, lesson.scene, x, y, 290, 186)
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


def strip(scenes: Sequence[Scene], theme: Theme) -> Picture:
    """Small boards side by side, each above its game's name."""
    canvas = Canvas(len(scenes) * (_SMALL_BOARD + 16) + 8, _SMALL_BOARD + 56)
    for scene, x in zip(scenes, _side_by_side(canvas, scenes, 4), strict=True):
        name = masks.text(GAMES[scene.rules.game].title, SMALL, _SMALL_BOARD)
        canvas.paint(name, Ink.TEXT, x, canvas.height - 24)
    boards = [f"{s.rules.title}. {ARTISTS[s.rules.game].describe(s)}" for s in scenes]
    return Picture(canvas.png(theme), "png", paragraph(boards))


def _side_by_side(canvas: Canvas, scenes: Sequence[Scene], left: int) -> list[int]:
    """Draws the boards along the top, and returns their centres."""
    pitch = _SMALL_BOARD + 16
    centres = [left + pitch // 2 + index * pitch for index in range(len(scenes))]
    for scene, x in zip(scenes, centres, strict=True):
        ARTISTS[scene.rules.game].miniature(
            canvas, scene, x, pitch // 2, _SMALL_BOARD, _SMALL_BOARD
        )
    return centres


def sample(theme: Theme) -> Picture:
    """Every game above the five colours, with the accent down the edge as on an embed."""
    canvas = Canvas(680, 364)
    canvas.paint(masks.block(12, canvas.height), Ink.ACCENT, 0, canvas.height / 2, LEFT)
    scenes = [example(GAMES[game].variant({}, Random()), moves) for game, moves in _SAMPLES.items()]
    _side_by_side(canvas, scenes, 14)
    colours = [write_colour(getattr(theme, role)) for role in ROLES]
    for index, (role, colour, ink) in enumerate(zip(ROLES, colours, _ROLE_INKS, strict=True)):
        x = 82 + 132 * index
        canvas.paint(masks.disc(60, 2), Ink.FAINT, x, 258)
        canvas.paint(masks.disc(50), ink, x, 258)
        canvas.paint(masks.text(role, SMALL, 124), Ink.TEXT, x, 308)
        canvas.paint(masks.text(colour, 22), Ink.MUTED, x, 338)
    named = ", ".join(f"{role} {colour}" for role, colour in zip(ROLES, colours, strict=True))
    return Picture(
        canvas.png(theme), "png", paragraph([f"A board of each game in the colours {named}"])
    )
