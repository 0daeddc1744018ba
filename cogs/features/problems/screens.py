"""A posted problem, an attempt at it, and who has solved it."""

from bot.features.matches.match import Match
from bot.features.problems.problem import Assignment, Effort, Problem, Tally
from bot.games.analysis import Value
from bot.render.scene import Scene
from bot.text import Text, lines, msg, plural, sentences
from cogs.delivery.app import App
from cogs.features.matches.screens.board import board_screen, task_of, thinking
from cogs.features.matches.screens.buttons import on
from cogs.features.matches.views import View
from cogs.features.problems.verbs import ProblemVerb
from cogs.kit.controls import Control
from cogs.kit.markup import bold, dotted, escaped, marked_up, name, side
from cogs.kit.pager import pager
from cogs.kit.screen import Button, Card, Field, Figure, Screen, Style

_A_PAGE = 25
_AIMS = {
    Value.WIN: msg("**{side}** to move and win."),
    Value.DRAW: msg("**{side}** to move and hold the draw."),
}
_TASKS = {
    Value.WIN: msg("Find the forced win."),
    Value.DRAW: msg("Hold the draw to the end."),
}


def problem_screen(problem: Problem, tally: Tally) -> Screen:
    setup = problem.setup
    rules, position = setup.rules, setup.position
    aim = _AIMS[problem.goal](side=rules.side(position.turn, setup.first_mark))
    note = " ".join(problem.note.split())
    card = Card(
        _title(problem.id, rules.title),
        lines(
            marked_up("> ", escaped(note), "\n") if note else None,
            sentences(aim, rules.prompt(position)),
            msg("Set by {author}, who sees how you do.", author=bold(problem.author)),
        ),
        _counts(tally),
        figure=Figure.of(Scene(rules, position, setup.played, setup.first_mark)),
    )
    row = [
        Button(msg("Solve"), Control(ProblemVerb.SOLVE, _named(problem)), Style.primary),
        Button(msg("Results"), Control(ProblemVerb.SOLVERS, _named(problem))),
    ]
    return Screen(cards=[card], rows=[row], language=problem.language)


def _attempt_card(match: Match, assignment: Assignment, task: Text) -> Card:
    state: Text
    if assignment.met_by(match.outcome, match.host):
        state = msg("**Solved**, with help.") if match.assisted else msg("**Solved!**")
    elif match.outcome:
        state = msg("Not solved this time. Try again, or see the Review, which counts as help.")
    elif match.computer_to_move:
        state = thinking(match)
    else:
        you = msg("You are **{side}**.", side=side(match, match.host))
        state = lines(sentences(you, _TASKS[assignment.goal]), task)
    return Card(_title(assignment.id, match.rules.title), state)


def results_screen(problem: Problem, tally: Tally, page: int) -> Screen:
    """For its author."""
    last = max(len(tally.efforts) - 1, 0) // _A_PAGE
    page = min(page, last)
    listed = [_effort(each) for each in tally.efforts[page * _A_PAGE :][:_A_PAGE]]
    card = Card(
        _title(problem.id, problem.setup.rules.title),
        lines(*listed) or msg("Nobody has tried it yet."),
        _counts(tally),
        msg("Help is a hint, an undo, an analysis or a review before it was solved."),
    )

    def go(to: int, slot: str) -> Control:
        return Control(ProblemVerb.SOLVERS_PAGE, f"{_named(problem)} {to} {slot}")

    refresh = Button(msg("Refresh"), go(page, "same"))
    return Screen(cards=[card], rows=[[*pager(page, last + 1, go), refresh]])


def own_result_screen(problem: Problem, effort: Effort) -> Screen:
    rest = msg("Only {author} sees everyone's results.", author=bold(problem.author))
    return Screen(lines(_effort(effort) if effort.tries else None, rest))


def _effort(effort: Effort) -> Text:
    tries = plural("{count} try", "{count} tries", effort.tries)
    helped = msg("with help") if effort.helped else None
    state = msg("solved") if effort.solved else msg("not solved")
    mark = "✅ " if effort.solved else "⬜ "
    return marked_up(mark, dotted(name(effort.player), state, tries, helped))


def _counts(tally: Tally) -> list[Field]:
    return [
        Field(msg("Attempts"), str(tally.attempts), True),
        # Translators: heads the number of people who have solved a problem.
        Field(msg("Solvers"), str(tally.solvers), True),
    ]


def _title(number: int, variant: Text) -> Text:
    return msg("Problem #{number}: {variant}", number=number, variant=variant)


def _named(problem: Problem) -> str:
    return f"{problem.id} {problem.stamp}"


class ProblemView(View, kind=Assignment):
    name = msg("Your problem, match #{number}")

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        assert isinstance(match.kind, Assignment)
        card = _attempt_card(match, match.kind, task_of(match, picked))
        again = [on(match, msg("Try again"), ProblemVerb.SOLVE, style=Style.primary)]
        return board_screen(match, picked, card=card, again=again)
