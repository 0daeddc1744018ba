"""What a board costs, PNG included, over seeded random matches: ``python -m benchmarks.pictures``.

Every scene is timed once, the first time it is drawn, after other matches of its variant have
warmed the caches as they would in a running bot. The yardstick is Pillow's fastest PNG encoding
of the same pixels, with no drawing at all.
"""

import statistics
import time
from io import BytesIO
from random import Random

from PIL import Image

from bot.domain.theme import PRESETS
from bot.games import GAMES
from bot.games.rules import AnyRules
from bot.render import picture, replay
from bot.render.scene import Scene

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


def encoding_time(png: bytes) -> float:
    image = Image.open(BytesIO(png))
    image.load()
    start = time.thread_time()
    image.save(BytesIO(), "PNG", compress_level=1)
    return time.thread_time() - start


def measure(rules: AnyRules, rng: Random) -> None:
    themes = list(PRESETS.values())
    for scene in scenes(rules, WARM_UP, rng):
        picture(scene, rng.choice(themes))
    times, pngs = [], []
    for scene in scenes(rules, TIMED, rng):
        theme, start = rng.choice(themes), time.thread_time()
        pngs.append(picture(scene, theme).data)
        times.append(1000 * (time.thread_time() - start))
    mean, yardstick = statistics.mean(times), 1000 * statistics.mean(map(encoding_time, pngs[:100]))
    print(
        f"{rules.title:<46}{mean:6.2f}{statistics.quantiles(times, n=20)[-1]:7.2f}"
        f"{yardstick:8.2f}{mean / yardstick:7.2f}{max(map(len, pngs)) / 1000:8.0f}"
    )


def longest_replay() -> None:
    rules = GAMES["nim"].variant({"piles": "25 25 25 25 25"}, Random(0))
    scene = Scene(rules, rules.start())
    while moves := rules.moves(scene.position):
        scene = Scene(rules, rules.play(scene.position, moves[0]), (*scene.moves, moves[0]))
    start = time.thread_time()
    gif = replay(scene, PRESETS["dark"]).data
    spent = time.thread_time() - start
    print(f"\nReplay of {len(scene.moves)} moves: {spent:.2f} s, {len(gif) / 1000:.0f} KB")


def main() -> None:
    print(f"{'CPU ms a board':<46}  mean    p95  Pillow  ratio  max KB")
    rng = Random(0)
    for game, options in VARIANTS:
        measure(GAMES[game].variant(options, rng), rng)
    longest_replay()


if __name__ == "__main__":
    main()
