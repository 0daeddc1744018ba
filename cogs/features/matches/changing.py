"""The way of every change to a match: lock it, change it, show it, and see to what follows."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from bot.features.matches.computer import ComputerService
from bot.features.matches.errors import WrongTry
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.match import Match, Status
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.features.matches.service import MatchService
from bot.games.errors import Refusal
from bot.games.players import Human
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.features.matches import threads
from cogs.features.matches.boards import Boards, is_outdated
from cogs.kit.screen import Screen
from db.failure import StorageFailed

Change = Callable[[Caller, Ref], Awaitable[Match]]

WHEN_SHOWN: list[Callable[[App, Match, Reply | None, bool], None]] = []
"""Each is told of a change that has been shown: by which reply, and whether in a new message."""

_NOBODY_WOULD_SEE = Screen(
    msg(
        "Discord shows my answers here to you alone, so nobody could accept; challenge them in a "
        "direct message, or ask a moderator for the Use External Apps permission."
    )
)

QUICK_ANSWER = 0.15
"""Seconds to wait for the computer, so that both moves can go out in one response."""


async def change_on_board(app: App, reply: Reply, ref: Ref, change: Change) -> None:
    """For a tap on the match's own board, which is then redrawn."""
    async with on_board(app, reply, ref):
        match = await change(reply.caller, ref)
        reply.saved = True
        if not await _moved_to_a_thread(app, reply, match):
            await update(app, reply, match)


async def change_and_post(app: App, reply: Reply, ref: Ref, change: Change) -> None:
    """For a request from elsewhere, which is answered with a new board or a copy."""
    async with app[Boards].lock(ref.id):
        match = await change(reply.caller, ref)
        reply.saved = True
        if not await _moved_to_a_thread(app, reply, match):
            await post(app, reply, match)


async def post_new(app: App, reply: Reply, match: Match, pings: Sequence[Human] = ()) -> bool:
    """For a match that the request has just stored. False for a challenge that Discord shows to
    nobody else, which is withdrawn."""
    reply.saved, reply.match_id = True, match.id
    async with app[Boards].lock(match.id):
        shown = await post(app, reply, match, pings)
        if match.status is Status.PENDING and shown in reply.private_ids:
            host = reply.caller.player
            await app[MatchStore].change(
                reply.caller, Ref(match.id), lambda m, now: m.withdraw(host, now)
            )
            await reply.update(_NOBODY_WOULD_SEE, shown)
            return False
    return True


@asynccontextmanager
async def on_board(app: App, reply: Reply, ref: Ref) -> AsyncIterator[None]:
    """Holds the match's lock. A refused tap on an outdated board also brings that board up to
    date, because the change that outdated it may never have been shown. A wrong try
    lets go of the half-made move."""
    async with app[Boards].lock(ref.id):
        try:
            yield
        except Refusal as refusal:
            with suppress(Refusal, StorageFailed, Undelivered):
                match = await app[MatchService].get(reply.caller, ref.latest)
                # Judged by the message's own buttons, which a quick hand's tap may lag behind.
                if is_outdated(reply.interaction.message, match) or isinstance(refusal, WrongTry):
                    await catch_up(app, reply, match)
            raise refusal from None


# The rest expect the match's lock to be held.


async def post(
    app: App, reply: Reply, match: Match, pings: Sequence[Human] = (), bring: bool = False
) -> int:
    """Returns the new board's id. Outside the match's channel it is a private copy, unless it is
    to ``bring`` the match here."""
    match, shown = await _with_quick_answer(app, match), None
    try:
        if bring or match.kind.private or reply.caller.venue.channel_id == match.venue.channel_id:
            shown = await app[Boards].post(reply, match, pings)
        else:
            shown = await app[Boards].post_copy(reply, match)
    finally:
        posted = shown is not None and (match.kind.private or shown not in reply.private_ids)
        carry_on(app, match, reply, shown, posted)
    await app[LastBoards].use(reply.caller, match)
    return shown


async def update(app: App, reply: Reply, match: Match) -> None:
    match, shown = await _with_quick_answer(app, match), None
    try:
        shown = await app[Boards].update(reply, match)
    finally:
        carry_on(app, match, reply, shown)
    await app[LastBoards].use(reply.caller, match)


async def catch_up(app: App, reply: Reply, match: Match) -> None:
    """After a tap on a board that is out of date."""
    if not await app[Boards].retire_if_replaced(reply, match):
        await update(app, reply, match)


def carry_on(
    app: App,
    match: Match,
    reply: Reply | None = None,
    shown: int | None = None,
    posted: bool = False,
) -> None:
    """Sets going what follows a change. ``shown`` is the message in which ``reply`` showed it."""
    for tell in WHEN_SHOWN:
        tell(app, match, reply, posted)
    if match.computer_to_move:
        work = _answer(app, match, reply, shown)
        app.background.start(work, f"The computer's move in match {match.id}")
    if match.next_leg_id and reply and reply.caller.venue == match.venue:  # Or the outbox does it.
        work = _post_second_leg(app, reply, match.next_leg_id)
        app.background.start(work, f"The second leg of match {match.id}")


async def _moved_to_a_thread(app: App, reply: Reply, match: Match) -> bool:
    if moved := await threads.move_in(app, reply, match):
        carry_on(app, moved)
    return moved is not None


async def _with_quick_answer(app: App, match: Match) -> Match:
    if not match.computer_to_move:
        return match
    search = app[ComputerService].think(match)
    await asyncio.wait([search], timeout=QUICK_ANSWER)
    try:
        if search.done():
            return await app[ComputerService].play(match, search.result()) or match
    except Exception as error:  # The player's own move is stored, and must be shown.
        app[Boards].report(match, error)
    return match


async def _answer(app: App, match: Match, reply: Reply | None, shown: int | None) -> None:
    move = await app[ComputerService].think(match)
    async with app[Boards].lock(match.id):
        if played := await app[ComputerService].play(match, move):
            await app[Boards].follow_up(played, reply, shown)
            carry_on(app, played, reply, shown)


async def _post_second_leg(app: App, reply: Reply, match_id: int) -> None:
    async with app[Boards].lock(match_id):
        match = await app[MatchService].get(reply.caller, Ref(match_id))
        if match.unposted:
            await post(app, reply, match)
