"""A run's one message, and its result to share."""

from dataclasses import replace

from cachetools import TTLCache

from bot.features.matches.match import Match
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.puzzles.run import Run
from bot.features.puzzles.run_service import TIME_UP
from bot.games import GAMES
from bot.outbox import Row
from bot.text import Text, lines, msg, plural, sentences
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.worker import delivers
from cogs.features.coach.verbs import CoachVerb
from cogs.features.matches.boards import Boards
from cogs.features.matches.changing import WHEN_SHOWN
from cogs.features.matches.screens.board import board_screen, scene_of, task_of
from cogs.features.matches.screens.buttons import on
from cogs.features.matches.views import View
from cogs.features.puzzles.screens import MOST_SQUARES
from cogs.features.puzzles.verbs import PuzzleVerb
from cogs.kit.controls import Control
from cogs.kit.markup import bold, dotted, relative, side
from cogs.kit.screen import Button, Card, Figure, Screen, Style

_TOKEN_LASTS = 14 * 60
"""Seconds, with a minute to spare."""


def _last_answer(run: Run) -> Text | None:
    if run.missed:
        return msg("You missed the last puzzle, which `{move}` would have won.", move=run.missed)
    return msg("That was right!") if run.results else None


def _under_way(match: Match, run: Run, picked: str) -> Text:
    assert match.deadline is not None
    return lines(
        _last_answer(run),
        sentences(
            msg("You are **{side}**.", side=side(match, match.host)),
            msg("Find one move that forces a win."),
        ),
        task_of(match, picked),
        dotted(
            plural("**{count}** solved", "**{count}** solved", run.solved),
            plural("{count} miss ends the run", "{count} misses end the run", run.misses_left),
        ),
        msg("Time runs out {when}.", when=relative(match.deadline)),
    )


def _is_best(match: Match, run: Run) -> bool:
    return run.solved > run.best and not match.assisted


def _result(match: Match, run: Run) -> Text:
    best: Text | None = None
    if match.assisted:
        best = msg("With a hint, a run does not count as your best.")
    elif _is_best(match, run):
        best = msg("That is your best run!")
    elif run.best:
        best = plural("Your best is {count} puzzle.", "Your best is {count} puzzles.", run.best)
    solved = plural(
        "The run is over, and you solved **{count}** puzzle.",
        "The run is over, and you solved **{count}** puzzles.",
        run.solved,
    )
    return lines(None if run.misses_left else _last_answer(run), sentences(solved, best))


def _start_button(label: Text, game: str) -> Button:
    return Button(label, Control(PuzzleVerb.PUZZLE, f"{game} run"), Style.primary)


def shared_run_screen(match: Match, run: Run) -> Screen:
    did = plural(
        "{player} solved **{count}** puzzle in a run of {game} puzzles.",
        "{player} solved **{count}** puzzles in a run of {game} puzzles.",
        run.solved,
    )
    content = lines(
        sentences(
            did(player=bold(match.player(match.host)), game=GAMES[match.game].title),
            msg("They had a hint.") if match.assisted else None,
            msg("That is their best run!") if _is_best(match, run) else None,
        ),
        "".join("🟩" if solved else "🟥" for solved in run.results)[-MOST_SQUARES:],
    )
    return Screen(content, rows=[[_start_button(msg("Start a run"), match.game)]])


class RunView(View, kind=Run):
    name = msg("Your puzzle run, match #{number}")
    resign_question = msg("End this run? The puzzles that you have solved still count.")

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        run = match.kind
        assert isinstance(run, Run)
        state = _result(match, run) if match.outcome else _under_way(match, run, picked)
        card = Card(msg("Puzzle run: {variant}", variant=match.rules.title), state)
        again = [
            _start_button(msg("New run"), match.game),
            on(match, msg("Share"), PuzzleVerb.SHARE_PUZZLE),
        ]
        screen = board_screen(match, picked, card, again=again)
        if match.outcome:  # Nobody has won or lost its last position.
            card.figure = Figure.of(scene_of(replace(match, outcome=None)))
        screen.rows[-1] = [b for b in screen.rows[-1] if b.control.verb is not CoachVerb.HINT]
        return screen


class OpenRuns:
    """Only an interaction can edit a private message, so each run's latest is kept for when its
    time is up. After a restart, the next tap shows the result instead."""

    def __init__(self, app: App) -> None:
        self.messages = TTLCache[int, tuple[Reply, int]](
            10_000, _TOKEN_LASTS, lambda: app.services.now().timestamp()
        )


def _shown(app: App, match: Match, reply: Reply | None, posted: bool) -> None:
    if reply and isinstance(match.kind, Run):
        if match.outcome:
            app[OpenRuns].messages.pop(match.id, None)
        elif message_id := max(reply.private_ids, default=None) if posted else reply.tapped_id:
            app[OpenRuns].messages[match.id] = reply, message_id


WHEN_SHOWN.append(_shown)


@delivers(TIME_UP)
async def show_result(app: App, row: Row) -> None:
    async with app[Boards].lock(row.id):
        if message := app[OpenRuns].messages.get(row.id):
            reply, message_id = message
            match = await app[MatchService].get(reply.caller, Ref(row.id))
            await reply.update(await app[Boards].screen(match), message_id, private=True)
            app[OpenRuns].messages.pop(row.id, None)
