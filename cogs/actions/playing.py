"""Taps on a board."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.domain.errors import Slipped, StorageFailed
from bot.domain.match import Kind, Match
from bot.games.errors import Refusal
from bot.games.notation import read_count
from bot.services.requests import Caller, Ref
from cogs.boards import is_outdated
from cogs.controls import Control, Verb
from cogs.desk import Desk
from cogs.reply import Reply, Undelivered
from cogs.screen import Screen
from cogs.screens.board import board_screen, rules_screen
from cogs.screens.challenge import resign_screen

Change = Callable[[Caller, Ref], Awaitable[Match]]


@asynccontextmanager
async def _on_board(desk: Desk, reply: Reply, control: Control) -> AsyncIterator[None]:
    """Holds the match's lock. A refused tap on an outdated board also brings that board up to
    date, because the change that outdated it may never have been shown. A wrong try in a puzzle
    lets go of the half-made move."""
    async with desk.boards.lock(control.match_id):
        try:
            yield
        except StorageFailed:
            raise
        except Refusal as refusal:
            with suppress(Refusal, Undelivered):
                match = await desk.services.matches.get(reply.caller, control.ref.latest)
                # Judged by the message's own buttons, which a quick hand's tap may lag behind.
                if is_outdated(reply.interaction.message, match) or isinstance(refusal, Slipped):
                    await desk.boards.mend(reply, match)
            raise refusal from None


async def change_board(
    desk: Desk, reply: Reply, control: Control, change: Change, ref: Ref | None = None
) -> None:
    async with _on_board(desk, reply, control):
        match = await change(reply.caller, ref or control.ref)
        reply.saved = True
        await desk.boards.update(reply, match)


async def pick(desk: Desk, reply: Reply, control: Control) -> None:
    """Half a move. The whole message is sent, since Discord may drop a picture that is not."""
    async with _on_board(desk, reply, control):
        match = await desk.services.matches.get(reply.caller, control.ref)
        match.require_turn(reply.caller.player)
        screen = board_screen(match, desk.faces[match.game], reply.look, picked=control.argument)
        await reply.update(screen.to_edit)


async def rules(desk: Desk, reply: Reply, control: Control) -> None:
    match = await desk.services.matches.get(reply.caller, control.ref.latest)
    await reply.send(rules_screen(match, desk.faces[match.game], reply.look), private=True)


async def move(desk: Desk, reply: Reply, control: Control) -> None:
    await change_board(
        desk, reply, control, partial(desk.services.matches.play, move=control.argument)
    )


async def ask(desk: Desk, reply: Reply, control: Control) -> None:
    """For a count that has no button. The argument is the move without it."""
    async with _on_board(desk, reply, control):
        match = await desk.services.matches.get(reply.caller, control.ref)
        match.require_turn(reply.caller.player)
    typed = Control.on(match, Verb.TYPED, control.argument)
    form = discord.ui.Modal(title="Take how many?", custom_id=str(typed))
    count: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="count", max_length=8)
    prompt = match.rules.prompt(match.position).capitalize()
    form.add_item(discord.ui.Label(text="Chips", description=prompt, component=count))
    form.stop()
    if not await reply.ask(form):
        await reply.tell(
            f"I was too busy to open the form; tap again, or use `/{match.game} move`."
        )


async def typed(desk: Desk, reply: Reply, control: Control) -> None:
    data: Any = reply.interaction.data
    fields = [
        field
        for row in data.get("components", ())
        for field in row.get("components") or [row.get("component", {})]
    ]
    match = await desk.services.matches.get(reply.caller, control.ref.latest)
    most = max((move.take for move in match.rules.moves(match.position)), default=1)
    count = "".join(str(field.get("value", "")) for field in fields)
    text = f"{control.argument}{read_count(count, 'count', 1, most)}"
    await change_board(desk, reply, control, partial(desk.services.matches.play, move=text))


async def undo(desk: Desk, reply: Reply, control: Control) -> None:
    await change_board(desk, reply, control, desk.services.matches.undo)


async def answer_undo(desk: Desk, reply: Reply, control: Control) -> None:
    agreed = control.fields("yes|no") == ("yes",)
    await change_board(
        desk, reply, control, partial(desk.services.matches.answer_undo, agreed=agreed)
    )


async def refresh(desk: Desk, reply: Reply, control: Control) -> None:
    async with desk.boards.lock(control.match_id):
        match = await desk.services.matches.get(reply.caller, control.ref.latest)
        await desk.boards.mend(reply, match)


async def resign(desk: Desk, reply: Reply, control: Control) -> None:
    async with _on_board(desk, reply, control):
        await ask_to_resign(
            reply, await desk.services.matches.get(reply.caller, control.ref.latest)
        )


async def ask_to_resign(reply: Reply, match: Match) -> None:
    match.live_seat(reply.caller.player)
    await reply.send(resign_screen(match), private=True)


async def confirm_resign(desk: Desk, reply: Reply, control: Control) -> None:
    async with desk.boards.lock(control.match_id):
        match = await desk.services.matches.resign(reply.caller, control.ref.latest)
        reply.saved = True
        if match.kind is Kind.PUZZLE:
            await desk.boards.update(reply, match)
            return
        with suppress(Undelivered):
            await reply.update(Screen(f"You resigned match #{match.id}.").to_edit)
        if not await desk.boards.redraw(match):
            await desk.boards.post(reply, match)


async def cancel(desk: Desk, reply: Reply, control: Control) -> None:
    await reply.update(Screen("Nothing changed.").to_edit)
