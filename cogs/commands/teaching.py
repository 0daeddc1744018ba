"""Each game's ``learn``."""

from bot.engine.lessons import COURSES, LESSONS
from bot.text import msg
from cogs.actions import learning
from cogs.commands.options import GameOptions
from cogs.commands.slash import Group, Option
from cogs.delivery.reply import Reply
from cogs.screens.lessons import numbered_title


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
