"""A voter's private keypad. A vote takes no lock on the board, whose edits are gathered."""

from contextlib import suppress
from functools import partial

from bot.features.crowds.service import CrowdService
from bot.features.matches.errors import Outdated
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.service import MatchService
from bot.games.notation import read_count
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.crowds.screens import AWAY_FROM_THE_BOARD, MOVED_ON, TOO_LATE, keypad_screen
from cogs.features.crowds.verbs import CrowdVerb
from cogs.features.matches import changing
from cogs.features.matches.boards import Boards, is_outdated
from cogs.features.matches.screens import questions
from cogs.features.notices.narrator import Narrator
from cogs.kit.controls import Control
from cogs.kit.screen import Screen


@on_tap(CrowdVerb.VOTE)
async def open_keypad(app: App, reply: Reply, control: Control) -> None:
    """A board that the bot has failed to edit is brought up to date through this tap."""
    ballot = await app[CrowdService].ballot(reply.caller, control.ref)
    on_a_board = control.argument != AWAY_FROM_THE_BOARD
    # While the lock is held the board is being redrawn, and a whole class must not queue for it.
    lock = app[Boards].lock(control.match_id)
    if on_a_board and is_outdated(reply.interaction.message, ballot.match) and not lock.locked():
        async with lock:
            ballot = await app[CrowdService].ballot(reply.caller, control.ref)
            with suppress(Undelivered):
                await changing.mend(app, reply, ballot.match)
    await reply.send(keypad_screen(ballot), private=True)
    await _used(app, reply, ballot.match)


@on_tap(CrowdVerb.VOTE_PICK)
async def pick(app: App, reply: Reply, control: Control) -> None:
    ballot = await app[CrowdService].ballot(reply.caller, control.ref)
    if ballot.match.version == control.version:
        await reply.update(keypad_screen(ballot, control.argument))
    else:
        await reply.update(keypad_screen(ballot, note=MOVED_ON))
    await _used(app, reply, ballot.match)


@on_tap(CrowdVerb.VOTE_FOR)
async def vote_for(app: App, reply: Reply, control: Control) -> None:
    await reply.update(await cast(app, reply, control.ref, control.argument))


@on_tap(CrowdVerb.VOTE_ASK)
async def ask(app: App, reply: Reply, control: Control) -> None:
    """For a count that has no button. The argument is the move without it."""
    ballot = await app[CrowdService].ballot(reply.caller, control.ref)
    match = ballot.match
    typed = Control.on(match, CrowdVerb.VOTE_TYPED, control.argument)
    if match.version != control.version:
        await reply.update(keypad_screen(ballot, note=MOVED_ON))
    elif not await reply.ask(questions.count_form(match, typed)):
        await reply.send(questions.no_form_screen(match.game), private=True)


@on_tap(CrowdVerb.VOTE_TYPED)
async def typed(app: App, reply: Reply, control: Control) -> None:
    ballot = await app[CrowdService].ballot(reply.caller, control.ref)
    match = ballot.match
    if match.version != control.version:
        await reply.update(keypad_screen(ballot, note=TOO_LATE))
        return
    most = max((move.take for move in match.rules.moves(match.position)), default=1)
    text = f"{control.argument}{read_count(reply.entered, 'count', 1, most)}"
    await reply.update(await cast(app, reply, control.ref, text))


async def cast(app: App, reply: Reply, ref: Ref, move: str) -> Screen:
    """Returns the keypad, which says what came of the vote."""
    crowds, caller = app[CrowdService], reply.caller
    try:
        ballot = await crowds.vote(caller, ref, move)
    except Outdated:
        return keypad_screen(await crowds.ballot(caller, ref), note=TOO_LATE)
    reply.saved = True
    show = partial(_show_votes, app, caller, ballot.match)
    app.gatherer.ask(caller.venue.channel_id, f"Match {ref.id}", show)
    await _used(app, reply, ballot.match)
    return keypad_screen(ballot)


async def _used(app: App, reply: Reply, match: Match) -> None:
    app[Narrator].keep(match, reply)
    await app[LastBoards].use(reply.caller, match)


async def _show_votes(app: App, voter: Caller, seen: Match) -> None:
    async with app[Boards].lock(seen.id):
        match = await app[MatchService].get(voter, Ref.to(seen).latest)
        if match.version == seen.version:  # Or else the change since then has been shown.
            await app[Boards].redraw(match)
