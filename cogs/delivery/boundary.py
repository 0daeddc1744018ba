"""Every command and tap passes through here, and none leaves unanswered."""

import asyncio
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.matches.clocks.service import ClockService
from bot.features.matches.errors import TooFast
from bot.features.matches.presence import Touches
from bot.features.people.preferences import Turns
from bot.features.people.service import PreferenceService
from bot.features.servers.service import GuildService
from bot.games.errors import Refusal
from bot.services import Services
from bot.text import Text
from cogs.delivery import refusals
from cogs.delivery.background import Background, report
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Interaction, Reply
from db.failure import StorageFailed

Handler = Callable[[Reply], Awaitable[None]]

ACKNOWLEDGE_AFTER = 1.2
"""Seconds. Discord allows 3, and discord.py waits 1 before it retries a 5xx."""
SHOW_WORKING_AFTER = 1.5
"""Seconds from a request's first heavy job."""
BURST = 80
"""With more interactions than this unacknowledged, acknowledging comes before answering. That
takes a second request for each, so a lower number would turn a short stall into a long one."""
BURST_BEHIND_A_QUEUE = 32
"""In its place while acknowledged ones wait for their answers."""
PASSED_FOR = 5.0
"""Seconds. Once one of those has waited so long, every newcomer queues behind it."""
_ACKNOWLEDGED_AT_ONCE = 100
"""More would each open a connection, and then all be late together."""

_LONGEST_WAY = timedelta(seconds=3)


