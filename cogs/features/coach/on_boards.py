"""The ways from every board to the coach."""

from bot.features.matches.requests import Ref
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.features.coach.actions import hint
from cogs.features.coach.review_screens import REVIEW
from cogs.features.coach.verbs import CoachVerb
from cogs.features.matches.screens.buttons import Spot, add_button
from cogs.features.matches.typed import on_typed

add_button(Spot.HELP, msg("Hint"), CoachVerb.HINT)
add_button(Spot.AFTERWARDS, REVIEW, CoachVerb.REVIEW)


@on_typed("hint")
async def typed_hint(app: App, reply: Reply, ref: Ref, move: str) -> None:
    await hint(app, reply, ref.latest)
