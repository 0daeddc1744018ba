"""Each course from start to end: every step, and one of each other kind of page."""

from bot.features.lessons.courses.catalogue import COURSES
from tests.simulated.learner import answer, right_move, wrong_move
from tests.simulated.messages import enabled


async def tour(world, shot):
    alice, slash, click = world.alice, world.slash, world.click
    for game, course in COURSES.items():
        page = await slash(alice, f"{game} learn")
        for number, lesson in enumerate(course.lessons, 1):
            for step in range(lesson.length):
                name = f"learn-{game}-{number}-{step}"
                if step < len(lesson.steps):
                    await shot(name, page)
                sample = number == 3 and step == len(lesson.steps)
                if sample:
                    await shot(f"{name}-a-hint", await click(alice, page, "Hint"))
                    await answer(world, page, wrong_move(world, page))
                    await shot(f"{name}-b-wrong", page)
                    await click(alice, page, "Try another")
                await answer(world, page, right_move(world, page))
                if sample:
                    await shot(f"{name}-c-right", page)
                await click(alice, page, "Next")
            if "Next lesson" in enabled(page):
                await click(alice, page, "Next lesson")
        await shot(f"learn-{game}-passed", page)
        await shot(f"learn-{game}-the-course", await click(alice, page, "Lessons"))
