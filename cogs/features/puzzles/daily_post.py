"""The day's puzzles as a server sees them, with earlier answers and the week's digest."""

from collections.abc import Awaitable, Callable, Sequence

from bot import render
from bot.features.puzzles.daily_posts import Answer, DailyPost, Digest
from bot.games import GAMES, rules_for
from bot.games.analysis import Puzzle
from bot.games.rules import replay
from bot.render.overviews import text_strip
from bot.render.scene import Scene
from bot.text import Joined, Text, lines, msg, one_of, plural, sentences
from cogs.delivery.app import App
from cogs.features.puzzles.screens import play_button
from cogs.kit.markup import dotted, marked_up, name
from cogs.kit.screen import Card, Field, Figure, Screen

DIGEST_LINES: list[Callable[[App, int], Awaitable[Text | None]]] = []
"""What the features above this one add to a server's weekly digest."""


def daily_post_screen(
    post: DailyPost, more_digest: Sequence[Text | None], role_id: int | None
) -> Screen:
    scenes = [_scene(puzzle) for puzzle in post.puzzles.values()]
    figure = Figure(
        lambda theme, say: render.strip(scenes, theme, say),
        lambda say: text_strip(scenes, say),
        slow=False,
    )
    answers = lines(*(_answer(game, answer) for game, answer in post.answers.items()))
    # Translators: {day} is a date.
    results = Card(msg("The answers of {day}", day=post.answered), answers)
    if post.digest and (digest := lines(_digest(post.digest), *more_digest)):
        results.fields.append(Field(msg("This week"), digest))
    content = sentences(
        f"<@&{role_id}>" if role_id else None, msg("**The puzzles of {day}**", day=post.day)
    )
    buttons = [play_button(game, post.day) for game in post.puzzles]
    return Screen(content, [Card("", figure=figure), results], [buttons], pinged_role=role_id)


def _scene(puzzle: Puzzle) -> Scene:
    rules = rules_for(puzzle.variant)
    moves = tuple(map(rules.read_move, puzzle.moves))
    return Scene(rules, replay(rules, moves)[-1], moves)


def _answer(game: str, answer: Answer) -> Text:
    """It is a spoiler, since an old post still opens its puzzle."""
    moves = marked_up("||", one_of(f"`{move}`" for move in answer.moves), "||")
    solved = plural("**{count}** solved", "**{count}** solved", answer.solvers)
    return dotted(marked_up(GAMES[game].title, ": ", moves), solved)


def _digest(digest: Digest) -> Text:
    ratings = tuple(
        marked_up(name(player), f" **{rating}** (", GAMES[game].title, ")")
        for player, game, rating in digest.ratings
    )
    streaks = tuple(marked_up(name(player), f" **{run}**") for player, _, run in digest.streaks)
    return lines(
        msg("Top ratings: {players}", players=Joined(ratings, ", ")) if ratings else None,
        msg("Longest streaks: {players}", players=Joined(streaks, ", ")) if streaks else None,
    )
