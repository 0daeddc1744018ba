"""Stepping through an analysis."""

from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.coach.actions import analysis_page
from cogs.features.coach.position_screens import read_position_text, try_move_screen
from cogs.features.coach.verbs import CoachVerb
from cogs.kit.controls import Control, KitVerb
from cogs.kit.keypads.presses import Press, move_of


@on_tap(CoachVerb.TRY_MOVE, private=True)
async def try_move(app: App, reply: Reply, control: Control) -> None:
    """In a new message, so that the analysis stays above as the way back."""
    await reply.send(try_move_screen(*read_position_text(control.argument)), private=True)


@on_tap(CoachVerb.TRY_KEY)
async def press(app: App, reply: Reply, control: Control) -> None:
    pressed = Press.read(control)
    rules, position = read_position_text(pressed.subject)
    if pressed.verb is KitVerb.PICK:
        await reply.update(try_move_screen(rules, position, pressed.argument))
    elif move := await move_of(reply, control, rules, position):
        after = rules.play(position, rules.read_move(move))
        await reply.update(await analysis_page(app, reply, rules, after))
