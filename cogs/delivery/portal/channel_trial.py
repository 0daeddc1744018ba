"""Posts, edits and deletes a board in a real channel, to see that Discord does as expected."""

from collections.abc import AsyncIterator, Mapping
from random import Random
from typing import NamedTuple

import discord

from bot.games import GAMES
from bot.games.rules import replay
from bot.render.scene import Scene
from bot.render.theme import DEFAULT_THEME
from cogs.delivery.failures import Undelivered, delivery
from cogs.delivery.payload import Look, Payload, compose
from cogs.kit.controls import Control, KitVerb
from cogs.kit.screen import Button, Card, Figure, Screen

TO_TAP = Control(KitVerb.CANCEL, "check")
_MOVES = ("b2=5", "a1=2")
_ADVICE = {
    10003: "Discord knows no such channel. Turn on Developer Mode, and use Copy Channel ID.",
    50001: "The bot cannot see it. Invite the bot to that server, and allow it View Channel there.",
    50008: "It takes no messages. Choose a text channel or a thread.",
    50013: "Allow the bot Send Messages (or in Threads), Embed Links and Attach Files there.",
    50083: "The thread is archived. Reopen it, or choose its channel.",
    160005: "The thread is locked. Unlock it, or choose its channel.",
}


class Finding(NamedTuple):
    passed: bool | None
    """``None`` while it waits for the operator."""
    subject: str
    text: str


async def try_channel(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    try:
        async with delivery(client):
            message = await client.get_partial_messageable(channel_id).send(**board(0).to_send())
    except Undelivered as failure:
        yield refused("Post", failure)
        return
    posted = _picture(message)
    try:
        yield _judged("Post", "a board with its picture and a button", _lacks(message))
        async for finding in _edit(client, message, posted):
            yield finding
    finally:
        deletion = await delete(client, message)
    yield deletion


async def _edit(
    client: discord.Client, message: discord.Message, picture: str | None
) -> AsyncIterator[Finding]:
    edits = [
        ("Move", "a new picture replaced the old one", board(1).to_edit()),
        (
            "Buttons",
            "the picture survived an edit of the buttons",
            {"view": board(2).view()},
        ),
        ("Text", "a text board replaced the picture", board(2, pictures=False).to_edit()),
        ("Picture", "a picture replaced the text board", board(2).to_edit()),
        (
            "Retire",
            "the board became a note",
            compose(Screen("The check is over."), Look(DEFAULT_THEME)).to_edit(),
        ),
    ]
    for subject, success, fields in edits:
        try:
            async with delivery(client):
                edited = await message.channel.get_partial_message(message.id).edit(**fields)  # type: ignore[union-attr]
        except Undelivered as failure:
            yield refused(subject, failure)
            return
        before, picture = picture, _picture(edited)
        if subject in ("Text", "Retire"):
            fault = "the old picture stayed" if picture or edited.attachments else None
        elif subject == "Move" and picture and picture == before:
            fault = "the old picture stayed"
        else:
            fault = _lacks(edited)
        yield _judged(subject, success, fault)


async def delete(client: discord.Client, message: discord.Message) -> Finding:
    try:
        async with delivery(client):
            await message.delete()
    except Undelivered as failure:
        return Finding(False, "Delete", f"{failure}. Delete the bot's message by hand.")
    return Finding(True, "Delete", "the message is gone")


def board(played: int, pictures: bool = True, to_tap: bool = False) -> Payload:
    rules = GAMES["ntt"].variant({}, Random(0))
    moves = tuple(map(rules.read_move, _MOVES[:played]))
    figure = Figure.of(Scene(rules, replay(rules, moves)[-1], moves))
    card = Card("nttbot check", "A test of this channel. It is deleted in a moment.", figure=figure)
    idle = Button(str(played), Control(KitVerb.CANCEL, str(played)), enabled=False)
    button = Button("Tap here", TO_TAP) if to_tap else idle
    return compose(Screen(cards=[card], rows=[[button]]), Look(DEFAULT_THEME, pictures=pictures))


def _picture(message: discord.Message) -> str | None:
    """What tells the embed's picture from any other, or ``None`` if it shows none."""
    url = message.embeds[0].image.url if message.embeds else None
    if url and url.startswith("attachment://"):  # Not resolved to an address, so it must be listed.
        return next((str(a.id) for a in message.attachments if url.endswith(a.filename)), None)
    return url.partition("?")[0] if url else None


def _lacks(message: discord.Message) -> str | None:
    if not message.embeds:
        return "the board is missing. Allow the bot Embed Links there"
    if not _picture(message):
        return "the picture is missing"
    return None if message.components else "the buttons are missing"


def _judged(subject: str, success: str, fault: str | None) -> Finding:
    return Finding(not fault, subject, f"Discord took it, but {fault}." if fault else success)


def refused(subject: str, failure: Undelivered, own: Mapping[int, str] | None = None) -> Finding:
    """``own`` has the step's own advice, by Discord's error codes."""
    otherwise = "Try again later." if failure.passing else ""
    advice = {**_ADVICE, **(own or {})}.get(failure.code, otherwise)
    return Finding(False, subject, f"{failure}. {advice}".strip())
