"""Each game's ``puzzle``."""

from dataclasses import replace
from typing import Any

from bot.games.players import Level
from bot.text import msg, msg_in
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_each_game
from cogs.features.puzzles import actions
from cogs.kit.options import DIFFICULTY, GameOptions

_PRACTICE = replace(
    DIFFICULTY,
    description=msg("Instead of today's puzzle: practice, a rated puzzle or a three-minute run"),
    choices={
        **(DIFFICULTY.choices or {}),
        actions.RATED: msg_in("choice", "rated"),
        actions.RUN: msg_in("choice", "run"),
    },
    default=None,
)


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app

    @group.subcommand(
        "puzzle",
        msg("Solve today's puzzle, or another"),
        _PRACTICE,
        *game.practice,
        private=True,
    )
    async def puzzle(reply: Reply, difficulty: str | None, **given: Any) -> None:
        if difficulty or any(given.values()):
            await actions.by_difficulty(app, reply, game.game, difficulty or Level.MEDIUM, given)
        else:
            await actions.daily(app, reply, game.game)
