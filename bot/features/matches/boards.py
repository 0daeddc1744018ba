"""Where each match's live board is, and whether it shows the turn. A clock runs only if it does."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from bot.features.matches import store
from bot.features.matches.board_rows import BOARD, board_row, thread_row
from bot.features.matches.match import Match, Status
from bot.features.matches.saving import Check, MatchStore, Transition
from bot.features.matches.venue import Venue
from bot.outbox import Row
from bot.services import Service, Services
from db.session import Session

_PROMPT = timedelta(seconds=1)
"""A board that is shown within this time of its move costs no further commit."""


class BoardService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._store.holds.append(self._unshown)
        self.announced: list[Check] = []
        """Each is told that the bot has posted a match's first board by itself, or never can."""
        self.shown_late: list[Check] = []
        """Each is told that a turn's clock has only now started."""

    async def load(self, match_id: int) -> Match | None:
        return await self._database.read(lambda s: store.load(s, match_id), brief=True)

    async def owed(self, row: Row) -> Match | None:
        """The match of a row, unless an answer has shown it meanwhile."""

        async def job(session: Session) -> Match | None:
            return (
                await store.load(session, row.id) if await self._outbox.has(session, row) else None
            )

        return await self._database.read(job, brief=True)

    async def shown(self, match: Match) -> None:
        """After a request has put the match on its live board. The turn's time counts from now."""
        now = self._now()
        if match.computer_to_move:  # Its row stays, to see that the computer does move.
            return
        exact = match.clock and match.clock.increment  # Every moment of such a clock counts.
        timed = match.status is Status.LIVE and not match.computer
        late = timed and (exact or now - match.changed_at > _PROMPT)
        if match.unshown or (late and await self._is_owed(match)):
            await self.start_clock(match)
        self._outbox.settle(board_row(match, now))

    async def start_clock(self, match: Match, quietly: bool = False) -> None:
        tell = () if quietly else self.shown_late
        await self._database.write(lambda s: self._change(s, match, Match.shown, tell), brief=True)

    async def place(
        self, match: Match, venue: Venue, message_id: int | None, announced: bool = False
    ) -> Match:
        """Records where the live board is, and returns the match with it."""

        async def job(session: Session) -> None:
            await store.place(session, match.id, venue.channel_id, message_id)
            if venue.channel_id != match.venue.channel_id:
                await self._outbox.add(session, [thread_row(match.venue, self._now())])
            if announced:
                await self._change(session, match, Match.shown, self.announced)

        await self._database.write(job, brief=True)
        return match.placed(venue, message_id)

    async def give_up(self, match: Match) -> None:
        """For a turn that the bot can never show by itself."""
        tell = self.announced if match.unposted else ()
        await self._database.write(lambda s: self._change(s, match, Match.never_shown, tell))

    async def abandon(self, thread: Venue) -> None:
        await self._database.write(lambda s: self._outbox.add(s, [thread_row(thread, self._now())]))

    async def is_in_use(self, channel: Venue) -> bool:
        return await self._database.read(lambda s: store.any_unfinished_in(s, channel))

    async def delete(self, match_id: int) -> None:
        await self._database.write(lambda session: store.remove(session, match_id))

    async def _change(
        self, session: Session, seen: Match, change: Transition, tell: Iterable[Check]
    ) -> None:
        match = await store.load(session, seen.id, to_change=True)
        if match and match.status is Status.LIVE and match.moves == seen.moves:
            match = await self._store.save(session, match, change(match, self._now()))
            for each in tell:
                await each(session, match)

    async def _is_owed(self, match: Match) -> bool:
        return bool(await self._database.read(lambda s: self._unshown(s, [match]), brief=True))

    async def _unshown(self, session: Session, matches: Sequence[Match]) -> set[int]:
        return {row.id for row in await self._outbox.owed(session, BOARD, (m.id for m in matches))}
