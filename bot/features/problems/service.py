"""Posted problems, which each person plays out in private against Hard."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.executor import Lane
from bot.features.coach.guard import Asked, Guard
from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller
from bot.features.matches.saving import MatchStore
from bot.features.matches.setups import Setup
from bot.features.matches.venue import Venue
from bot.features.privacy.service import PrivacyService
from bot.features.problems import store
from bot.features.problems.problem import Assignment, Problem, Tally
from bot.features.puzzles.service import PuzzleService
from bot.features.servers import store as guilds
from bot.games.analysis import Value
from bot.games.errors import Refusal
from bot.games.rules import AnyRules
from bot.outbox import Row
from bot.services import Service, Services
from bot.text import msg
from db.session import Session

COUNTS = "problem"
"""The kind of row that brings the counts on a problem's post up to date."""


class LostPosition(Refusal):
    template = msg("The player to move loses against best play; a problem must be a win or a draw.")


class NotProved(Refusal):
    template = msg("I could not prove a win or a draw there in time; try a smaller position.")


class NoSuchProblem(Refusal):
    template = msg(
        "That problem is no longer stored, so it cannot be played; try a puzzle instead."
    )


class ProblemService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._puzzles = services[PuzzleService]
        self._guard = services[Guard]
        self._guard.protectors.append(self)
        self._store.owing.append(self._owed_by)
        services[PrivacyService].match_details.append(
            lambda match: {"problem": match.kind.id if isinstance(match.kind, Assignment) else None}
        )

    async def create(self, caller: Caller, setup: Setup, note: str) -> Problem:
        rules, position = setup.rules, setup.position
        await self._guard.admit(caller, rules, [position])
        goal = await self._executor.value(rules, position)
        if goal not in (Value.WIN, Value.DRAW):
            raise LostPosition if goal is Value.LOSS else NotProved
        problem = Problem(
            venue=caller.venue,
            author=caller.player,
            setup=setup,
            goal=goal,
            note=note,
            language=caller.posts_in,
            created_at=self._now(),
        )

        async def job(session: Session) -> Problem:
            await guilds.still_used(session, caller.guild_id)
            return replace(problem, id=await store.add(session, problem))

        return await self._database.write(job)

    async def place(self, problem: Problem, message_id: int | None) -> None:
        await self._database.write(lambda s: store.place(s, problem.id, message_id))

    async def load(self, problem_id: int) -> Problem:
        if problem := await self._database.read(lambda s: store.load(s, problem_id)):
            return problem
        raise NoSuchProblem

    async def get(self, caller: Caller, problem_id: int, stamp: int) -> Problem:
        """The problem, if the caller may see it from where they are."""
        problem = await self.load(problem_id)
        shown = problem.venue.shows_to(caller.venue, caller.player == problem.author)
        if problem.stamp != stamp or not shown:
            raise NoSuchProblem
        return problem

    async def tally(self, problem_id: int) -> Tally:
        return await self._database.read(lambda s: store.tally(s, problem_id))

    async def recount(self, problem: Problem) -> None:
        row = self._counts(problem.id, problem.venue)
        await self._database.write(lambda session: self._outbox.add(session, [row]))

    async def attempt(self, caller: Caller, problem: Problem) -> Match:
        """The caller's attempt that is under way, or else a new one."""
        setup = problem.setup

        async def under_way(session: Session) -> Match | None:
            mine = await matches.unfinished(session, caller.player.id, caller.guild_id)
            return next(
                (m for m in mine if isinstance(m.kind, Assignment) and m.kind.id == problem.id),
                None,
            )

        async def job(session: Session) -> Match:
            await session.lock(caller.guild_id)
            begun = await under_way(session)
            return begun or await self._store.add(session, self._draft(caller, problem))

        if not await self._database.read(under_way):
            await self._guard.admit(caller, setup.rules, [setup.position])
        return await self._database.write(job)

    async def at_stake(self, caller: Caller, rules: AnyRules, asked: Asked) -> list[Match]:
        """Other people's problems that the caller has neither solved nor had help with."""
        posted = await self._database.read(
            lambda s: store.set_for(s, caller.player.id, caller.venue, rules.game)
        )

        def look() -> list[Problem]:
            return [each for each in posted if asked(each.setup.rules, each.setup.position)]

        drafts = []
        for problem in await self._executor.run(Lane.QUICK, look) if posted else []:
            effort = (await self.tally(problem.id)).effort_of(caller.player)
            if not (effort.solved or effort.helped):
                drafts.append(self._draft(replace(caller, venue=problem.venue), problem))
        return drafts

    async def attempt_so_far(self, session: Session, draft: Match) -> Match | None:
        assert isinstance(draft.kind, Assignment)
        return await store.last_attempt(session, draft.kind.id, draft.people[0].id)

    def _owed_by(self, before: Match | None, after: Match) -> Iterator[Row]:
        if (assignment := Assignment.of(after)) and (before is None or after.outcome):
            yield self._counts(assignment.id, after.venue)

    def _counts(self, problem_id: int, venue: Venue) -> Row:
        return Row(COUNTS, str(problem_id), venue.guild_id, venue.channel_id, self._now())

    def _draft(self, caller: Caller, problem: Problem) -> Match:
        return self._puzzles.draft(caller, problem.setup, Assignment(problem.id, problem.goal))
