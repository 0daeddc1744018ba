"""A voter's private keypad. A vote takes no lock on the board, which the outbox redraws."""

from contextlib import suppress
from typing import Any

from bot.features.crowds.rules import Poll
from bot.features.crowds.service import CrowdService
from bot.features.matches.errors import Outdated
from bot.features.matches.last_board_store import LastBoard
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, Ref
from bot.games.rules import AnyRules
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.presses import Pad, on_keypad
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.crowds.screens import AWAY_FROM_THE_BOARD, MOVED_ON, TOO_LATE, keypad_screen
from cogs.features.crowds.verbs import VOTING_KEYS, CrowdVerb
from cogs.features.matches import changing
from cogs.features.matches.boards import Boards, is_outdated
from cogs.features.matches.typed import offers_boards, on_typed
from cogs.features.notices.narrator import Narrator
from cogs.kit.controls import Control, KitVerb
from cogs.kit.screen import Screen


@on_tap(CrowdVerb.VOTE)
async def open_keypad(app: App, reply: Reply, control: Control) -> None:
    """A board that the bot has failed to edit is brought up to date through this tap."""
    ballot = await app[CrowdService].ballot(reply.caller, control.ref)
    on_a_board = control.argument != AWAY_FROM_THE_BOARD
    # While the lock is held the board is being redrawn, and a whole class must not queue for it.
    lock = app[Boards].lock(control.match_id)
    if on_a_board and is_outdated(reply.interaction.message, ballot.match) and not lock.locked():
        async with lock:
            ballot = await app[CrowdService].ballot(reply.caller, control.ref)
            with suppress(Undelivered):
                await changing.catch_up(app, reply, ballot.match)
    await reply.send(keypad_screen(ballot), private=True)
    await _used(app, reply, ballot.match)


@on_keypad(*VOTING_KEYS)
class VotingPad(Pad):
    async def position(self) -> tuple[AnyRules, Any] | None:
        ballot = await self.app[CrowdService].ballot(self.reply.caller, self.control.ref)
        if ballot.match.version == self.control.version:
            return ballot.match.rules, ballot.match.position
        note = TOO_LATE if self.key is KitVerb.TYPED else MOVED_ON
        await self.reply.update(keypad_screen(ballot, note=note))
        return None

    async def pick(self, picked: str) -> None:
        ballot = await self.app[CrowdService].ballot(self.reply.caller, self.control.ref)
        if ballot.match.version == self.control.version:
            await self.reply.update(keypad_screen(ballot, picked))
        else:
            await self.reply.update(keypad_screen(ballot, note=MOVED_ON))
        await _used(self.app, self.reply, ballot.match)

    async def move(self, move: str) -> None:
        await self.reply.update(await cast(self.app, self.reply, self.control.ref, move))


@offers_boards
async def of_channel(app: App, caller: Caller, game: str, last: LastBoard | None) -> list[Match]:
    return await app[CrowdService].live_here(caller, game)


@on_typed("move", Poll)
async def typed_vote(app: App, reply: Reply, ref: Ref, move: str) -> None:
    await reply.send(await cast(app, reply, ref, move), private=True)


async def cast(app: App, reply: Reply, ref: Ref, move: str) -> Screen:
    """Returns the keypad, which says what came of the vote."""
    crowds, caller = app[CrowdService], reply.caller
    try:
        ballot = await crowds.vote(caller, ref, move)
    except Outdated:
        return keypad_screen(await crowds.ballot(caller, ref), note=TOO_LATE)
    reply.saved = True
    await _used(app, reply, ballot.match)
    return keypad_screen(ballot)


async def _used(app: App, reply: Reply, match: Match) -> None:
    app[Narrator].keep(match, reply)
    await app[LastBoards].use(reply.caller, match)
