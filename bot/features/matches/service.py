"""Playing a match: moves, undo and the ways to stop."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from cachetools import TTLCache

from bot.engine.executor import Executor
from bot.features.coach.guard import Guard
from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.last_board import LastBoard
from bot.features.matches.last_boards import is_match
from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.features.matches.venue import Venue
from bot.games.analysis import Value
from db.session import Session

_PRIVATE_OFFERED_FOR = timedelta(days=1)
_SHARE_AGAIN_AFTER = timedelta(hours=1)


class MatchService:
    def __init__(self, store: MatchStore, executor: Executor, guard: Guard) -> None:
        self._guard = guard
        self._store = store
        self._database = store.database
        self._executor = executor
        self._shared = TTLCache[tuple[int, int], bool](
            10_000, _SHARE_AGAIN_AFTER.total_seconds(), lambda: store.now().timestamp()
        )

    async def get(self, caller: Caller, ref: Ref) -> Match:
        return await self._store.get(caller, ref)

    async def again(self, match: Match) -> Match:
        """As it is stored now."""
        return await self._database.read(lambda s: matches.load(s, match.id), brief=True) or match

    async def unfinished(self, caller: Caller, game: str) -> list[Match]:
        """The caller's challenges, matches and puzzles in this server, newest first."""
        found = await self._database.read(
            lambda session: matches.unfinished(session, caller.player.id, caller.guild_id),
            brief=True,
        )
        return [match for match in found if match.game == game and caller.may_see(match)]

    async def unfinished_in_guild(self, guild_id: int) -> list[Match]:
        return await self._database.read(
            lambda session: matches.unfinished_in_guild(session, guild_id, limit=200)
        )

    async def candidates(
        self, caller: Caller, game: str, match_id: int | None, last: LastBoard | None
    ) -> list[Match]:
        """The match that a command names, or else all that the caller may be looking at: their
        recent private boards, and their matches in this channel or failing that in this server."""
        if match_id is not None:
            match = await self.get(caller, Ref(match_id))
            if match.game != game:
                raise errors.OtherGame(match.game)
            return [match]
        mine = await self.unfinished(caller, game)
        mine = [m for m in mine if m.status is Status.LIVE] or mine
        public = [m for m in mine if not m.policy.private]
        here = [m for m in public if m.venue == caller.venue]
        since = self._store.now() - _PRIVATE_OFFERED_FOR
        recent = [m for m in mine if m.created_at > since or is_match(last, m)]
        return [m for m in recent if m.policy.private] + (here or public) or mine

    @contextmanager
    def sharing(self, caller: Caller, match: Match) -> Iterator[None]:
        """Lets a match be posted once in a while in a channel. A post that fails does not count."""
        key = match.id, caller.venue.channel_id
        if key in self._shared:
            raise errors.AlreadyShared
        self._shared[key] = True
        try:
            yield
        except BaseException:
            self._shared.pop(key, None)
            raise

    async def play(self, caller: Caller, ref: Ref, move: str) -> Match:
        def unless_a_puzzle(match: Match, now: datetime) -> Match:
            return match if match.puzzle else match.play(caller.player, move, now)

        async def guarded(session: Session, match: Match) -> None:
            await self._guard.admit_move(session, caller, match)

        match = await self._store.change(caller, ref, unless_a_puzzle, guarded)
        return await self._try(caller, match, move) if match.puzzle else match

    async def _try(self, caller: Caller, puzzle: Match, move: str) -> Match:
        """A puzzle takes any move that keeps the win, and counts the others."""
        after = puzzle.play(caller.player, move, self._store.now()).position
        solution = await self._executor.solve(
            puzzle.rules, after, lambda s: s.solve(after), move_for=caller.asker
        )
        if solution.value in (Value.WIN, Value.DRAW):
            await self._store.change(caller, Ref.to(puzzle), lambda m, _: m.slipped())
            raise errors.Slipped(
                str(solution.best[0]) if solution.best else None, solution.value is Value.DRAW
            )
        return await self._store.change(
            caller, Ref.to(puzzle), lambda m, now: m.play(caller.player, move, now)
        )

    async def resign(self, caller: Caller, ref: Ref) -> Match:
        return await self._store.change(caller, ref, lambda m, now: m.resign(caller.player, now))

    async def undo(self, caller: Caller, ref: Ref) -> Match:
        return await self._store.change(caller, ref, lambda m, now: m.undo(caller.player, now))

    async def answer_undo(self, caller: Caller, ref: Ref, agreed: bool) -> Match:
        return await self._store.change(
            caller, ref, lambda match, now: match.answer_undo(caller.player, agreed, now)
        )

    async def end(self, moderator: Caller, ref: Ref) -> Match:
        return await self._store.change(moderator, ref, Match.end)

    async def place(self, match: Match, venue: Venue, message_id: int | None) -> None:
        """Records where the live board is. A clock that was waiting for it starts."""

        async def job(session: Session) -> None:
            await matches.place(session, match.id, venue.channel_id, message_id)
            if match.unposted and (stored := await matches.load(session, match.id, to_change=True)):
                await self._store.save(session, stored, stored.posted(self._store.now()))

        await self._database.write(job, brief=True)
