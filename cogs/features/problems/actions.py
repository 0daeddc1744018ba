"""Posting a problem, solving it, and its results."""

from bot.features.matches.setups import Setup, setup_of
from bot.features.problems.problem import Problem
from bot.features.problems.service import NoSuchProblem
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.coach.position_screens import read_position_text
from cogs.features.matches.changing import post_new
from cogs.features.problems.screens import own_result_screen, results_screen
from cogs.kit.controls import COUNT, ROW_ID, SLOT, Control, Verb
from cogs.kit.screen import Screen


async def post(app: App, reply: Reply, setup: Setup, note: str = "") -> None:
    problem = await app.services.problems.create(reply.caller, setup, note)
    await app.problem_posts.post(reply, problem)


@on_tap(Verb.POST_PROBLEM, private=False)
async def post_analysed(app: App, reply: Reply, control: Control) -> None:
    await post(app, reply, setup_of(*read_position_text(control.argument)))


@on_tap(Verb.SOLVE)
async def solve(app: App, reply: Reply, control: Control) -> None:
    """From the post, or from the end of an earlier attempt."""
    if control.match_id:
        earlier = await app.services.matches.get(reply.caller, control.ref.latest)
        if not earlier.problem:
            raise NoSuchProblem
        problem = await app.services.problems.load(earlier.problem.id)
    else:
        problem = await _tapped(app, reply, control)
    attempt = await app.services.problems.attempt(reply.caller, problem)
    await post_new(app, reply, attempt)
    app.problem_posts.recount(problem.id, problem.venue.channel_id)


@on_tap(Verb.SOLVERS)
async def results(app: App, reply: Reply, control: Control) -> None:
    problem = await _tapped(app, reply, control)
    await reply.send(await _results(app, reply, problem, 0), private=True)
    app.problem_posts.recount(problem.id, problem.venue.channel_id)


@on_tap(Verb.SOLVERS_PAGE)
async def turn_results(app: App, reply: Reply, control: Control) -> None:
    number, stamp, page, _ = control.fields(ROW_ID, ROW_ID, COUNT, SLOT)
    problem = await app.services.problems.get(reply.caller, int(number), int(stamp))
    await reply.update(await _results(app, reply, problem, int(page)))


async def _tapped(app: App, reply: Reply, control: Control) -> Problem:
    number, stamp = control.fields(ROW_ID, ROW_ID)
    problem = await app.services.problems.get(reply.caller, int(number), int(stamp))
    await app.problem_posts.tapped(reply, problem)
    return problem


async def _results(app: App, reply: Reply, problem: Problem, page: int) -> Screen:
    tally, viewer = await app.services.problems.tally(problem.id), reply.caller.player
    if viewer == problem.author:
        return results_screen(problem, tally, page)
    return own_result_screen(problem, tally.effort_of(viewer))
