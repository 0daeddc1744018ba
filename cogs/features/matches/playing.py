"""Taps on a board."""

from contextlib import suppress
from functools import partial

from bot.features.matches.last_boards import LastBoards
from bot.features.matches.match import Match
from bot.features.matches.service import MatchService
from bot.games.notation import read_count
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.help.screens import rules_screen
from cogs.features.matches import changing
from cogs.features.matches.boards import Boards
from cogs.features.matches.changing import change_on_board, closing_the_question, on_board
from cogs.features.matches.screens import questions
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import Control, KitVerb


async def _on_turn(app: App, reply: Reply, control: Control) -> Match:
    match = await app[MatchService].get(reply.caller, control.ref)
    match.require_turn(reply.caller.player)
    return match


@on_tap(KitVerb.PICK)
async def pick(app: App, reply: Reply, control: Control) -> None:
    """Half a move. The whole message is sent, since Discord may drop a picture that is not."""
    async with on_board(app, reply, control.ref):
        match = await _on_turn(app, reply, control)
        await reply.update(await app[Boards].as_tapped(reply, match, control.argument))
    await app[LastBoards].use(reply.caller, match)


@on_tap(KitVerb.MOVE)
async def move(app: App, reply: Reply, control: Control) -> None:
    play = partial(app[MatchService].play, move=control.argument)
    await change_on_board(app, reply, control.ref, play)


@on_tap(KitVerb.ASK)
async def ask(app: App, reply: Reply, control: Control) -> None:
    """For a count that has no button. The argument is the move without it."""
    async with on_board(app, reply, control.ref):
        match = await _on_turn(app, reply, control)
    form = questions.count_form(match, Control.on(match, KitVerb.TYPED, control.argument))
    if not await reply.ask(form):
        await reply.send(questions.no_form_screen(match.game), private=True)


@on_tap(KitVerb.TYPED)
async def typed(app: App, reply: Reply, control: Control) -> None:
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    most = max((move.take for move in match.rules.moves(match.position)), default=1)
    text = f"{control.argument}{read_count(reply.entered, 'count', 1, most)}"
    await change_on_board(app, reply, control.ref, partial(app[MatchService].play, move=text))


@on_tap(MatchVerb.RULES, private=True)
async def rules(app: App, reply: Reply, control: Control) -> None:
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    await reply.send(rules_screen(match), private=True)


@on_tap(MatchVerb.UNDO)
async def undo(app: App, reply: Reply, control: Control) -> None:
    await change_on_board(app, reply, control.ref, app[MatchService].undo)


@on_tap(MatchVerb.ANSWER_UNDO)
async def answer_undo(app: App, reply: Reply, control: Control) -> None:
    agreed = control.fields("yes|no") == ("yes",)
    answer = partial(app[MatchService].answer_undo, agreed=agreed)
    await change_on_board(app, reply, control.ref, answer)


@on_tap(MatchVerb.REFRESH)
async def refresh(app: App, reply: Reply, control: Control) -> None:
    async with app[Boards].lock(control.match_id):
        match = await app[MatchService].get(reply.caller, control.ref.latest)
        await changing.mend(app, reply, match)


@on_tap(MatchVerb.RESIGN)
async def resign(app: App, reply: Reply, control: Control) -> None:
    async with on_board(app, reply, control.ref):
        await ask_to_resign(reply, await app[MatchService].get(reply.caller, control.ref.latest))


async def ask_to_resign(reply: Reply, match: Match) -> None:
    match.live_seat(reply.caller.player)
    await reply.send(questions.resign_screen(match), private=True)


@on_tap(MatchVerb.CONFIRM_RESIGN)
async def confirm_resign(app: App, reply: Reply, control: Control) -> None:
    async with app[Boards].lock(control.match_id), closing_the_question(app, reply, control.ref):
        match = await app[MatchService].resign(reply.caller, control.ref.latest)
        reply.saved = True
        if match.kind.private:
            await changing.update(app, reply, match)
            return
        with suppress(Undelivered):
            await reply.update(questions.resigned_screen(match))
        if await app[Boards].redraw(match):
            changing.carry_on(app, match, reply)
        else:
            await changing.post(app, reply, match)


@on_tap(KitVerb.CANCEL)
async def cancel(app: App, reply: Reply, control: Control) -> None:
    await reply.update(questions.NOTHING_CHANGED)
