"""Taking a course. The buttons hold the place, so any lesson on the screen can be played on."""

from functools import partial
from typing import Any

from bot.features.lessons.courses.catalogue import COURSES, LESSONS, Place
from bot.features.lessons.lesson import Lesson
from bot.features.lessons.service import LessonService
from bot.features.matches.last_board_store import LastBoard
from bot.features.matches.requests import Caller
from bot.games.rules import AnyRules
from cogs.delivery.app import App
from cogs.delivery.presses import Pad, on_keypad
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.lessons.screens import (
    course_screen,
    judgement_screen,
    lesson_choice,
    passed_screen,
    task_screen,
)
from cogs.features.lessons.verbs import LessonVerb
from cogs.features.matches.typed import OtherBoard, offers_boards
from cogs.kit.controls import GAME, Control, OneOf, UnknownControl
from cogs.kit.screen import Screen

_LESSON = OneOf(LESSONS)


async def learn(app: App, reply: Reply, game: str, lesson: Lesson | None = None) -> None:
    await reply.send(await _resumed(app, reply, game, lesson), private=True)


@on_tap(LessonVerb.LEARN, private=True)
async def tap_learn(app: App, reply: Reply, control: Control) -> None:
    (name,) = control.fields(f"{GAME}|{_LESSON}")
    if name in COURSES:
        await learn(app, reply, name)
    else:
        await learn(app, reply, LESSONS[name].game, LESSONS[name])


@on_tap(LessonVerb.COURSE)
async def show_course(app: App, reply: Reply, control: Control) -> None:
    (game,) = control.fields(GAME)
    await reply.update(course_screen(await app[LessonService].course(reply.caller.player, game)))


@on_tap(LessonVerb.LESSON_CHOSEN)
async def choose_lesson(app: App, reply: Reply, control: Control) -> None:
    lesson = LESSONS[control.fields(_LESSON)[0]]
    await reply.update(await _resumed(app, reply, lesson.game, lesson))


@on_tap(LessonVerb.LESSON)
async def go_on(app: App, reply: Reply, control: Control) -> None:
    await reply.update(await opened(app, reply, _place(control.argument)))


@on_tap(LessonVerb.LESSON_HINT)
async def hint(app: App, reply: Reply, control: Control) -> None:
    await reply.update(await opened(app, reply, _place(control.argument), hinted=True))


@on_keypad(LessonVerb.LESSON_KEY)
class LessonPad(Pad):
    async def position(self) -> tuple[AnyRules, Any]:
        task = await self.app[LessonService].task(_place(self.subject))
        return task.rules, task.position

    async def pick(self, picked: str) -> None:
        task = await self.app[LessonService].task(place := _place(self.subject))
        await self.reply.update(task_screen(place, task, picked))

    async def move(self, move: str) -> None:
        await self.reply.update(await answered(self.app, self.reply, _place(self.subject), move))


@on_tap(LessonVerb.LESSON_PASSED)
async def sum_up(app: App, reply: Reply, control: Control) -> None:
    lesson = LESSONS[control.fields(_LESSON)[0]]
    course = await app[LessonService].course(reply.caller.player, lesson.game)
    await reply.update(passed_screen(lesson, course))


async def opened(app: App, reply: Reply, place: Place, hinted: bool = False) -> Screen:
    task = await app[LessonService].open(reply.caller, place)
    return task_screen(place, task, hinted=hinted)


async def answered(app: App, reply: Reply, place: Place, move: str) -> Screen:
    judged = await app[LessonService].answer(reply.caller, place, move)
    return judgement_screen(place, judged)


async def _resumed(app: App, reply: Reply, game: str, lesson: Lesson | None) -> Screen:
    """That lesson, or else the one that is due, from where it was left."""
    lessons = app[LessonService]
    course = await lessons.course(reply.caller.player, game)
    lesson = lesson or course.current
    if lesson is None:
        return course_screen(course)
    return await opened(app, reply, course.begun.get(lesson.id) or lessons.beginning(lesson))


def _place(text: str) -> Place:
    if place := Place.read(text):
        return place
    raise UnknownControl


@offers_boards
async def last_used(
    app: App, caller: Caller, game: str, last: LastBoard | None
) -> list[OtherBoard]:
    """A typed move or hint may be meant for a lesson."""
    if not (place := app[LessonService].at(last)):
        return []

    async def carry_out(reply: Reply, move: str) -> None:
        page = answered(app, reply, place, move) if move else opened(app, reply, place, hinted=True)
        await reply.send(await page, private=True)

    task = await app[LessonService].task(place)
    return [OtherBoard(task.rules, task.position, partial(lesson_choice, place), carry_out)]
