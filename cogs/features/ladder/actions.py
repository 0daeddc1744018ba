"""Playing the ladder, and sharing the news of its top."""

from bot.features.ladder.rules import Rung, climbs
from bot.features.ladder.service import LadderService
from bot.features.matches.errors import NotFinished
from bot.features.matches.service import MatchService
from bot.features.ratings.service import Stats
from bot.games.errors import Refusal
from bot.text import msg, msg_in
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.challenges.commands import OPPONENTS, Opponent
from cogs.features.ladder.screens import progress, topped_screen
from cogs.features.ladder.verbs import LadderVerb
from cogs.features.matches.changing import post_new
from cogs.features.matches.show_board import bring_back
from cogs.features.ratings.actions import STATS_FIELDS
from cogs.kit.controls import GAME, Control
from cogs.kit.screen import Field


class TakesNoOptions(Refusal):
    template = msg(
        "The ladder chooses the board and your side; leave out the other options, or choose "
        "another `difficulty`."
    )


class NotYourClimb(Refusal):
    template = msg("Only the winner can share that; tap Play again to try the ladder yourself.")


async def play(app: App, reply: Reply, game: str, resume: bool = True) -> None:
    match = await app[LadderService].start(reply.caller, game, resume)
    if match.unposted and not match.both_moved:
        await post_new(app, reply, match)
    else:
        await bring_back(app, reply, match.id)


async def _by_command(app: App, reply: Reply, game: str, options: list[str]) -> None:
    if options:
        raise TakesNoOptions
    await play(app, reply, game, resume=False)


@on_tap(LadderVerb.PLAY, private=False)
async def tap_play(app: App, reply: Reply, control: Control) -> None:
    (game,) = control.fields(GAME)
    await play(app, reply, game)


@on_tap(LadderVerb.SHARE, private=False)
async def share(app: App, reply: Reply, control: Control) -> None:
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    if not (isinstance(match.kind, Rung) and match.kind.is_top and climbs(match)):
        raise NotFinished
    if reply.caller.player not in match.players:
        raise NotYourClimb
    with app[MatchService].sharing(reply.caller, match):
        await reply.send(topped_screen(match), private=False)


async def _stats_field(app: App, guild_id: int, stats: Stats) -> Field | None:
    climb = await app[LadderService].climb(stats.player, stats.game)
    return Field(msg("Ladder"), progress(climb), inline=True) if climb.beaten else None


OPPONENTS["ladder"] = Opponent(msg_in("choice", "ladder"), _by_command)
STATS_FIELDS.append(_stats_field)
