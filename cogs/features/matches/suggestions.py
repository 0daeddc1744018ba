"""What autocomplete offers for a typed move."""

from dataclasses import replace
from typing import Any

from bot.features.matches.last_boards import LastBoards, is_match
from bot.features.matches.match import Match, Status
from bot.features.matches.service import MatchService
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, caller_of
from cogs.delivery.slash import language_of
from cogs.features.matches.typed import OtherBoard, mover_for, offered
from cogs.kit.option import Offers, Option


async def legal_moves(app: App, interaction: Interaction, game: str) -> list[Any]:
    """For autocomplete: those of all the boards that the command could mean."""
    caller, typed = caller_of(interaction), interaction.namespace.match
    match_id = typed if isinstance(typed, int) and 0 < typed < 10**15 else None
    last = await app[LastBoards].of(caller, game)
    matches, others = await offered(app, caller, game, last) if match_id is None else ([], [])
    matches[:0] = await app[MatchService].candidates(caller, game, match_id, last)
    matches.sort(key=lambda match: not is_match(last, match))
    live = (match for match in matches if match.status is Status.LIVE)
    on_turn = [m for m in live if m.players[m.turn] == mover_for(caller.player, m)]
    boards: list[Match | OtherBoard] = [*others, *on_turn]
    return list(dict.fromkeys(move for b in boards for move in b.rules.moves(b.position)))


def suggesting(option: Option, game: str) -> Option:
    """An option of ``move``, with the suggestions that its game makes of the legal moves."""
    if not (from_moves := option.from_moves):
        return option

    async def suggest(app: App, interaction: Interaction, typed: str) -> Offers:
        moves = await legal_moves(app, interaction, game)
        given = dict(iter(interaction.namespace)) | {option.name: typed}
        return from_moves(moves, given, await language_of(app, interaction))

    return replace(option, suggest=suggest)
