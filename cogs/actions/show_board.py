"""The button that leads to a match's board."""

from bot.domain.match import Match
from bot.services.requests import Caller, Ref
from cogs.actions import changing
from cogs.actions.routes import on_tap
from cogs.app import App
from cogs.delivery.reply import Reply
from cogs.screens.board import spectator_screen
from cogs.screens.controls import Control, Verb
from cogs.screens.show_board import elsewhere_screen


@on_tap(Verb.SHOW_BOARD, private=False)
async def show_board(app: App, reply: Reply, control: Control) -> None:
    """A player gets the live board, unless that would take it from the opponent's sight."""
    caller = reply.caller
    named = await app.services.overview.find(caller, control.ref.latest)
    reply.match_id = named.next_leg_id or named.id
    async with app.boards.lock(reply.match_id):
        match = await app.services.overview.find(caller, Ref(reply.match_id))
        if caller.player not in match.players:
            await reply.send(spectator_screen(match), private=True)
        elif _may_come(match, caller):
            await changing.post(app, reply, match)
        else:
            await reply.send(elsewhere_screen(match), private=True)


def _may_come(match: Match, caller: Caller) -> bool:
    if match.venue.channel_id == caller.venue.channel_id:
        return True
    same_server = match.venue.in_server and match.guild_id == caller.guild_id
    return same_server and (match.message_id is None or match.computer is not None)