class Boundary:
    def __init__(self, services: Services, background: Background) -> None:
        self._services = services
        self._background = background
        self._unacknowledged: set[int] = set()
        self._serving: set[asyncio.Task[object]] = set()
        self._backlog = asyncio.Lock()
        self._queued: dict[int, float] = {}
        """Since when each has waited in the backlog, the oldest first."""
        self._acknowledging = asyncio.Semaphore(_ACKNOWLEDGED_AT_ONCE)
        self._closing = False
        self._minute = 0.0
        self._commands: Counter[int] = Counter()
        services.metrics.watch_queue("interactions", lambda: len(self._serving))

    @property
    def backlogged(self) -> bool:
        """Whether interactions are queueing, among which may be a move that came in time."""
        return bool(self._queued) or self._crowded

    @property
    def _crowded(self) -> bool:
        if not self._queued:
            return len(self._unacknowledged) > BURST
        waited = asyncio.get_running_loop().time() - next(iter(self._queued.values()))
        return waited >= PASSED_FOR or len(self._unacknowledged) > BURST_BEHIND_A_QUEUE

    async def serve(
        self, interaction: Interaction, handler: Handler, private: bool | None, counted: bool
    ) -> None:
        """``private`` is as for ``Reply``; ``counted`` is towards the commands of a minute."""
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task is not None
        received, asked_at = loop.time(), _made_at(interaction, self._services.now())

        def acknowledged() -> None:
            watchdog.cancel()
            self._unacknowledged.discard(interaction.id)
            self._services.metrics.acknowledged.observe(loop.time() - received)

        reply = Reply(interaction, private, acknowledged, self._services.executor)
        reply.caller = replace(reply.caller, asked_at=asked_at)
        # For a refusal that comes before the database is asked.
        reply.preferences = self._services[PreferenceService].remembered(interaction.user.id)
        watchdog = loop.call_later(
            ACKNOWLEDGE_AFTER,
            lambda: self._background.start(self._acknowledge(reply), _subject(reply)),
        )
        self._unacknowledged.add(interaction.id)
        self._serving.add(task)
        try:
            await self._admit(reply, counted)
            with self._sharing_work(reply):
                await handler(reply)
            if reply.waiting:
                await reply.acknowledge()
        except Exception as error:
            await self.apologise(reply, error)
        except asyncio.CancelledError:
            if self._closing:
                with suppress(Undelivered):
                    await reply.tell(refusals.cut_short(reply.match_id))
            raise
        finally:
            watchdog.cancel()
            self._unacknowledged.discard(interaction.id)
            self._serving.discard(task)
            if reply.match_id:
                self._services[Touches].note(reply.match_id, reply.caller.player, asked_at)

    async def apologise(self, reply: Reply, error: Exception) -> None:
        """Says in private why a request failed, and whether it counted."""
        if isinstance(error, StorageFailed):  # It may have been a move, with its clock running.
            self._services[ClockService].interrupted()
        if not isinstance(error, Refusal):
            report(error, _subject(reply), self._services.metrics)
        if reply.saved:
            text: Text = refusals.saved_but_not_shown(reply.match_id)
        elif isinstance(error, Refusal):
            text = refusals.explain(error, reply.caller.player)
        elif isinstance(error, StorageFailed):
            text = refusals.storage_failed(error, reply.match_id)
        else:
            text = refusals.UNDELIVERED if isinstance(error, Undelivered) else refusals.BUG
        with suppress(Undelivered):
            await reply.tell(text)

    async def close(self, patience: float = 3.0) -> None:
        """Lets the interactions in hand finish, and turns new ones away."""
        self._closing = True
        unfinished = self._serving - {asyncio.current_task()}
        for _ in range(2):  # The second round is for those that were cut short to say so.
            if unfinished:
                _, unfinished = await asyncio.wait(unfinished, timeout=patience)
            for task in unfinished:
                task.cancel()

    async def _admit(self, reply: Reply, counted: bool) -> None:
        if self._closing:
            raise refusals.Restarting
        if counted:
            self._count_command(reply.caller.player.id)
        if self._crowded:
            await self._acknowledge(reply)
            await self._wait_for_a_lull(reply.interaction.id)
        await self._learn_choices(reply)

    async def _learn_choices(self, reply: Reply) -> None:
        """The server's and the caller's, and the locales that Discord has sent for both."""
        guilds, preferences = self._services[GuildService], self._services[PreferenceService]
        interaction, caller = reply.interaction, reply.caller
        of_server = interaction.guild_locale if caller.venue.in_server else None
        reply.settings = await guilds.settings_in(
            caller.guild_id, of_server.value if of_server else None
        )
        reply.preferences = chosen = await preferences.of(caller.player.id)
        if chosen.turns is Turns.DM and chosen.locale != interaction.locale.value:
            with suppress(StorageFailed):  # The next interaction tries again.
                await preferences.note_locale(caller.player.id, interaction.locale.value)
        reply.caller = replace(caller, language=reply.own_language)

    @contextmanager
    def _sharing_work(self, reply: Reply) -> Iterator[None]:
        """Counts heavy work as the caller's, and lets them see that it goes on."""
        with ExitStack() as at_end:

            def show() -> None:
                answered = asyncio.Event()
                at_end.callback(answered.set)
                self._background.start(reply.show_working(answered), _subject(reply))

            def began() -> None:
                timer = asyncio.get_running_loop().call_later(SHOW_WORKING_AFTER, show)
                at_end.callback(timer.cancel)

            with self._services.executor.serving(reply.caller.asker, lambda: reply.saved, began):
                yield

    async def _acknowledge(self, reply: Reply) -> None:
        async with self._acknowledging:
            await reply.acknowledge()
        # Also if it had expired, or a pile of expired taps would slow the queue to a crawl.
        self._unacknowledged.discard(reply.interaction.id)

    async def _wait_for_a_lull(self, interaction_id: int) -> None:
        """Lets acknowledged interactions on one at a time, slowly while others still wait."""
        self._queued[interaction_id] = asyncio.get_running_loop().time()
        try:
            async with self._backlog:
                many = len(self._unacknowledged) > BURST_BEHIND_A_QUEUE
                await asyncio.sleep(0.1 if many else 0)
        finally:
            self._queued.pop(interaction_id, None)

    def _count_command(self, user_id: int) -> None:
        minute, second = divmod(self._services.now().timestamp(), 60)
        if minute != self._minute:
            self._minute = minute
            self._commands.clear()
        self._commands[user_id] += 1
        limit = self._services.limits.commands_per_minute
        if self._commands[user_id] > limit:
            raise TooFast(limit, math.ceil(60 - second))


def _made_at(interaction: Interaction, now: datetime) -> datetime:
    """When Discord took it, which its id tells, unless this machine's clock disagrees."""
    made = interaction.created_at
    return made if now - _LONGEST_WAY < made < now else now


def _subject(reply: Reply) -> str:
    command = reply.interaction.command
    action = f"/{command.qualified_name}" if command else "A tap"
    return f"{action} in match {reply.match_id}" if reply.match_id else action
