"""Each game's ``learn``."""

from bot.features.lessons.courses.catalogue import COURSES, LESSONS
from bot.text import msg
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_each_game
from cogs.features.lessons import actions
from cogs.features.lessons.screens import numbered_title
from cogs.kit.option import Option
from cogs.kit.options import GameOptions


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app
    which = Option(
        "lesson",
        str,
        msg("Which lesson (default: where you stopped)"),
        choices={lesson.id: numbered_title(lesson) for lesson in COURSES[game.game].lessons},
    )

    @group.subcommand("learn", msg("Learn to win, in short private lessons"), which, private=True)
    async def learn(reply: Reply, lesson: str | None) -> None:
        await actions.learn(app, reply, game.game, LESSONS[lesson] if lesson else None)
