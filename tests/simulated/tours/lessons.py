"""Each course from start to end, and the ways into it."""

from bot.engine.lessons import COURSES
from tests.simulated.learner import answer, place_of, right_move, wrong_move
from tests.simulated.messages import enabled


async def tour(world, shot):
    alice, slash, click = world.alice, world.slash, world.click
    for game, course in COURSES.items():
        page = await slash(alice, f"{game} learn")
        for number, lesson in enumerate(course, 1):
            for step in range(lesson.length):
                name, shown = f"learn-{game}-{number}-{step}", step <= len(lesson.steps)
                if shown:
                    await shot(f"{name}-a-task", page)
                if step == 0 and (wrong := wrong_move(world, page)):
                    await answer(world, page, wrong)
                    await shot(f"{name}-b-wrong", page)
                    await click(alice, page, "Try again")
                assert place_of(page).number == step
                await answer(world, page, right_move(world, page))
                if shown:
                    await shot(f"{name}-c-right", page)
                await click(alice, page, "Next")
            await shot(f"learn-{game}-{number}-passed", page)
            await click(alice, page, "Next lesson" if "Next lesson" in enabled(page) else "Lessons")
        await shot(f"learn-{game}-course", page)
