"""Each game's ``crowd``."""

from typing import Any

from bot.features.crowds.rules import VoteTime
from bot.games.players import Computer, Level
from bot.text import msg
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_each_game
from cogs.features.challenges.commands import START, read_terms
from cogs.features.challenges.typed_start import read_typed_start
from cogs.features.crowds import actions
from cogs.features.crowds.screens import VOTE_TIMES
from cogs.kit.option import Option
from cogs.kit.options import DIFFICULTY, GameOptions

VOTE = Option(
    "vote",
    str,
    msg("The time for each vote (default: 1 minute)"),
    VoteTime.ONE_MINUTE.value,
    {time.value: name for time, name in VOTE_TIMES.items()},
)


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app
    against_computer = DIFFICULTY, *game.variant, *game.seating_against_computer, START
    typed_start = game.typed_start
    together = msg("Play the computer as a whole channel, with a vote on each move")

    @group.subcommand("crowd", together, *against_computer, *typed_start, VOTE, private=False)
    async def crowd(reply: Reply, difficulty: str, vote: str, **given: Any) -> None:
        terms = read_typed_start(app, reply, game, given) or read_terms(app, game, given)
        await actions.start(app, reply, Computer(Level(difficulty)), terms, VoteTime(vote))
