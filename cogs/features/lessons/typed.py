"""A typed move or hint in the lesson that was last used."""

from functools import partial

from bot.features.lessons.service import LessonService
from bot.features.matches.last_board_store import LastBoard
from bot.features.matches.requests import Caller
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.features.lessons.actions import answered, opened
from cogs.features.lessons.screens import lesson_choice
from cogs.features.matches.typed import OtherBoard, offers_boards


@offers_boards
async def lesson(app: App, caller: Caller, game: str, last: LastBoard | None) -> list[OtherBoard]:
    if not (place := app[LessonService].at(last)):
        return []

    async def carry_out(reply: Reply, move: str) -> None:
        page = answered(app, reply, place, move) if move else opened(app, reply, place, hinted=True)
        await reply.send(await page, private=True)

    task = await app[LessonService].task(place)
    return [OtherBoard(task.rules, task.position, partial(lesson_choice, place), carry_out)]
