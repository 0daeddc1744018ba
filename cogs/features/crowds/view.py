"""A crowd's board, and what its review adds."""

from cogs.features.coach.extras import REVIEW_FIELDS
from bot.games.players import Human
from cogs.kit.screen import Field
from cogs.features.crowds.screens import best_voters_field
from bot.features.crowds.polls import Poll
from bot.features.crowds.service import CrowdService
from bot.features.matches.match import Match
from bot.text import msg
from cogs.delivery.app import App
from cogs.features.crowds.screens import AWAY_FROM_THE_BOARD, crowd_board, vote_button
from cogs.features.matches.views import View
from cogs.kit.screen import Button, Screen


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
