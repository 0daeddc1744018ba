"""Screenshots of every screen, from the real bot in SimCord's page.

    python -m tests.simulated.screenshots [FOLDER [WIDTH [THEME [TOUR...]]]]

The default is build/screenshots, at a phone's 390 pixels, in the dark theme. The tour first_match
takes the manual's screenshots, for which FOLDER is docs/pictures.
"""

import asyncio
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.engine.solvers import Solvers
from tests.simulated import internals, open_world, tours
from tests.simulated.browser import chromium


def side_by_side(folder, *names):
    shots = [Image.open(folder / f"{name}.png").convert("RGB") for name in names]
    size = sum(shot.width for shot in shots), max(shot.height for shot in shots) + 32
    sheet = Image.new("RGB", size, shots[0].getpixel((0, 0)))
    for number, shot in enumerate(shots):
        sheet.paste(shot, (number * shot.width, 16))
    return sheet


async def take(tour, browser, folder, width, theme):
    with TemporaryDirectory() as scratch:
        async with open_world(f"{scratch}/db", Solvers()) as world:
            world.clock.time = world.env.now()
            await world.bot.user.edit(username="nttbot")
            await world.slash(world.alice, "theme preset", name=theme)
            viewers = [world.alice, world.bob]
            async with world.env.preview(world.channel, viewers=viewers) as preview:
                internals.capture_with(preview, browser)

                async def shot(name, message, viewer=world.alice):
                    path, size = Path(folder, f"{name}.png"), (int(width), 1500)
                    await preview.screenshot(
                        path, viewer=viewer, target=message, viewport=size, allow_incomplete=True
                    )
                    print(path, Image.open(path).height, "px")

                await tour(world, shot)


async def main(folder="build/screenshots", width="390", theme="dark", *names):
    await asyncio.to_thread(Path(folder).mkdir, parents=True, exist_ok=True)
    names = names or [module.name for module in pkgutil.iter_modules(tours.__path__)]
    for name in names:
        async with chromium() as browser:  # A tour's page closes its browser.
            tour = import_module(f"{tours.__name__}.{name}").tour
            await take(tour, browser, folder, width, theme)
    if "first_match" in names:
        sheet = side_by_side(Path(folder), "first-play", "first-cell", "first-win")
        sheet.save(Path(folder, "screenshot.png"))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
