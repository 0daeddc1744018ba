"""Playing a match: moves, undo and the ways to stop."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from cachetools import TTLCache

from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.kinds import Kind
from bot.features.matches.last_board_store import LastBoard
from bot.features.matches.last_boards import is_match
from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.services import Service, Services
from db.session import Session

_PRIVATE_OFFERED_FOR = timedelta(days=1)
_SHARE_AGAIN_AFTER = timedelta(hours=1)


class MatchService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.move_checks: list[Callable[[Session, Caller, Match], Awaitable[None]]] = []
        """Each sees the match after a move, before it is saved, and may refuse it."""
        self.referees: dict[type[Kind], Callable[[Caller, Match, str], Awaitable[Match]]] = {}
        """For the kinds that judge a move before they play it."""
        self._store = services[MatchStore]
        self._shared = TTLCache[tuple[int, int], bool](
            10_000, _SHARE_AGAIN_AFTER.total_seconds(), lambda: self._now().timestamp()
        )

    async def get(self, caller: Caller, ref: Ref) -> Match:
        return await self._store.get(caller, ref)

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
        public = [m for m in mine if not m.kind.private]
        here = [m for m in public if m.venue == caller.venue]
        since = self._now() - _PRIVATE_OFFERED_FOR
        recent = [m for m in mine if m.created_at > since or is_match(last, m)]
        return [m for m in recent if m.kind.private] + (here or public) or mine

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
        def played(match: Match, now: datetime) -> Match:
            return (
                match
                if type(match.kind) in self.referees
                else match.play(caller.player, move, now, caller.asked_at)
            )

        async def check(session: Session, match: Match) -> None:
            for admit in self.move_checks:
                await admit(session, caller, match)

        match = await self._store.change(caller, ref, played, check)
        referee = self.referees.get(type(match.kind))
        return await referee(caller, match, move) if referee else match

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
