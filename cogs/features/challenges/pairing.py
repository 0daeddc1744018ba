"""An open challenge, which takes one that waits if it can, and is posted otherwise."""

import asyncio
from contextlib import AsyncExitStack
from weakref import WeakValueDictionary

from bot.features.challenges.pairing import PairingService
from bot.features.challenges.service import ChallengeService, Started
from bot.features.challenges.terms import Terms
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, Ref
from bot.games.errors import Refusal
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.features.matches.audience import can_read
from cogs.features.matches.changing import change_and_post


class Pairing:
    """Those who look for an opponent in one game of one server do so in turn, so that of three at
    once two play and one waits. A server belongs to one process."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._turns: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

    async def take_or_offer(self, reply: Reply, terms: Terms, or_plain: bool) -> Started | None:
        """Returns the new challenge, still to be posted; or ``None`` once a match is shown."""
        app, caller = self._app, reply.caller
        wish = await app[ChallengeService].draft(caller, None, terms)
        async with AsyncExitStack() as turn:

            async def take(caller: Caller, ref: Ref) -> Match:
                match = await app[PairingService].take(caller, ref, wish)
                await turn.aclose()  # The next in line need not wait for Discord.
                return match

            queue = self._turns.setdefault((caller.guild_id, wish.game), asyncio.Lock())
            await turn.enter_async_context(queue)
            for offer in await app[PairingService].waiting(caller, wish, or_plain):
                if await self._both_see(reply, offer):
                    try:
                        await change_and_post(app, reply, Ref(offer.id), take)
                    except Refusal:  # Such as a block, a limit, or a quicker tap on Accept.
                        if reply.saved:
                            raise
                    else:
                        return None
            return await app[ChallengeService].offer(caller, wish)

    async def _both_see(self, reply: Reply, offer: Match) -> bool:
        """The match is played where the earlier challenge stands."""
        app, venue = self._app, offer.venue
        if not app.channels.can_reach(venue):  # Then only an answer can show the board.
            return venue == reply.caller.venue
        seen = await reply.can_view(venue.channel_id)
        return seen and await can_read(app.client, offer.people[0].id, venue)
