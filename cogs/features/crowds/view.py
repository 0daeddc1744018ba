"""A crowd's board, and what its review adds."""

from bot.features.crowds.polls import Poll
from bot.features.crowds.service import CrowdService
from bot.features.matches.match import Match
from bot.games.players import Human
from bot.text import msg
from cogs.delivery.app import App
from cogs.features.coach.extras import REVIEW_FIELDS
from cogs.features.crowds.screens import (
    AWAY_FROM_THE_BOARD,
    best_voters_field,
    crowd_board,
    vote_button,
)
from cogs.features.matches.views import View
from cogs.kit.screen import Button, Field, Screen


class CrowdView(View, kind=Poll):
    name = msg("The crowd's match #{number}")

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        return crowd_board(match, await app[CrowdService].votes(match))

    def way_in(self, match: Match) -> Button:
        return vote_button(match, AWAY_FROM_THE_BOARD)

    async def listeners(self, app: App, match: Match) -> list[int]:
        return await app[CrowdService].prose_readers(match)


async def _best_voters(app: App, match: Match, viewer: Human) -> Field | None:
    if not Poll.of(match):
        return None
    return best_voters_field(await app[CrowdService].best_voters(match), viewer)


REVIEW_FIELDS.append(_best_voters)
