"""Hints, reviews and analysis. Their pictures are drawn off the event loop."""

from asyncio import to_thread
from typing import Any

import discord

from bot.domain.errors import HintCostsStreak, NotFinished
from bot.domain.match import Kind, Status
from bot.games import GAMES
from bot.games.rules import Options
from bot.services.requests import Ref
from cogs.controls import COUNT, SLOT, Control
from cogs.desk import Desk
from cogs.reply import Reply
from cogs.screen import Screen
from cogs.screens.challenge import hint_question_screen
from cogs.screens.coaching import analysis_screen, hint_screen, replay_screen, review_screen


async def hint(desk: Desk, reply: Reply, ref: Ref) -> None:
    try:
        match, found = await desk.services.coach.hint(reply.caller, ref)
    except HintCostsStreak as warning:
        await reply.send(hint_question_screen(warning.puzzle), private=True)
    else:
        await reply.send(await to_thread(hint_screen, match, found, reply.look), private=True)


async def confirm_hint(desk: Desk, reply: Reply, control: Control) -> None:
    match, found = await desk.services.coach.hint(reply.caller, control.ref.latest, sure=True)
    await reply.update((await to_thread(hint_screen, match, found, reply.look)).to_edit)


async def tap_hint(desk: Desk, reply: Reply, control: Control) -> None:
    await hint(desk, reply, control.ref.latest)


async def analyse(desk: Desk, reply: Reply, game: str, options: Options) -> None:
    rules, position = GAMES[game].read_position(options)
    solution, values = await desk.services.coach.analyse(reply.caller, rules, position)
    screen = await to_thread(analysis_screen, rules, position, solution, values, reply.look)
    await reply.send(screen, private=True)


async def _review_page(desk: Desk, reply: Reply, ref: Ref, page: int) -> Screen:
    reply.match_id = ref.id
    found = await desk.services.coach.review(reply.caller, ref)
    return await to_thread(review_screen, found, page, reply.caller.player, reply.look)


async def review(desk: Desk, reply: Reply, ref: Ref) -> None:
    await reply.send(await _review_page(desk, reply, ref, 0), private=True)


async def tap_review(desk: Desk, reply: Reply, control: Control) -> None:
    await review(desk, reply, control.ref.latest)


async def turn_review_page(desk: Desk, reply: Reply, control: Control) -> None:
    page, _ = control.fields(COUNT, SLOT)
    await reply.update((await _review_page(desk, reply, control.ref.latest, int(page))).to_edit)


async def review_chosen(desk: Desk, reply: Reply, control: Control) -> None:
    """From the menu under a history."""
    message, data = reply.interaction.message, dict[str, Any](reply.interaction.data or {})
    assert message is not None
    # Discord sends nothing for the entry that a menu already shows, so it is reset whatever comes.
    menu = discord.ui.View.from_message(message, timeout=None)
    menu.stop()
    await reply.update(lambda: {"view": menu})
    (match_id,) = Control(control.verb, "".join(data.get("values", ()))).fields("[0-9]{1,15}")
    await review(desk, reply, Ref(int(match_id)))


async def share_replay(desk: Desk, reply: Reply, control: Control) -> None:
    match = await desk.services.matches.get(reply.caller, control.ref.latest)
    if match.status is not Status.FINISHED or match.kind is Kind.PUZZLE:
        raise NotFinished
    with desk.services.matches.sharing(reply.caller, match):
        await reply.send(await to_thread(replay_screen, match, reply.look), private=False)
