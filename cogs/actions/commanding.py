"""Commands about one of the caller's matches, which ask "which?" when that is not obvious."""

from collections.abc import Callable
from typing import Any

import discord

from bot.domain.errors import NoSuchMatch
from bot.domain.match import Match
from bot.games.errors import Refusal
from bot.services.requests import Ref
from cogs.actions import coaching, playing
from cogs.controls import Control
from cogs.desk import Desk
from cogs.reply import Reply
from cogs.screen import Screen
from cogs.screens.board import spectator_screen
from cogs.screens.challenge import which_match_screen

ReadMove = Callable[[Any], object]
"""Reads a command's options as a move under a match's rules."""


async def command(
    desk: Desk,
    reply: Reply,
    game: str,
    name: str,
    match_id: int | None,
    move: ReadMove | None = None,
) -> None:
    to_move = name in ("move", "hint")
    candidates = await desk.services.matches.candidates(reply.caller, game, match_id, to_move)
    if match_id is not None and name == "board":
        require_sight(reply, candidates[0])
    possible, refusals = {}, []
    for match in sorted(candidates, key=lambda match: match.changed_at, reverse=True):
        try:
            possible[match] = _try_out(desk, reply, name, match, move)
        except Refusal as refusal:
            refusals.append(refusal)
    if not possible:
        raise refusals[0]
    if len(candidates) > 1:
        moves = {match.id: text for match, text in possible.items() if text}
        await reply.send(which_match_screen(list(possible), name, moves), private=True)
        return
    ((match, text),) = possible.items()
    reply.match_id = match.id
    await _carry_out(desk, reply, name, Ref.to(match), text)


def _try_out(desk: Desk, reply: Reply, name: str, match: Match, move: ReadMove | None) -> str:
    """Raises the refusal that the command would meet in this match. Returns its move, if any."""
    player, now = reply.caller.player, desk.services.now()
    if move:
        match.require_turn(player)
        return match.play(player, str(move(match.rules)), now).moves[-1]
    if name == "hint":
        match.hinted(player)
    elif name == "undo":
        match.undo(player, now)
    return ""


def require_sight(reply: Reply, match: Match) -> None:
    """Someone who names a match that is not theirs must be able to see its channel."""
    if reply.caller.player in match.players or match.channel_id == reply.caller.channel_id:
        return
    guild, member = reply.interaction.guild, reply.interaction.user
    channel = guild and guild.get_channel_or_thread(match.channel_id)
    if not channel or not isinstance(member, discord.Member):
        raise NoSuchMatch
    allowed = channel.permissions_for(member)
    # Who belongs to a private thread is not known without a privileged intent.
    hidden = isinstance(channel, discord.Thread) and channel.is_private()
    if not allowed.view_channel or (hidden and not allowed.manage_threads):
        raise NoSuchMatch


async def choose(desk: Desk, reply: Reply, control: Control) -> None:
    name, move = control.fields("move|board|resign|hint|undo", r"\S+")
    await reply.update(Screen(f"Match #{control.match_id} it is.").to_edit)
    await _carry_out(desk, reply, name, control.ref, move)


async def _carry_out(desk: Desk, reply: Reply, name: str, ref: Ref, move: str) -> None:
    matches, caller = desk.services.matches, reply.caller
    if name == "hint":
        await coaching.hint(desk, reply, ref.latest)
        return
    if name == "resign":
        await playing.ask_to_resign(reply, await matches.get(caller, ref.latest))
        return
    async with desk.boards.lock(ref.id):
        if name == "board":
            match = await matches.bring_back(caller, ref.latest)
            if caller.player not in match.players:
                copy = spectator_screen(match, desk.faces[match.game], reply.look)
                await reply.send(copy, private=True)
                return
        else:
            match = await (
                matches.undo(caller, ref) if name == "undo" else matches.play(caller, ref, move)
            )
            reply.saved = True
        await desk.boards.post(reply, match)
