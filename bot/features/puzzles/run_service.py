"""Starting a run, judging its moves, and keeping a person's best."""

from collections.abc import Iterator
from dataclasses import replace

from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import Changes, MatchStore
from bot.features.matches.service import MatchService
from bot.features.puzzles import store
from bot.features.puzzles.run import Run, moved_on
from bot.features.puzzles.service import PuzzleService
from bot.games.analysis import Value
from bot.outbox import Row
from bot.services import Service, Services
from db.session import Session

TIME_UP = "run-time-up"
"""A run has ended by the clock, and its message does not say so yet."""


class RunService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._puzzles = services[PuzzleService]
        self._store = services[MatchStore]
        self._store.settlers.append(self._settle)
        self._store.owing.append(_time_up)
        services[MatchService].referees[Run] = self._answer

    async def best(self, user_id: int, game: str) -> int:
        return await self._database.read(lambda s: store.best_run(s, user_id, game))

    async def start(self, caller: Caller, game: str) -> Match:
        """Or returns the one that is under way here."""
        run = Run()
        first = await self._puzzles.graded(Run, game, run.suited, (), run.may_follow)

        async def job(session: Session) -> Match:
            await session.lock(caller.guild_id)
            for old in await matches.unfinished(session, caller.player.id, caller.guild_id):
                if isinstance(old.kind, Run) and old.game == game:
                    if not await self._store.late(session, [old], self._now()):
                        return old
                    await self._store.run_out(session, [old])
            kind = replace(
                run.at(first), best=await store.best_run(session, caller.player.id, game)
            )
            return await self._store.add(session, self._puzzles.draft(caller, first.setup, kind))

        return await self._database.write(job)

    async def _answer(self, caller: Caller, match: Match, move: str) -> Match:
        assert isinstance(match.kind, Run)
        rules, position = match.rules, match.position
        played = match.play(caller.player, move, self._now()).position
        values = await self._executor.solve(
            rules, position, lambda solver: solver.score(position), move_for=caller.asker
        )
        wins = {rules.play(position, m): str(m) for m, v in values.items() if v is Value.WIN}
        run = match.kind.answered("" if played in wins else min(wins.values()))
        following = None
        if run.misses_left:
            following = await self._puzzles.graded(
                Run, match.game, run.suited, run.seen, run.may_follow, caller.asker
            )
        return await self._store.change(
            caller, Ref.to(match), lambda m, now: moved_on(m, run, following, now)
        )

    async def _settle(self, session: Session, changes: Changes) -> list[Match]:
        return [await _counted(session, match) for _, match in changes]


async def _counted(session: Session, match: Match) -> Match:
    if not (run := Run.of(match)):
        return match
    who = match.people[0].id
    best = await store.best_run(session, who, match.game)
    if run.solved > best and not match.assisted:
        await store.note(session, who, match.game, best_run=run.solved)
    return replace(match, kind=replace(run, best=best))


def _time_up(before: Match | None, after: Match) -> Iterator[Row]:
    overdue = before and before.deadline and before.deadline <= after.changed_at
    if overdue and after.outcome and isinstance(after.kind, Run):
        yield Row(TIME_UP, str(after.id), after.guild_id, 0, after.changed_at)
