"""Keeps the counts on each problem's post up to date, in few edits."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from cachetools import TTLCache

from bot.features.matches.venue import Venue
from bot.features.people.preferences import BoardStyle
from bot.features.people.service import PreferenceService
from bot.features.problems.problem import Problem
from bot.features.problems.service import NoSuchProblem, ProblemService
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.features.problems.screens import problem_screen

_TOKEN_LASTS = timedelta(minutes=14)


class ProblemPosts:
    def __init__(self, app: App) -> None:
        self._problems = app[ProblemService]
        self._preferences = app[PreferenceService]
        self._channels = app.channels
        self._gatherer = app.gatherer
        self._tokens = TTLCache[int, Reply](
            1000, _TOKEN_LASTS.total_seconds(), lambda: app.services.now().timestamp()
        )

    async def post(self, reply: Reply, problem: Problem) -> None:
        screen = problem_screen(problem, await self._problems.tally(problem.id))
        await self._problems.place(problem, await reply.send(screen, private=False))

    async def tapped(self, reply: Reply, problem: Problem) -> None:
        """Before a tap on the post is answered. Where the bot cannot edit by itself, the tap is
        acknowledged as an edit, which lets its token reach the post for a while."""
        if problem.message_id != reply.tapped_id:  # The bot stopped just as it was posted.
            await self._problems.place(problem, reply.tapped_id)
        if not self._can_edit(problem.venue):
            await reply.acknowledge()
            self._tokens[problem.id] = reply

    def recount(self, problem_id: int, channel_id: int) -> None:
        self._gatherer.ask(channel_id, f"Problem {problem_id}", partial(self._edit, problem_id))

    async def _edit(self, problem_id: int) -> None:
        with suppress(NoSuchProblem):
            problem = await self._problems.load(problem_id)
            screen = problem_screen(problem, await self._problems.tally(problem_id))
            chosen = await self._preferences.last_known(problem.author.id)
            screen.also_prose = chosen.boards is BoardStyle.PROSE
            try:
                if problem.message_id and self._can_edit(problem.venue):
                    await self._channels.edit(problem.venue, problem.message_id, screen)
                elif reply := self._tokens.get(problem_id):
                    await reply.update(screen)
            except Undelivered as failure:
                if not failure.gone:
                    raise
                await self._problems.place(problem, None)

    def _can_edit(self, venue: Venue) -> bool:
        return self._channels.can_reach(venue) and not self._channels.missing(venue)
