"""``move`` and ``hint`` while a lesson is the newest thing that the player has opened."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from bot.domain.match import Match
from bot.engine.lessons import Place
from bot.games.errors import Refusal
from cogs.actions import learning
from cogs.app import App
from cogs.delivery.reply import Reply
from cogs.screens.lessons import lesson_choice
from cogs.screens.questions import which_match_screen


async def command(
    app: App,
    reply: Reply,
    place: Place,
    move: Callable[[Any], object] | None,
    rivals: Mapping[Match, str],
) -> None:
    """Reaches the lesson, unless it would also work in the matches ``rivals``; then it asks."""
    task = await app.services.lessons.task(place)

    def legal() -> str:
        if not move:
            return ""
        text = str(move(task.rules))
        task.rules.play(task.position, task.rules.read_move(text))
        return text

    if rivals:
        lesson = []
        with suppress(Refusal):
            lesson.append(lesson_choice(place, legal()))
        screen = which_match_screen("move" if move else "hint", rivals, lesson)
    elif move:
        screen = await learning.answered(app, reply, place, legal())
    else:
        screen = await learning.opened(app, reply, place, hinted=True)
    await reply.send(screen, private=True)
