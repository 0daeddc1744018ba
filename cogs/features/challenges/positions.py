"""Playing from a position of one's own choice, and stepping through an analysis."""

from bot.features.challenges.positions import PositionService
from bot.features.matches.errors import NotFinished
from bot.features.matches.service import MatchService
from bot.features.matches.setups import Setup, setup_of
from bot.games.players import Computer, Level
from bot.games.rules import Seat
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.features.coach.actions import analysis_page
from cogs.features.coach.position_screens import read_position_text, try_move_screen
from cogs.features.coach.verbs import CoachVerb
from cogs.features.matches.changing import post_new
from cogs.kit.controls import Control, KitVerb
from cogs.kit.keypads.presses import Press, move_of


async def play(app: App, reply: Reply, setup: Setup, seat: Seat, opponent: Computer) -> None:
    match = await app[PositionService].play(reply.caller, setup, opponent, seat)
    await post_new(app, reply, match)


@on_tap(ChallengeVerb.PLAY_FROM, private=False)
async def play_analysed(app: App, reply: Reply, control: Control) -> None:
    setup = setup_of(*read_position_text(control.argument))
    await play(app, reply, setup, setup.position.turn, Computer(Level.HARD))


@on_tap(ChallengeVerb.PLAY_AGAIN, private=False)
async def play_again(app: App, reply: Reply, control: Control) -> None:
    """Anyone may, on the side that its player had."""
    old = await app[MatchService].get(reply.caller, control.ref.latest)
    if not old.computer or old.kind.private or old.rules.dice:
        raise NotFinished
    setup = Setup(old.variant, old.moves[: old.preset], old.first_mark)
    await play(app, reply, setup, old.host, old.computer)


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
