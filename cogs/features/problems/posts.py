"""Keeps the counts on each problem's post up to date."""

from contextlib import suppress

from cachetools import TTLCache

from bot.features.matches.venue import Venue
from bot.features.people.preferences import BoardStyle
from bot.features.people.service import PreferenceService
from bot.features.problems.problem import Problem
from bot.features.problems.service import COUNTS, NoSuchProblem, ProblemService
from bot.outbox import Row
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.delivery.worker import delivers
from cogs.features.problems.screens import problem_screen

_TOKEN_LASTS = 14 * 60
"""Seconds."""


class PostTokens(TTLCache[int, Reply]):
    """For each post that the bot cannot edit by itself, a recent tap that can."""

    def __init__(self, app: App) -> None:
        super().__init__(1000, _TOKEN_LASTS, lambda: app.services.now().timestamp())


async def tapped(app: App, reply: Reply, problem: Problem) -> None:
    """Before a tap on the post is answered. Acknowledging it as an edit lets its token reach the
    post for a while."""
    if problem.message_id != reply.tapped_id:  # The bot stopped just as it was posted.
        await app[ProblemService].place(problem, reply.tapped_id)
    if not _can_edit(app, problem.venue):
        await reply.acknowledge()
        app[PostTokens][problem.id] = reply


@delivers(COUNTS, gathered=True)
async def show_counts(app: App, row: Row) -> None:
    problems = app[ProblemService]
    with suppress(NoSuchProblem):
        problem = await problems.load(row.id)
        screen = problem_screen(problem, await problems.tally(problem.id))
        chosen = await app[PreferenceService].last_known(problem.author.id)
        screen.also_prose = chosen.boards is BoardStyle.PROSE
        try:
            if problem.message_id and _can_edit(app, problem.venue):
                await app.channels.edit(problem.venue, problem.message_id, screen)
            elif reply := app[PostTokens].get(problem.id):
                await reply.update(screen)
        except Undelivered as failure:
            if not failure.gone:
                raise
            await problems.place(problem, None)


def _can_edit(app: App, venue: Venue) -> bool:
    return app.channels.can_reach(venue) and not app.channels.missing(venue)
