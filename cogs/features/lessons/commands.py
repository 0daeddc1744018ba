"""Each game's ``learn`` and ``problem``."""

from typing import Any

from discord import app_commands

from bot.features.lessons.courses import COURSES, LESSONS
from bot.features.matches.setups import read_setup
from bot.features.problems.problem import LONGEST_NOTE
from bot.text import msg
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, Option
from cogs.features.lessons import actions as learning
from cogs.features.lessons.screens import numbered_title
from cogs.features.problems import actions as problems
from cogs.kit.options import GameOptions

_NOTE = Option("note", app_commands.Range[str, 1, LONGEST_NOTE], msg("A few words to go with it"))


def add_to(group: Group, game: GameOptions) -> None:
    app = group.app
    which = Option(
        "lesson",
        str,
        msg("Which lesson (default: where you stopped)"),
        choices={lesson.id: numbered_title(lesson) for lesson in COURSES[game.game]},
    )

    @group.subcommand("learn", msg("Learn to win, in short private lessons"), which, private=True)
    async def learn(reply: Reply, lesson: str | None) -> None:
        await learning.learn(app, reply, game.game, LESSONS[lesson] if lesson else None)

    @group.subcommand(
        "problem",
        msg("Post a position for everyone to solve"),
        *game.position,
        _NOTE,
        private=False,
    )
    async def problem(reply: Reply, note: str | None, **given: Any) -> None:
        await problems.post(app, reply, read_setup(game.game, given), note or "")
