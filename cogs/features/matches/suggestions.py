"""What autocomplete offers for a typed move."""

from typing import Any

from bot.features.crowds.service import CrowdService
from bot.features.lessons.service import LessonService
from bot.features.matches.last_boards import LastBoards, is_match
from bot.features.matches.match import Status
from bot.features.matches.service import MatchService
from bot.games.players import CROWD
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, caller_of


async def legal_moves(app: App, interaction: Interaction, game: str) -> list[Any]:
    """For autocomplete: those of the lesson and the matches that the command could mean."""
    caller, typed = caller_of(interaction), interaction.namespace.match
    match_id = typed if isinstance(typed, int) and 0 < typed < 10**15 else None
    services = app.services
    last = await services[LastBoards].of(caller, game)
    offered: list[Any] = []
    if match_id is None and (place := services[LessonService].at(last)):
        task = await services[LessonService].task(place)
        offered += task.rules.moves(task.position)
    matches = await services[MatchService].candidates(caller, game, match_id, last)
    if match_id is None:
        matches += await services[CrowdService].live_here(caller, game)
    matches.sort(key=lambda match: not is_match(last, match))
    movers = caller.player, CROWD
    mine = [m for m in matches if m.status is Status.LIVE and m.players[m.turn] in movers]
    offered += (move for m in mine for move in m.rules.moves(m.position))
    return list(dict.fromkeys(offered))
