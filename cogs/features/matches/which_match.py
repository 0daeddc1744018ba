"""Typed commands about a board. They go to the one that the caller last used, or ask "which?"."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from bot.features.matches.errors import NoLiveMatch
from bot.features.matches.last_boards import LastBoards, is_match
from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.games.errors import Refusal
from bot.text import Text, msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.matches import changing
from cogs.features.matches.audience import require_visible
from cogs.features.matches.screens import questions
from cogs.features.matches.screens.questions import RefusedOnBoard
from cogs.features.matches.show_board import bring_back
from cogs.features.matches.typed import OtherBoard, action_for, mover_for, offered, on_typed
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import Control
from cogs.kit.screen import Button, Screen

ReadMove = Callable[[Any], object]
"""Reads a command's options as a move under a board's rules."""

_TO_THE_LAST_BOARD = ("move", "hint", "undo")
_ON_OTHER_BOARDS = ("move", "hint")


class _Board(NamedTuple):
    """One that the command may mean."""

    name: Text
    used_last: bool
    began: datetime | None
    try_out: Callable[[], str]
    """Raises the refusal that the command would meet there. Returns its move, if any."""
    button: Callable[[str], Button]
    carry_out: Callable[[str], Awaitable[None]]


async def command(
    app: App, reply: Reply, game: str, name: str, match_id: int | None, move: ReadMove | None = None
) -> None:
    last = await app[LastBoards].of(reply.caller, game)
    matches = await app[MatchService].candidates(reply.caller, game, match_id, last)
    others: list[OtherBoard] = []
    if match_id is not None:
        await require_visible(reply, matches[0])
    else:
        open_to_all, others = await offered(app, reply.caller, game, last)
        if name in ("move", "board") or (name == "resign" and not matches):
            matches += open_to_all
    if name != "board":
        matches = [match for match in matches if match.status is Status.LIVE] or matches
    boards = [_match(app, reply, name, match, move, is_match(last, match)) for match in matches]
    if name in _ON_OTHER_BOARDS:
        boards += (_other(reply, board, move) for board in others)
    if not boards:
        raise NoLiveMatch(game)
    boards.sort(key=lambda board: not board.used_last)

    first, moves, refusals = boards[0], {}, {}
    for board in boards:
        try:
            moves[board] = board.try_out()
        except Refusal as refusal:
            refusals[board] = RefusedOnBoard(board.name, refusal, reply.caller.player)
    if not moves:
        raise refusals[first]
    # The caller may be looking at a board that has appeared since, and have not touched it yet.
    newer = last and any(b.began and b.began > last.since for b in moves if b is not first)
    meant = len(boards) == 1 or (first.used_last and name in _TO_THE_LAST_BOARD and not newer)
    if meant and first in moves:
        with _naming(reply, first.name):
            await first.carry_out(moves[first])
    else:
        buttons = [board.button(text) for board, text in moves.items()]
        refused = refusals.get(first) if first.used_last else None
        await reply.send(questions.which_board_screen(buttons, refused), private=True)


@on_tap(MatchVerb.CHOOSE)
async def choose(app: App, reply: Reply, control: Control) -> None:
    name, move = control.fields("move|board|resign|hint|undo", r"\S+")
    await reply.update(Screen(msg("Match #{number} it is.", number=control.match_id)))
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    await app[LastBoards].use(reply.caller, match, anew=True)
    with _naming(reply, questions.board_name(match, reply.caller.player)):
        await _carry_out(app, reply, name, match, control.ref, move)


@contextmanager
def _naming(reply: Reply, board: Text) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise RefusedOnBoard(board, refusal, reply.caller.player) from refusal


def _match(
    app: App, reply: Reply, name: str, match: Match, move: ReadMove | None, used_last: bool
) -> _Board:
    player, now = reply.caller.player, app.services.now()

    def try_out() -> str:
        if move:
            match.require_turn(mover := mover_for(player, match))
            return match.play(mover, str(move(match.rules)), now).moves[-1]
        if name == "hint":
            match.hinted(player)
        elif name == "undo":
            match.undo(player, now)
        return ""

    return _Board(
        questions.board_name(match, player),
        used_last,
        match.created_at,
        try_out,
        partial(questions.match_choice, name, match),
        partial(_carry_out, app, reply, name, match, Ref.to(match)),
    )


def _other(reply: Reply, board: OtherBoard, move: ReadMove | None) -> _Board:
    def try_out() -> str:
        if not move:
            return ""
        text = str(move(board.rules))
        board.rules.play(board.position, board.rules.read_move(text))
        return text

    name = board.button("").label
    return _Board(name, True, None, try_out, board.button, partial(board.carry_out, reply))


async def _carry_out(app: App, reply: Reply, name: str, match: Match, ref: Ref, move: str) -> None:
    reply.match_id = match.id
    await action_for(name, match)(app, reply, ref, move)


@on_typed("board")
async def _board(app: App, reply: Reply, ref: Ref, move: str) -> None:
    await bring_back(app, reply, ref.id)


@on_typed("move")
async def _move(app: App, reply: Reply, ref: Ref, move: str) -> None:
    await changing.change_and_post(app, reply, ref, partial(app[MatchService].play, move=move))


@on_typed("undo")
async def _undo(app: App, reply: Reply, ref: Ref, move: str) -> None:
    await changing.change_and_post(app, reply, ref, app[MatchService].undo)
