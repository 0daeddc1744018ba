"""Hands out each notice once. It is claimed before it is sent, so no restart repeats a ping."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.features.matches import store as matches
from bot.features.matches.match import Match, Status
from bot.features.matches.presence import QUIET, News, Standing
from bot.features.matches.saving import MatchStore
from bot.features.notices import rules as notices
from bot.features.notices import store as standing
from bot.features.people import store as preferences
from bot.features.people.preferences import Preferences, Turns
from bot.features.servers import store as guilds
from bot.games.players import ERASED, Human
from bot.games.rules import Seat
from bot.services import Service, Services
from db.session import Session


@dataclass(frozen=True, slots=True)
class Notice:
    player: Human
    news: News | None = None
    """``None`` only takes down the earlier notice."""
    earlier: Standing | None = None
    in_place: bool = False
    """The earlier notice is so fresh that it is reworded, and nobody is pinged again."""
    by_dm: bool = False
    in_channel: bool = False
    """Also where a direct message is refused."""


class NoticeService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._touches = services[MatchStore].touches

    def touched(self, match_id: int, player: Human, at: datetime) -> None:
        self._touches.note(match_id, player, at)

    def is_choosing(self, match: Match) -> bool:
        """Whether the mover has just been at the board as it now stands."""
        mover = None if match.outcome else match.players[match.turn]
        at = self._touches.latest(match, mover) if isinstance(mover, Human) else None
        return at is not None and at > match.changed_at and self._now() - at < QUIET

    async def claim(self, match_id: int) -> tuple[Match, list[Notice]] | None:
        """The match as it now stands, and what is to be done for its players."""

        async def job(session: Session) -> tuple[Match, list[Notice]] | None:
            stored, now = await matches.load(session, match_id, to_change=True), self._now()
            if not stored or not notices.is_due(stored, now):
                return None
            match, claimed = self._touches.onto(stored), []
            for seat in Seat:
                match, notice = await self._claim(session, match, seat, now)
                if notice and (notice.news or notice.earlier):
                    claimed.append(notice)
            return await self._store.save(session, stored, match), claimed

        return await self._database.write(job, brief=True)

    async def delivered(self, match: Match, player: Human, where: Standing) -> Match:
        """Returns the match, whose clock may only now have started."""
        if match.outcome:  # No notice will follow it.
            return match

        async def job(session: Session) -> Match:
            stored = await matches.load(session, match.id, to_change=True)
            if not stored or stored.status is not Status.LIVE:  # Someone was erased meanwhile.
                return stored or match
            await standing.put(session, stored, player.id, where)
            told = notices.arrived(stored, stored.seat_of(player), self._now())
            return stored if told == stored else await self._store.save(session, stored, told)

        return await self._database.write(job, brief=True)

    async def claim_announcement(self, match: Match) -> list[Human]:
        """Whom to ping as the bot posts a match that it started; after the first call, nobody.

        The others are owed a notice instead, if there is a way to send one.
        """

        async def job(session: Session) -> list[Human]:
            stored, now = await matches.load(session, match.id, to_change=True), self._now()
            if not stored or not await matches.claim_announcement(session, match.id):
                return []
            after, pinged = stored, []
            for seat, player in zip(Seat, stored.players, strict=True):
                presence = stored.presence[seat]
                if not isinstance(player, Human) or not presence.away(now):
                    continue
                chosen = await preferences.load(session, player.id)
                by_dm, in_channel = await self._ways(session, stored, chosen, now)
                owed = None if in_channel and not by_dm else News.BEGUN
                after = notices.with_presence(after, seat, replace(presence, owed=owed))
                if not owed:
                    pinged.append(player)
            await self._store.save(session, stored, after)
            return pinged

        return await self._database.write(job, brief=True)

    async def _claim(
        self, session: Session, match: Match, seat: Seat, now: datetime
    ) -> tuple[Match, Notice | None]:
        player, presence = match.players[seat], match.presence[seat]
        news = notices.news_for(match, seat, now)
        if not (news or presence.has_answered):
            return match, None
        chosen = await preferences.load(session, match.people[seat].id)
        if news:
            match = notices.sending(match, seat, chosen.turns)
        settled = replace(presence, told_at=None, owed=None if news else presence.owed)
        match = replace(match, reminded=match.reminded or news is News.WARNING)
        match = notices.with_presence(match, seat, settled)
        if not isinstance(player, Human) or player == ERASED:
            return match, None
        earlier = await standing.take(session, match, player.id) if presence.told_at else None
        ways = await self._ways(session, match, chosen, now) if news else (False, False)
        if not any(ways):
            return match, Notice(player, earlier=earlier)
        fresh = presence.told_at is not None and now - presence.told_at < QUIET
        in_place = bool(earlier and fresh) and not presence.has_answered
        match = notices.with_presence(match, seat, replace(settled, told_at=now))
        return notices.told(match, seat, now), Notice(player, news, earlier, in_place, *ways)

    async def _ways(
        self, session: Session, match: Match, chosen: Preferences, now: datetime
    ) -> tuple[bool, bool]:
        """Whether they may be told by direct message, and whether in the channel."""
        in_channel = (
            chosen.turns is not Turns.OFF
            and match.venue.in_server
            and (await guilds.settings(session, match.guild_id)).reminders
        )
        return chosen.takes_dms(now), in_channel
