"""Redraws the board pictures in this folder: ``python docs/pictures/draw.py``."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from bot.engine.coach import review
from bot.engine.solvers import Solvers
from bot.games import GAMES
from bot.games.rules import AnyRules
from bot.games.shapes import SHAPES
from bot.render import Picture, ntt, picture, value_graph
from bot.render.artist import example
from bot.render.boards import replay
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import Canvas
from bot.render.raster.palette import Ink
from bot.render.scene import Scene
from bot.render.theme import DEFAULT_THEME, PRESETS, Theme
from bot.text import ENGLISH

FOLDER = Path(__file__).parent
GAP = 16


def variant(game: str, **options: object) -> AnyRules:
    return GAMES[game].variant(options, Random(0))


def opened(drawn: Picture) -> Image.Image:
    return Image.open(BytesIO(drawn.data))


def board(scene: Scene) -> Image.Image:
    return opened(picture(scene, DEFAULT_THEME, ENGLISH))


def sheet(images: Sequence[Image.Image], across: int) -> Image.Image:
    """Pictures in rows, on a clear ground."""
    width = max(image.width for image in images) + GAP
    height = max(image.height for image in images) + GAP
    rows = -(-len(images) // across)
    whole = Image.new("RGBA", (across * width - GAP, rows * height - GAP))
    for index, image in enumerate(images):
        whole.paste(image.convert("RGBA"), (index % across * width, index // across * height))
    return whole


def swatch(name: str, theme: Theme) -> Image.Image:
    canvas = Canvas(300, 340)
    canvas.paint(masks.block(8, canvas.height), Ink.ACCENT, 4, canvas.height / 2)
    canvas.paint(lettering.line(name, 28), Ink.TEXT, 154, 34)
    scene = example(variant("ntt"), "b1=1 a3=4 c2=7 a1=8 b3=3 c1=6")
    ntt.miniature(canvas, scene, 154, 194, 258, 258)
    return Image.open(BytesIO(canvas.png(theme)))


def analysed(solvers: Solvers, scene: Scene) -> Image.Image:
    return board(replace(scene, values=solvers.solver(scene.rules).score(scene.position)))


def reviewed(solvers: Solvers, scene: Scene) -> Image.Image:
    verdicts = review(solvers.solver(scene.rules), scene.rules, scene.moves)
    return opened(value_graph(verdicts, scene.rules, scene.first_mark, DEFAULT_THEME, ENGLISH))


def main() -> None:
    solvers, three, tactix = Solvers(), variant("ntt"), variant("tactix")
    won = example(three, "b1=1 a3=4 c2=7 a1=8 b3=3 c1=6")
    analyses = [example(three, "b1=1 a3=4"), example(tactix, "b2-d2 a3-a4")]
    pictures = {
        "ntt": sheet([board(example(three, "b1=1 a3=4 c2=7")), board(won)], 2),
        "ntt-4x4": board(example(variant("ntt", size=4), "a1=1 c1=16 b3=13 d4=10 c2=7")),
        "tactix": board(example(tactix, "b2-d2 a3-a4 c4")),
        "tactix-shapes": sheet([board(example(variant("tactix", board=s))) for s in SHAPES], 2),
        "nim": board(example(variant("nim"), "c:3 b:2")),
        "themes": sheet([swatch(name, theme) for name, theme in PRESETS.items()], 4),
        "analyse": sheet([analysed(solvers, scene) for scene in analyses], 2),
        "review": reviewed(
            solvers, example(tactix, "b2-d2 a3-a4 c4 a1-b1 d3-d4 c1 b3-b4 d1 c3 a2")
        ),
    }
    for name, image in pictures.items():
        image.save(FOLDER / f"{name}.png", optimize=True)
    (FOLDER / "match.gif").write_bytes(replay(won, DEFAULT_THEME, ENGLISH).data)


if __name__ == "__main__":
    main()
