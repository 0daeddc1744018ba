"""A person's own matches, in every game and wherever they are played."""

from bot.features.matches import store as matches
from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.features.matches.venue import VenueKind
from bot.games.players import Human
from bot.services import Service, Services
from db.session import Session


def waits_for(match: Match, player: Human) -> bool:
    awaited = match.host.other if match.status is Status.PENDING else match.turn
    return match.players[awaited] == player


class OverviewService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]

    async def unfinished(self, caller: Caller) -> list[Match]:
        """Those waiting for the caller come first, the most urgent on top. In the bot's DM they
        are from everywhere."""
        player, everywhere = caller.player, caller.venue.kind is VenueKind.DIRECT
        guild_id = None if everywhere else caller.guild_id
        found = await self._database.read(
            lambda session: matches.unfinished(session, player.id, guild_id)
        )
        listed = [
            match
            for match in found
            if not match.kind.private
            and (everywhere or match.venue.shows_to(caller.venue, is_player=True))
        ]
        return sorted(listed, key=lambda m: (not waits_for(m, player), m.deadline or m.changed_at))

    async def find(self, caller: Caller, ref: Ref) -> Match:
        """A match that may be seen from where the caller is, or their own from anywhere."""

        async def job(session: Session) -> Match:
            match = await matches.load(session, ref.id)
            if match and ref.stamp in (None, match.stamp) and caller.player in match.players:
                return match
            return await self._store.fetch(session, caller, ref)

        return await self._database.read(job)
