"""The Rules button under a board."""

from bot.features.matches.service import MatchService
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.help.screens import rules_screen
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import Control


@on_tap(MatchVerb.RULES, private=True)
async def rules(app: App, reply: Reply, control: Control) -> None:
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    await reply.send(rules_screen(match), private=True)
