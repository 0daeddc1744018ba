"""Two open challenges that ask for the same thing make one match."""

from dataclasses import replace

from bot.features.challenges import store
from bot.features.challenges.service import ChallengeService
from bot.features.matches.match import Match, other_mark
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.features.notices.rules import News, notice_row
from bot.features.people import block_store
from bot.features.ratings import stakes
from bot.features.servers import store as guilds
from bot.services import Service, Services
from db.session import Session


def fits(offer: Match, wish: Match) -> bool:
    """The same terms, and sides that both can have. A side left to the lot fits any."""
    terms = [(m.variant, m.fresh, m.leg, m.clock, m.stakes) for m in (offer, wish)]
    return terms[0] == terms[1] and (offer.by_lot or wish.by_lot or offer.host is not wish.host)


def with_sides_for(offer: Match, wish: Match) -> Match:
    """The offer with the side that ``wish`` chose left free, and rated allowing for that choice."""
    if wish.by_lot:
        return offer
    if offer.host is wish.host:
        offer = replace(
            offer,
            players=(offer.players[1], offer.players[0]),
            host=offer.host.other,
            first_mark=other_mark(offer.first_mark),
        )
    return replace(offer, by_lot=False, edge=offer.edge or wish.edge)


def _is_plain_default(offer: Match) -> bool:
    return offer.auto_format and not (offer.fresh or offer.leg)


class PairingService(Service):
    """A ``wish`` is the draft of the open challenge that the caller would otherwise post."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._challenges = services[ChallengeService]
        self._store = services[MatchStore]
        self._rated_per_day = services.limits.rated_per_day

    async def waiting(self, caller: Caller, wish: Match, or_plain: bool = False) -> list[Match]:
        """The challenges that it could take, oldest first. With ``or_plain``, also those of
        newcomers who left the format to the bot.

        Only in a server can the earlier player be told."""

        async def job(session: Session) -> list[Match]:
            now, found = self._now(), []
            clock = wish.clock or (await guilds.settings(session, caller.guild_id)).clock
            for offer in await store.waiting(session, caller.guild_id, wish.game, now):
                (host,) = offer.people
                plain = or_plain and _is_plain_default(offer) and offer.clock == clock
                if host == caller.player or not (plain or fits(offer, replace(wish, clock=clock))):
                    continue
                match = offer.seated(offer.host.other, caller.player)
                limited = await stakes.within_daily_limit(session, match, self._rated_per_day, now)
                blocked = await block_store.has_blocked(session, caller.player.id, host.id)
                if limited == match and not blocked:
                    found.append(offer)
            return found

        return await self._database.read(job) if caller.venue.in_server else []

    async def take(self, caller: Caller, ref: Ref, wish: Match) -> Match:
        """Refuses whatever ``Accept`` would. The earlier player is told, however lately they were
        here, since they may be watching the message that this replaces."""
        start = await self._challenges.start_for(caller, ref)

        async def job(session: Session) -> Match:
            offer = await self._store.fetch(session, caller, ref, to_change=True)
            seated = with_sides_for(offer, wish)
            match = await self._challenges.begin(session, caller, seated, start)
            await self._store.save(session, offer, seated, answered=True)
            match = await self._store.save(session, seated, match, answered=True)
            first, second = match.seen
            unaware = replace(match, seen=(first, None) if match.host else (None, second))
            match = await self._store.save(session, match, unaware, answered=True)
            told = notice_row(match, match.host, News.ACCEPTED, self._now())
            await self._outbox.add(session, [told])
            return match

        return await self._database.write(job, brief=True)
