"""Commands about one of the caller's matches, which ask "which?" when that is not obvious."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.domain.errors import WhichMatch
from bot.domain.match import Match
from bot.games.errors import Refusal
from bot.services.requests import Ref
from cogs.actions import coaching, playing
from cogs.controls import Control
from cogs.desk import Desk
from cogs.reply import Reply
from cogs.screen import Screen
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
    try:
        to_move = name in ("move", "hint")
        match = await desk.services.matches.choose(reply.caller, game, match_id, to_move)
    except WhichMatch as which:
        moves = _moves_by_match(which.candidates, move) if move else {}
        candidates = [match for match in which.candidates if not move or match.id in moves]
        await reply.send(which_match_screen(candidates, name, moves), private=True)
        return
    reply.match_id = match.id
    if move:
        match.require_turn(reply.caller.player)
    await _carry_out(desk, reply, name, Ref.to(match), str(move(match.rules)) if move else "")


def _moves_by_match(candidates: tuple[Match, ...], move: ReadMove) -> dict[int, str]:
    """Leaves out the matches in which it names no move; with none left, says why."""
    moves = {}
    for match in candidates:
        with suppress(Refusal):
            moves[match.id] = str(move(match.rules))
    return moves or {candidates[0].id: str(move(candidates[0].rules))}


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
            match = await matches.get(caller, ref.latest)
        else:
            match = await (
                matches.undo(caller, ref) if name == "undo" else matches.play(caller, ref, move)
            )
            reply.saved = True
        await desk.boards.post(reply, match)
