"""What a ban and a voided result do to tournaments."""

from bot.features.matches.match import Match
from bot.features.moderation.service import ModerationService
from bot.features.moderation.voiding import VoidService
from bot.features.tournaments import store
from bot.services import Service, Services
from db.session import Session


class TournamentRulings(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[ModerationService].on_ban.append(self._ban)
        services[ModerationService].forfeits.append(self._is_paired)
        services[VoidService].on_void.append(self._void)

    async def _ban(self, session: Session, guild_id: int, user_id: int, banned: bool) -> None:
        if banned:
            await store.remove_player(session, guild_id, user_id, self._now())
        await store.mark_banned(session, guild_id, user_id, banned, self._now())

    async def _is_paired(self, session: Session, match: Match) -> bool:
        return bool(await store.round_of(session, match.series_id))

    async def _void(self, session: Session, last: Match) -> None:
        await store.void(session, last.series_id, self._now())
