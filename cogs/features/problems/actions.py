"""Posting a problem, solving it, and its results."""

from bot.features.matches.service import MatchService
from bot.features.matches.setups import Setup, setup_of
from bot.features.problems.problem import Assignment, Problem, Tally
from bot.features.problems.service import NoSuchProblem, ProblemService
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.coach.screens import ANALYSIS_BUTTONS, read_position_text
from cogs.features.matches.changing import post_new
from cogs.features.problems import posts
from cogs.features.problems.screens import own_result_screen, problem_screen, results_screen
from cogs.features.problems.verbs import ProblemVerb
from cogs.kit.controls import COUNT, ROW_ID, SLOT, Control
from cogs.kit.screen import Screen

ANALYSIS_BUTTONS[ProblemVerb.POST_PROBLEM] = msg("Post as a problem")


async def post(app: App, reply: Reply, setup: Setup, note: str = "") -> None:
    problem = await app[ProblemService].create(reply.caller, setup, note)
    shown = await reply.send(problem_screen(problem, Tally()), private=False)
    await app[ProblemService].place(problem, shown)


@on_tap(ProblemVerb.POST_PROBLEM, private=False)
async def post_analysed(app: App, reply: Reply, control: Control) -> None:
    await post(app, reply, setup_of(*read_position_text(control.argument)))


@on_tap(ProblemVerb.SOLVE)
async def solve(app: App, reply: Reply, control: Control) -> None:
    """From the post, or from the end of an earlier attempt."""
    if control.match_id:
        earlier = await app[MatchService].get(reply.caller, control.ref.latest)
        if not isinstance(earlier.kind, Assignment):
            raise NoSuchProblem
        problem = await app[ProblemService].load(earlier.kind.id)
    else:
        problem = await _tapped(app, reply, control)
    attempt = await app[ProblemService].attempt(reply.caller, problem)
    await post_new(app, reply, attempt)


@on_tap(ProblemVerb.SOLVERS)
async def results(app: App, reply: Reply, control: Control) -> None:
    problem = await _tapped(app, reply, control)
    await reply.send(await _results(app, reply, problem, 0), private=True)
    await app[ProblemService].recount(problem)


@on_tap(ProblemVerb.SOLVERS_PAGE)
async def turn_results(app: App, reply: Reply, control: Control) -> None:
    number, stamp, page, _ = control.fields(ROW_ID, ROW_ID, COUNT, SLOT)
    problem = await app[ProblemService].get(reply.caller, int(number), int(stamp))
    await reply.update(await _results(app, reply, problem, int(page)))


async def _tapped(app: App, reply: Reply, control: Control) -> Problem:
    number, stamp = control.fields(ROW_ID, ROW_ID)
    problem = await app[ProblemService].get(reply.caller, int(number), int(stamp))
    await posts.tapped(app, reply, problem)
    return problem


async def _results(app: App, reply: Reply, problem: Problem, page: int) -> Screen:
    tally, viewer = await app[ProblemService].tally(problem.id), reply.caller.player
    if viewer == problem.author:
        return results_screen(problem, tally, page)
    return own_result_screen(problem, tally.effort_of(viewer))
