"""A rated puzzle's board."""

from bot.features.matches.match import Match
from bot.features.puzzles.rated import RatedAttempt
from bot.text import Text, lines, msg, sentences
from cogs.delivery.app import App
from cogs.features.matches.screens.board import board_screen, task_of
from cogs.features.matches.screens.buttons import rules_button
from cogs.features.matches.views import View
from cogs.features.puzzles.screens import result, under_way
from cogs.features.puzzles.verbs import PuzzleVerb
from cogs.kit.controls import Control
from cogs.kit.markup import dotted, numbered
from cogs.kit.screen import Button, Card, Screen, Style


def _rating(attempt: RatedAttempt) -> Text:
    if attempt.after is None:
        return msg(
            "Your puzzle rating is **{rating}**. A wrong try or a hint loses this puzzle.",
            rating=attempt.before,
        )
    return msg(
        "Your puzzle rating is now **{rating}** ({change}).",
        rating=attempt.after,
        change=f"{attempt.after - attempt.before:+}",
    )


def _state(match: Match, attempt: RatedAttempt, picked: str) -> Text:
    lost = attempt.after is not None and attempt.after < attempt.before
    if match.outcome:
        counted = msg("For your rating, this puzzle was already lost.")
        said = sentences(result(match, attempt), counted if lost and match.won_by_host else None)
        return lines(said, _rating(attempt))
    play_on = msg("This puzzle counts as lost, but you may play on.") if lost else None
    return lines(play_on, _rating(attempt), under_way(match, attempt, task_of(match, picked)))


class RatedView(View, kind=RatedAttempt):
    name = msg("Your rated puzzle, match #{number}")
    resign_question = msg("Give up this puzzle? That counts as a loss.")

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        attempt = match.kind
        assert isinstance(attempt, RatedAttempt)
        title = msg("Rated puzzle: {variant}", variant=match.rules.title)
        # Translators: {rating} is a number such as 1500, which says how hard the puzzle is.
        term = msg("Difficulty {rating}", rating=attempt.difficulty)
        control = Control(PuzzleVerb.PUZZLE, f"{match.game} rated")
        following = Button(msg("Next puzzle"), control, Style.primary)
        card = Card(title, _state(match, attempt, picked))
        screen = board_screen(match, picked, card, again=[following])
        card.footer = dotted(numbered(match), term)  # Its terms as a match would say "Unrated".
        if attempt.after is not None and not (match.outcome or picked):
            screen.rows[-1] = [following, *(b for b in screen.rows[-1] if b != rules_button(match))]
        return screen
