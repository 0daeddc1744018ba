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
from cogs.features.coach.screens import read_position_text
from cogs.features.coach.verbs import CoachVerb
from cogs.features.matches.changing import post_new
from cogs.kit.controls import Control


async def play(app: App, reply: Reply, setup: Setup, seat: Seat, opponent: Computer) -> None:
    match = await app[PositionService].play(reply.caller, setup, opponent, seat)
    await post_new(app, reply, match)


@on_tap(CoachVerb.PLAY_FROM, private=False)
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
