"""Pausing in an arena or skipping a league's round, coming back, and asking for one's board."""

from contextlib import suppress

from bot.features.tournaments.rules import errors
from bot.features.tournaments.service import TournamentService
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.tournaments import screens
from cogs.features.tournaments.actions import ref_of
from cogs.features.tournaments.arena_boards import next_board_button
from cogs.features.tournaments.verbs import TournamentVerb
from cogs.kit.controls import Control
from cogs.kit.screen import Screen


@on_tap(TournamentVerb.SIT_OUT)
async def sit_out(app: App, reply: Reply, control: Control) -> None:
    await app[TournamentService].sit_out(reply.caller, ref_of(control))
    reply.saved = True
    await say_what_is_next(app, reply, control)


@on_tap(TournamentVerb.COME_BACK)
async def come_back(app: App, reply: Reply, control: Control) -> None:
    with suppress(errors.AlreadyEntered):
        await app[TournamentService].join(reply.caller, ref_of(control))
        reply.saved = True
    await say_what_is_next(app, reply, control)


@on_tap(TournamentVerb.NEXT_BOARD)
async def say_what_is_next(app: App, reply: Reply, control: Control) -> None:
    caller = reply.caller
    tournament = await app[TournamentService].get(caller, ref_of(control))
    match = await app[TournamentService].match_of(caller, tournament)
    entrant, row = tournament.entrant(caller.player), []
    if tournament.stage.is_over:
        if not match:
            raise errors.TournamentOver
    elif not entrant or entrant.withdrawn:
        raise errors.NoWayBack if entrant else errors.JoinFirst
    elif tournament.sits_out(entrant):
        row = [screens.come_back_button(tournament)]
    elif not tournament.crosstable.format.has_rounds:
        row = [next_board_button(tournament), screens.sit_out_button(tournament)]
    said = screens.whereabouts(tournament, caller.player, match) or screens.JOINED
    screen = Screen(said, rows=[row] if row else [])
    if reply.tapped_id in reply.private_ids:
        await reply.update(screen)
    else:
        await reply.send(screen, private=True)
