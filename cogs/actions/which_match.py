"""Commands about one of the caller's matches, which ask "which?" when that is not obvious."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from bot.domain.crowd import legal_vote
from bot.domain.errors import StorageFailed
from bot.domain.match import Match
from bot.games.errors import Refusal
from bot.services.requests import Ref
from cogs.actions import changing, coaching, crowd, playing, which_lesson
from cogs.actions.routes import on_tap
from cogs.actions.sight import require_in_sight
from cogs.app import App
from cogs.delivery.reply import Reply
from cogs.screens.board import spectator_screen
from cogs.screens.controls import Control, Verb
from cogs.screens.questions import chosen_screen, which_match_screen

ReadMove = Callable[[Any], object]
"""Reads a command's options as a move under a match's rules."""


async def command(
    app: App, reply: Reply, game: str, name: str, match_id: int | None, move: ReadMove | None = None
) -> None:
    to_move = name in ("move", "hint")
    unnamed = to_move and match_id is None
    if unnamed and (place := await app.services.lessons.in_sight(reply.caller, game)):
        rivals = await _rivals(app, reply, game, name, move)
        await which_lesson.command(app, reply, place, move, rivals)
        return
    candidates = await crowd.candidates(app, reply, game, name, match_id, to_move)
    possible, refusals = {}, []
    for match in sorted(candidates, key=lambda match: match.changed_at, reverse=True):
        try:
            possible[match] = _try_out(app, reply, name, match, move)
        except Refusal as refusal:
            refusals.append(refusal)
    if not possible:
        raise refusals[0]
    if len(candidates) > 1:
        await reply.send(which_match_screen(name, possible), private=True)
        return
    ((match, text),) = possible.items()
    reply.match_id = match.id
    await _carry_out(app, reply, name, match, Ref.to(match), text)


@on_tap(Verb.CHOOSE)
async def choose(app: App, reply: Reply, control: Control) -> None:
    name, move = control.fields("move|board|resign|hint|undo", r"\S+")
    await reply.update(chosen_screen(control.match_id))
    match = await app.services.matches.get(reply.caller, control.ref.latest)
    await _carry_out(app, reply, name, match, control.ref, move)
    with suppress(StorageFailed):  # At worst the question is asked again.
        await app.services.lessons.put_away(reply.caller.player, match.game)


async def _rivals(
    app: App, reply: Reply, game: str, name: str, move: ReadMove | None
) -> dict[Match, str]:
    """The caller's matches in which the command would work, each with its move."""
    found = {}
    for match in await app.services.matches.unfinished(reply.caller, game):
        with suppress(Refusal):
            found[match] = _try_out(app, reply, name, match, move)
    return found


def _try_out(app: App, reply: Reply, name: str, match: Match, move: ReadMove | None) -> str:
    """Raises the refusal that the command would meet in this match. Returns its move, if any."""
    player, now = reply.caller.player, app.services.now()
    require_in_sight(reply, match)
    if move and match.poll:
        return legal_vote(match, str(move(match.rules)))
    if move:
        match.require_turn(player)
        return match.play(player, str(move(match.rules)), now).moves[-1]
    if name == "hint":
        match.hinted(player)
    elif name == "undo":
        match.undo(player, now)
    return ""


async def _carry_out(app: App, reply: Reply, name: str, match: Match, ref: Ref, move: str) -> None:
    """``ref`` is the match as the caller last saw it."""
    matches = app.services.matches
    if name in crowd.COMMANDS and match.poll:
        await crowd.carry_out(app, reply, name, ref, move)
    elif name == "move":
        await changing.change_and_post(app, reply, ref, partial(matches.play, move=move))
    elif name == "undo":
        await changing.change_and_post(app, reply, ref, matches.undo)
    elif name == "hint":
        await coaching.hint(app, reply, ref.latest)
    elif name == "resign":
        await playing.ask_to_resign(reply, await matches.get(reply.caller, ref.latest))
    else:
        await bring_back(app, reply, ref.latest)


async def bring_back(app: App, reply: Reply, ref: Ref) -> None:
    """A player gets the live board, and anyone else a copy."""
    async with app.boards.lock(ref.id):
        match = await app.services.matches.bring_back(reply.caller, ref)
        if reply.caller.player in match.players:
            await changing.post(app, reply, match)
        else:
            await reply.send(spectator_screen(match), private=True)


@on_tap(Verb.NEXT_LEG, private=False)
async def next_leg(app: App, reply: Reply, control: Control) -> None:
    first = await app.services.matches.get(reply.caller, control.ref.latest)
    await bring_back(app, reply, Ref(first.next_leg_id or first.id))
