"""Owes notices, works out what each is to say and where, and notes what came of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.features.matches import store as matches
from bot.features.matches.board_rows import BOARD, redraw_row
from bot.features.matches.boards import BoardService
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.match import QUIET, Match, Status
from bot.features.matches.presence import Touches
from bot.features.matches.saving import MatchStore
from bot.features.notices import rules, store
from bot.features.notices.rules import NOTICE, News, notice_row
from bot.features.notices.store import Sent
from bot.features.people import store as preferences
from bot.features.people.preferences import Turns
from bot.features.servers import store as guilds
from bot.games.players import ERASED, Human
from bot.games.rules import Seat
from bot.outbox import Row
from bot.services import Service, Services
from db.session import Session

_WORTH_A_REDRAW = timedelta(seconds=3)
_BEHIND_THE_BOARD = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class Notice:
    match: Match
    player: Human
    news: News | None
    """``None`` if the row is out of date."""
    earlier: Sent | None
    """To be taken down."""
    in_place: bool
    """The earlier notice is so fresh that it is reworded, and nobody is pinged again."""
    by_dm: bool
    in_channel: bool
    """Also where a direct message is refused."""


class NoticeService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._touches = services[Touches]
        self._store.owing.append(rules.owed_by)
        self._store.holds.append(self._untold)
        services[BoardService].announced.append(self._announced)
        services[BoardService].shown_late.append(self._shown_late)
        services[ClockService].resumed.append(self._resumed)

    async def prepare(self, row: Row) -> Notice | Row | None:
        """What is to be done now, or else what is left of the row."""
        match_id, seat, news = rules.read(row)

        async def job(session: Session) -> Notice | Row | None:
            stored, now = await matches.load(session, match_id), self._now()
            if not (stored and await self._outbox.has(session, row)):
                return None
            match, player = self._touches.onto(stored), stored.people[seat]
            overdue = match.deadline and match.deadline <= now
            if player == ERASED or (overdue and not rules.clock_waits_for(match, row)):
                return None
            wanted = rules.is_wanted(match, seat, news)
            if wanted and not match.outcome and await self._outbox.owed(session, BOARD, [match.id]):
                return row.again(now + _BEHIND_THE_BOARD)
            call = next(rules.last_call(match, seat, now), None)
            if news.is_last_call and call and call.due_at > now:  # It has gained time.
                return row.again(call.due_at)
            says = wanted and news.is_said
            ways = await self._ways(session, match, player) if says else (False, False)
            earlier, seen = await store.load(session, match, player.id), match.seen[seat]
            answered = bool(earlier and seen and seen >= earlier.at)
            in_place = bool(earlier and any(ways) and not answered and now - earlier.at < QUIET)
            match = rules.told(match, seat, row, now) if says else match
            earlier = earlier if says or answered else None
            return Notice(match, player, news if wanted else None, earlier, in_place, *ways)

        return await self._database.read(job, brief=True)

    async def finish(self, row: Row, notice: Notice, sent: Sent | None) -> None:
        """Stores where the notice is, and owes the last call that follows it."""
        match_id, seat, news = rules.read(row)

        async def job(session: Session) -> None:
            match, now = await matches.load(session, match_id, to_change=True), self._now()
            if not match or match.players[seat] != notice.player:  # They were erased meanwhile.
                return
            if sent and (match.status is Status.LIVE or match.next_leg_id):
                await store.put(session, match, notice.player.id, sent)
            elif notice.earlier:
                await store.remove(session, match, notice.player.id)
            after = rules.told(match, seat, row, now) if sent else match
            if not sent and notice.news in (News.ACCEPTED, News.BEGUN, News.TURN):
                wants = (await preferences.load(session, notice.player.id)).turns is not Turns.OFF
                after = replace(match, untold=wants) if rules.is_to_move(match, seat) else match
            if after != match:
                await self._store.save(session, match, after)
            if not news.is_last_call and await self._outbox.has(session, row):
                await self._outbox.add(session, rules.last_call(after, seat, now))
            if after.deadline and after.deadline - (match.deadline or now) > _WORTH_A_REDRAW:
                await self._outbox.add(session, [redraw_row(after, now)])

        await self._database.write(job, brief=True)

    async def whom_to_ping(self, match: Match) -> list[Human]:
        """As the bot posts a match that it has started."""
        return await self._database.read(lambda s: self._pinged(s, match), brief=True)

    async def _pinged(self, session: Session, match: Match) -> list[Human]:
        away = (match.people[seat] for seat in Seat if match.is_away(seat, self._now()))
        return [each for each in away if await self._ways(session, match, each) == (False, True)]

    async def _announced(self, session: Session, match: Match) -> None:
        """Whoever is away, and was not pinged with the board, is owed a notice instead."""
        now, pinged = self._now(), [] if match.unshown else await self._pinged(session, match)
        for seat, player in zip(Seat, match.people, strict=True):
            if player in pinged:
                await self._outbox.add(session, rules.last_call(match, seat, now))
            elif match.is_away(seat, now):
                await self._outbox.add(session, [notice_row(match, seat, News.BEGUN, now)])

    async def _shown_late(self, session: Session, match: Match) -> None:
        """A mover who was at the board when the turn came may have given up waiting for it."""
        seat, now = match.turn, self._now()
        if len(match.people) == 2 and self._touches.onto(match).is_away(seat, now):
            owed = await self._outbox.owed(session, NOTICE, [rules.subject(match, seat)])
            if all(rules.read(row)[2].is_last_call for row in owed):
                await self._outbox.add(session, [notice_row(match, seat, News.TURN, now)])

    def _resumed(self, match: Match, outage: timedelta) -> Iterator[Row]:
        for seat in Seat if outage >= QUIET else ():
            if rules.is_to_move(match, seat):
                yield notice_row(match, seat, News.RESUMED, self._now())

    async def _untold(self, session: Session, late: Sequence[Match]) -> set[int]:
        movers = {rules.subject(match, match.turn): match for match in late}
        owed = await self._outbox.owed(session, NOTICE, movers)
        return {movers[r.subject].id for r in owed if rules.clock_waits_for(movers[r.subject], r)}

    async def _ways(self, session: Session, match: Match, player: Human) -> tuple[bool, bool]:
        """Whether they may be told by direct message, and whether in the channel."""
        chosen = await preferences.load(session, player.id)
        in_channel = (
            chosen.turns is not Turns.OFF
            and match.venue.in_server
            and (await guilds.settings(session, match.guild_id)).reminders
        )
        return chosen.takes_dms(self._now()), in_channel
