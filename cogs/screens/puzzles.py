"""The day's puzzles as a server sees them, and a result that spoils nothing."""

from datetime import date

from bot.domain.analysis import Puzzle
from bot.domain.match import Match
from bot.domain.standings import Streak
from bot.games import GAMES, rules_for
from bot.games.errors import counted
from bot.games.rules import replay
from bot.render.scene import Scene
from cogs.controls import Control, Verb
from cogs.screen import Component, Look, Screen, Style, button
from cogs.words import bold, sentence

_MOST_SQUARES = 60


def _play_button(game: str, day: date | None) -> Component:
    control = Control(Verb.DAILY, f"{game} {day}") if day else Control(Verb.PUZZLE, f"{game} daily")
    return button(f"Play {GAMES[game].title}", control, Style.primary)


def daily_post_screen(day: date, puzzles: dict[str, Puzzle], look: Look) -> Screen:
    screen = Screen(f"**The puzzles of {day}.** Each is played in private.")
    for puzzle in puzzles.values():
        rules = rules_for(puzzle.variant)
        moves = tuple(map(rules.read_move, puzzle.moves))
        position = replay(rules, moves)[-1]
        task = (
            f"**{rules.side(position.turn)}** to move and win. {sentence(rules.prompt(position))}"
        )
        screen.add_scene(look.embed(rules.title, task), look, Scene(rules, position, moves))
    screen.rows.append([_play_button(game, day) for game in puzzles])
    return screen


def shared_result_screen(puzzle: Match, streak: Streak) -> Screen:
    """A green square for each move that kept the win, and a red one for each wrong try."""
    turns = range(puzzle.preset, len(puzzle.moves) + 1, 2)
    squares = "".join("🟥" * puzzle.slips.count(n) + "🟩" * (n < len(puzzle.moves)) for n in turns)
    solved = puzzle.outcome is not None and puzzle.outcome.winner is puzzle.host
    title = GAMES[puzzle.game].title
    which = (
        f"the {title} puzzle of {puzzle.puzzle_day}" if puzzle.puzzle_day else f"a {title} puzzle"
    )
    lines = [
        f"{bold(puzzle.player(puzzle.host))} {'solved' if solved else 'tried'} {which}"
        + (", with a hint." if puzzle.assisted else "."),
        squares[-_MOST_SQUARES:],
    ]
    if puzzle.puzzle_day == streak.last_day:
        lines.append(f"Streak: {counted(streak.run, 'day')}")
    return Screen(
        "\n".join(filter(None, lines)), rows=[[_play_button(puzzle.game, puzzle.puzzle_day)]]
    )
