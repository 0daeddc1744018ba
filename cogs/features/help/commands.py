"""Each game's ``help``, and the Rules button under a board."""

from bot.features.matches.service import MatchService
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.delivery.slash import Group, in_each_game
from cogs.features.help.screens import help_screen, rules_screen
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import Control
from cogs.kit.options import GameOptions


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    @group.subcommand(
        "help", msg("Read the rules, the commands and the game's history"), private=True
    )
    async def help_(reply: Reply) -> None:
        await reply.send(help_screen(game.game), private=True)


@on_tap(MatchVerb.RULES, private=True)
async def rules(app: App, reply: Reply, control: Control) -> None:
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    await reply.send(rules_screen(match), private=True)
