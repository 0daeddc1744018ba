"""What a board costs, PNG included, over seeded random matches: ``python -m benchmarks.pictures``.

Every scene is timed once, the first time it is drawn, after other matches of its variant have
warmed the caches as they would in a running bot. Each is at once timed again with Pillow's PNG
writer, at its fastest level, in place of ours. Ours stays while it saves a tenth of a tap's CPU.
"""

import statistics
import time
from io import BytesIO
from random import Random
from unittest.mock import patch

from PIL import Image

from bot.games import GAMES
from bot.games.rules import AnyRules
from bot.render import picture, replay
from bot.render.raster.canvas import Canvas
from bot.render.raster.palette import palette
from bot.render.scene import Scene
from bot.render.theme import PRESETS, Theme
from bot.text import ENGLISH

VARIANTS = [
    ("ntt", {}),
    ("ntt", {"size": 4}),
    ("tactix", {}),
    ("tactix", {"board": "6x6", "rules": "classic"}),
    ("nim", {}),
    ("nim", {"piles": "25 25 25 25 25"}),
    ("nim", {"piles": "100", "rules": "game-1"}),
]
WARM_UP = 2000
TIMED = 600


def scenes(rules: AnyRules, count: int, rng: Random) -> list[Scene]:
    found = []
    while len(found) < count:
        scene = Scene(rules, rules.start())
        while moves := rules.moves(scene.position):
            move = rng.choice(moves)
            scene = Scene(rules, rules.play(scene.position, move), (*scene.moves, move))
            found.append(scene)
    return found


def png_by_pillow(canvas: Canvas, theme: Theme) -> bytes:
    image, file = Image.fromarray(canvas.pixels()), BytesIO()
    image.putpalette(palette(theme))
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def timed(scene: Scene, theme: Theme) -> tuple[float, int]:
    """Milliseconds of CPU, and bytes."""
    start = time.thread_time()
    size = len(picture(scene, theme, ENGLISH).data)
    return 1000 * (time.thread_time() - start), size


def measure(rules: AnyRules, rng: Random) -> None:
    themes = list(PRESETS.values())
    for scene in scenes(rules, WARM_UP, rng):
        picture(scene, rng.choice(themes), ENGLISH)
    ours, pillows = [], []
    for scene in scenes(rules, TIMED, rng):
        theme = rng.choice(themes)
        ours.append(timed(scene, theme))
        with patch.object(Canvas, "png", png_by_pillow):
            pillows.append(timed(scene, theme)[0])
    times, sizes = zip(*ours, strict=True)
    mean, pillow = statistics.mean(times), statistics.mean(pillows)
    print(
        f"{ENGLISH(rules.title):<46}{mean:6.2f}{statistics.quantiles(times, n=20)[-1]:7.2f}"
        f"{pillow:8.2f}{mean / pillow:7.2f}{pillow - mean:7.2f}{max(sizes) / 1000:8.0f}"
    )


def longest_replay() -> None:
    rules = GAMES["nim"].variant({"piles": "25 25 25 25 25"}, Random(0))
    scene = Scene(rules, rules.start())
    while moves := rules.moves(scene.position):
        scene = Scene(rules, rules.play(scene.position, moves[0]), (*scene.moves, moves[0]))
    start = time.thread_time()
    gif = replay(scene, PRESETS["dark"], ENGLISH).data
    spent = time.thread_time() - start
    print(f"\nReplay of {len(scene.moves)} moves: {spent:.2f} s, {len(gif) / 1000:.0f} KB")


def main() -> None:
    print(f"{'CPU ms a board':<46}  mean    p95  Pillow  ratio  saved  max KB")
    rng = Random(0)
    for game, options in VARIANTS:
        measure(GAMES[game].variant(options, rng), rng)
    longest_replay()


if __name__ == "__main__":
    main()
