"""Each game's ``puzzle``."""

from dataclasses import replace
from typing import Any

from bot.games.players import Level
from bot.text import msg
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_each_game
from cogs.features.puzzles import actions
from cogs.kit.options import DIFFICULTY, GameOptions

_PRACTICE = replace(
    DIFFICULTY,
    description=msg("Practise at this difficulty, instead of today's puzzle"),
    default=None,
)


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app

    @group.subcommand(
        "puzzle",
        msg("Today's puzzle, or one for practice"),
        _PRACTICE,
        *game.practice,
        private=True,
    )
    async def puzzle(reply: Reply, difficulty: str | None, **given: Any) -> None:
        if difficulty or any(given.values()):
            await actions.practice(app, reply, game.game, Level(difficulty or "medium"), given)
        else:
            await actions.daily(app, reply, game.game)
