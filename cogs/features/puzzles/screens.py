"""A puzzle's board, and a result that spoils nothing."""

from contextlib import suppress
from datetime import date

from bot.features.matches.match import Match
from bot.features.puzzles.attempt import MOST_WRONG_TRIES, Attempt, keeps_streak
from bot.features.puzzles.results import StreakService
from bot.features.puzzles.streak import Streak
from bot.features.servers.days import Today
from bot.features.servers.service import GuildService
from bot.games import GAMES
from bot.text import Text, lines, msg, plural, sentences
from cogs.delivery.app import App
from cogs.features.matches.screens.board import board_screen, task_of
from cogs.features.matches.screens.buttons import on
from cogs.features.matches.views import View
from cogs.features.puzzles.verbs import PuzzleVerb
from cogs.kit.controls import Control
from cogs.kit.markup import bold, relative, side
from cogs.kit.screen import Button, Card, Screen, Style
from db.failure import StorageFailed

MOST_SQUARES = 60
_TOO_MANY_TRIES = plural(
    "After more than {count} wrong try, this puzzle does not add to your streak.",
    "After more than {count} wrong tries, this puzzle does not add to your streak.",
    MOST_WRONG_TRIES,
)


def _card(
    match: Match, attempt: Attempt, task: Text, today: Today | None, streak: Streak | None
) -> Card:
    if attempt.day:
        title = msg("Puzzle of {day}: {variant}", day=attempt.day)
    else:
        title = msg("Practice puzzle: {variant}")
    state = result(match, attempt, streak) if match.outcome else under_way(match, attempt, task)
    return Card(title(variant=match.rules.title), lines(state, _next(match, attempt, today)))


def _next(match: Match, attempt: Attempt, today: Today | None) -> Text | None:
    if not (today and attempt.day):
        return None
    if attempt.day < today.day:
        return msg("Solve today's `/{game} puzzle`.", game=match.game)
    return msg("The next puzzle comes {when}.", when=relative(today.ends))


def under_way(match: Match, attempt: Attempt, task: Text) -> Text:
    if match.computer_to_move:
        return msg("That keeps the win. The computer is thinking…")
    aim = msg("That keeps the win; play on.") if match.both_moved else msg("Find the forced win.")
    return lines(
        sentences(msg("You are **{side}**.", side=side(match, match.host)), aim),
        task,
        _tries(match, attempt),
    )


def _tries(match: Match, attempt: Attempt) -> Text | None:
    if attempt.late:
        return msg("This puzzle's day is over, so it does not add to your streak.")
    if attempt.missed:
        return _TOO_MANY_TRIES
    if not keeps_streak(match):
        return None
    if (left := MOST_WRONG_TRIES - len(attempt.slips)) <= 0:
        return msg("You have no wrong tries left: after another, this puzzle adds to no streak.")
    return plural(
        "For your streak, you have {count} wrong try left.",
        "For your streak, you have {count} wrong tries left.",
        left,
    )


def result(match: Match, attempt: Attempt, streak: Streak | None = None) -> Text:
    if not match.won_by_host:
        return msg("Not solved this time. Review shows the way to win.")
    solved = msg("**Solved**, with no wrong try!")
    if attempt.slips:
        solved = plural(
            "**Solved**, with {count} wrong try!",
            "**Solved**, with {count} wrong tries!",
            len(attempt.slips),
        )
    if attempt.day and match.assisted:
        return sentences(solved, msg("A puzzle solved with a hint does not add to your streak."))
    if attempt.missed:
        return sentences(solved, _TOO_MANY_TRIES)
    if keeps_streak(match) and streak:
        run = plural("Your streak is {count} day.", "Your streak is {count} days.", streak.run)
        return sentences(solved, run)
    return solved


def play_button(game: str, day: date | None) -> Button:
    control = (
        Control(PuzzleVerb.DAILY, f"{game} {day}")
        if day
        else Control(PuzzleVerb.PUZZLE, f"{game} daily")
    )
    return Button(msg("Play {game}", game=GAMES[game].title), control, Style.primary)


def shared_result_screen(match: Match, attempt: Attempt, streak: Streak) -> Screen:
    """A green square for each move that kept the win, and a red one for each wrong try."""
    turns = range(match.preset, len(match.moves) + 1, 2)
    squares = "".join("🟥" * attempt.slips.count(n) + "🟩" * (n < len(match.moves)) for n in turns)
    did = {
        (True, True): msg("{player} solved the {game} puzzle of {day}."),
        (False, True): msg("{player} tried the {game} puzzle of {day}."),
        (True, False): msg("{player} solved a {game} puzzle."),
        (False, False): msg("{player} tried a {game} puzzle."),
    }[match.won_by_host, attempt.day is not None]
    player, game = bold(match.player(match.host)), GAMES[match.game].title
    run = plural("Streak: {count} day", "Streak: {count} days", streak.run)
    content = lines(
        sentences(
            did(player=player, game=game, day=attempt.day),
            msg("They had a hint.") if match.assisted else None,
        ),
        squares[-MOST_SQUARES:],
        run if attempt.day == streak.last_day else None,
    )
    return Screen(content, rows=[[play_button(match.game, attempt.day)]])


class PuzzleView(View, kind=Attempt):
    name = msg("Your puzzle, match #{number}")
    resign_question = msg("Give up this puzzle?")

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        assert isinstance(match.kind, Attempt)
        today = streak = None
        if match.kind.day:
            with suppress(StorageFailed):  # The board matters more.
                today = await app[GuildService].today(match.guild_id)
                if keeps_streak(match) and match.outcome:
                    streak = await app[StreakService].streak(match)
        again = [
            on(match, msg("Share"), PuzzleVerb.SHARE_PUZZLE, style=Style.primary),
            on(match, msg("Practise"), PuzzleVerb.PRACTISE),
        ]
        card = _card(match, match.kind, task_of(match, picked), today, streak)
        return board_screen(match, picked, card=card, again=again)
