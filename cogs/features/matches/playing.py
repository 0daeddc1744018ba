"""Taps on a board."""

from contextlib import suppress
from functools import partial
from typing import Any

from bot.features.matches.errors import MatchOver, NothingToEnd
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.match import Match
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.games.rules import AnyRules
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.presses import Pad, on_keypad
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.matches import changing
from cogs.features.matches.boards import Boards
from cogs.features.matches.changing import Change, change_on_board, on_board
from cogs.features.matches.screens import questions
from cogs.features.matches.typed import on_typed
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import KEY_VERBS, Control, KitVerb
from cogs.kit.screen import Screen


@on_keypad(*KEY_VERBS)
class MatchPad(Pad):
    async def position(self) -> tuple[AnyRules, Any]:
        async with on_board(self.app, self.reply, self.control.ref):
            match = await self._on_turn()
        return match.rules, match.position

    async def pick(self, picked: str) -> None:
        """The whole message is sent, since Discord may drop a picture that is not."""
        app, reply = self.app, self.reply
        async with on_board(app, reply, self.control.ref):
            match = await self._on_turn()
            await reply.update(await app[Boards].as_tapped(reply, match, picked))
        await app[LastBoards].use(reply.caller, match)

    async def move(self, move: str) -> None:
        play = partial(self.app[MatchService].play, move=move)
        await change_on_board(self.app, self.reply, self.control.ref, play)

    async def _on_turn(self) -> Match:
        match = await self.app[MatchService].get(self.reply.caller, self.control.ref)
        match.require_turn(self.reply.caller.player)
        return match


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
        await changing.catch_up(app, reply, match)


@on_tap(MatchVerb.RESIGN)
async def resign(app: App, reply: Reply, control: Control) -> None:
    async with on_board(app, reply, control.ref):
        await ask_to_resign(app, reply, control.ref, "")


@on_typed("resign")
async def ask_to_resign(app: App, reply: Reply, ref: Ref, move: str) -> None:
    match = await app[MatchService].get(reply.caller, ref.latest)
    match.live_seat(reply.caller.player)
    await reply.send(questions.resign_screen(match), private=True)


@on_tap(MatchVerb.CONFIRM_RESIGN)
async def confirm_resign(app: App, reply: Reply, control: Control) -> None:
    resigned = Screen(msg("You resigned match #{number}.", number=control.match_id))
    await end_on_yes(app, reply, control.ref.latest, app[MatchService].resign, resigned)


async def end_on_yes(app: App, reply: Reply, ref: Ref, end: Change, done: Screen) -> None:
    """The question gives way to ``done``, or to the news that the match had ended already."""
    async with app[Boards].lock(ref.id):
        try:
            match = await end(reply.caller, ref)
        except (MatchOver, NothingToEnd):
            over = await app[MatchService].get(reply.caller, ref)
            await reply.update(questions.too_late_screen(over))
            return
        reply.saved = True
        if match.kind.private:
            await changing.update(app, reply, match)
            return
        with suppress(Undelivered):
            await reply.update(done)
        if await app[Boards].redraw(match):
            changing.carry_on(app, match, reply)
        else:
            await changing.post(app, reply, match)


@on_tap(KitVerb.CANCEL)
async def cancel(app: App, reply: Reply, control: Control) -> None:
    await reply.update(Screen(msg("Nothing changed.")))
