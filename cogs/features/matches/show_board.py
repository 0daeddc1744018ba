"""Bringing a board back, by a command or a button."""

from bot.features.matches.match import Match
from bot.features.matches.overview import OverviewService
from bot.features.matches.requests import Caller, Ref
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.matches import changing
from cogs.features.matches.audience import can_read
from cogs.features.matches.boards import Boards
from cogs.features.matches.screens.copies import copy_screen
from cogs.features.matches.verbs import MatchVerb
from cogs.features.matches.views import match_screen
from cogs.kit.controls import Control


@on_tap(MatchVerb.SHOW_BOARD, private=False)
@on_tap(MatchVerb.NEXT_LEG, private=False)
async def show_board(app: App, reply: Reply, control: Control) -> None:
    named = await app[OverviewService].find(reply.caller, control.ref.latest)
    await bring_back(app, reply, named.next_leg_id or named.id)


async def bring_back(app: App, reply: Reply, match_id: int) -> None:
    """The live board comes to the bottom of this channel if it may. If not, the caller gets a
    private copy, on which a player can play."""
    caller, reply.match_id = reply.caller, match_id
    async with app[Boards].lock(match_id):
        match = await app[OverviewService].find(caller, Ref(match_id))
        if await _may_come(app, caller, match):
            await changing.post(app, reply, match, bring=True)
        elif caller.player in match.players and caller.may_see(match):
            await changing.post(app, reply, match)
        else:
            if caller.player in match.players:  # The link is their only way to it.
                match = await app[Boards].restore(match) or match
            board = await match_screen(app, match)
            await reply.send(copy_screen(board, match, caller), private=True)


async def _may_come(app: App, caller: Caller, match: Match) -> bool:
    """A player may bring it to wherever the opponent can see it, and can be told of their turn.
    A crowd's stays in the crowd's channel."""
    here, home = caller.venue, match.venue
    if caller.player not in match.players:
        return match.kind.open_to_all and here.channel_id == home.channel_id
    if here.channel_id == home.channel_id:
        return True
    if not (home.in_server and here.guild_id == home.guild_id):
        return False
    opponent = next((person for person in match.people if person != caller.player), None)
    if opponent is None:
        return True
    silenced = app.channels.missing(here) and not app.channels.missing(home)
    return not silenced and await can_read(app.client, opponent.id, here)
