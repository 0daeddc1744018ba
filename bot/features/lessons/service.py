"""The courses: setting and judging a lesson's tasks, and keeping each person's place."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from bot.engine.executor import Lane
from bot.features.lessons import store
from bot.features.lessons.courses.catalogue import COURSES, SEEDS, Place
from bot.features.lessons.courses.tutor import Judgement, Task, idea_of, judge, task
from bot.features.lessons.lesson import Lesson
from bot.features.lessons.store import Progress
from bot.features.matches.last_board_store import LastBoard
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.requests import Caller
from bot.games.errors import Refusal
from bot.games.players import Human
from bot.games.rules import AnyRules
from bot.services import Service, Services
from db.session import Session

_KIND = "lesson"
_TAKES_MOVES_FOR = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Course:
    """A game's course, as one person stands in it."""

    game: str
    passed: frozenset[str]
    begun: dict[str, Place]
    """The lessons that were left part way, newest first."""
    current: Lesson | None
    """What ``learn`` opens; ``None`` when nothing is left to do."""


class LessonService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._last_boards = services[LastBoards]

    async def course(self, player: Human, game: str) -> Course:
        found = await self._progress(player, game)
        passed = frozenset(each.lesson for each in found if each.passed)
        begun = {each.lesson: place for each in found if (place := Place.read(each.place or ""))}
        order = COURSES[game].lessons
        newest = next((i for i, x in enumerate(order) if found and x.id == found[0].lesson), 0)
        onward = [x for x in (*order[newest:], *order[:newest]) if x.id not in passed]
        if order[newest].id in begun:
            onward.insert(0, order[newest])
        return Course(game, passed, begun, next(iter(onward), None))

    def beginning(self, lesson: Lesson) -> Place:
        return Place(lesson, seed=self._rng.randrange(SEEDS))

    async def task(self, place: Place) -> Task:
        return await self._executor.run(Lane.SHALLOW, partial(task, self._executor.solvers, place))

    async def open(self, caller: Caller, place: Place) -> Task:
        found = await self.task(place)
        await self._save(caller, place.lesson, place)
        return found

    async def answer(self, caller: Caller, place: Place, move: str) -> Judgement:
        read = (await self.task(place)).rules.read_move(move)
        judged = await self._executor.run(
            Lane.SHALLOW, partial(judge, self._executor.solvers, place, read)
        )
        await self._save(caller, place.lesson, judged.next)
        return judged

    def at(self, last: LastBoard | None) -> Place | None:
        """The task that takes a typed move, if the board that was last used is a lesson's."""
        if last and last.kind == _KIND and self._now() - last.since < _TAKES_MOVES_FOR:
            return Place.read(last.subject)
        return None

    async def behind(self, rules: AnyRules, position: Any, move: Any) -> Lesson | None:
        """The lesson whose idea explains a move. None of them holds with dice."""
        if rules.dice:
            return None
        solvers = self._executor.solvers
        try:
            return await self._executor.run(
                Lane.SHALLOW, lambda: idea_of(solvers.solver(rules), rules, position, move)
            )
        except Refusal:  # The solvers are busy, and the hint itself matters more.
            return None

    async def _progress(self, player: Human, game: str) -> list[Progress]:
        return await self._database.read(lambda s: store.progress(s, player.id, game), brief=True)

    async def _save(self, caller: Caller, lesson: Lesson, place: Place | None) -> None:
        reached = Progress(lesson.id, str(place) if place else None, not place, self._now())

        async def job(session: Session) -> None:
            await store.save(session, caller.player.id, lesson.game, reached)
            await self._last_boards.put(session, caller, lesson.game, _KIND, reached.place or "")

        await self._database.write(job)
