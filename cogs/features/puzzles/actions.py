"""Opening a puzzle, and sharing its result."""

from datetime import date
from random import Random

from bot.features.matches.errors import NotFinished
from bot.features.matches.service import MatchService
from bot.features.puzzles.attempt import Attempt
from bot.features.puzzles.rated_service import RatedService
from bot.features.puzzles.results import StreakService
from bot.features.puzzles.run import Run
from bot.features.puzzles.run_service import RunService
from bot.features.puzzles.service import PuzzleService
from bot.games import GAMES
from bot.games.errors import Unreadable
from bot.games.players import Level
from bot.games.rules import Options
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.matches.changing import post_new
from cogs.features.puzzles.run import shared_run_screen
from cogs.features.puzzles.screens import shared_result_screen
from cogs.features.puzzles.verbs import PuzzleVerb
from cogs.kit.controls import DAY, GAME, LEVEL, Control, UnknownControl
from cogs.kit.keypads import options_in

RATED, RUN = "rated", "run"


async def daily(app: App, reply: Reply, game: str, day: str | None = None) -> None:
    try:
        wanted = date.fromisoformat(day) if day else None
    except ValueError:
        raise UnknownControl from None
    await post_new(app, reply, await app[PuzzleService].daily(reply.caller, game, wanted))


async def practice(app: App, reply: Reply, game: str, level: Level, options: Options) -> None:
    match = await app[PuzzleService].practice(reply.caller, game, level, options)
    await post_new(app, reply, match)


async def by_difficulty(
    app: App, reply: Reply, game: str, difficulty: str, options: Options
) -> None:
    if difficulty not in (RATED, RUN):
        await practice(app, reply, game, Level(difficulty), options)
        return
    asked, usual = (GAMES[game].variant(each, Random(0)).key for each in (options, {}))
    if asked != usual:
        raise Unreadable(msg("Rated puzzles and runs are on the usual board, so leave out `size`."))
    start = app[RatedService].next if difficulty == RATED else app[RunService].start
    await post_new(app, reply, await start(reply.caller, game))


@on_tap(PuzzleVerb.PUZZLE, private=True)
async def tap_puzzle(app: App, reply: Reply, control: Control) -> None:
    game, level = control.fields(GAME, f"daily|{RATED}|{RUN}|{LEVEL}")
    if level == "daily":
        await daily(app, reply, game)
    else:
        await by_difficulty(app, reply, game, level, {})


@on_tap(PuzzleVerb.DAILY, private=True)
async def tap_daily(app: App, reply: Reply, control: Control) -> None:
    await daily(app, reply, *control.fields(GAME, DAY))


@on_tap(PuzzleVerb.PRACTISE, private=True)
async def practise(app: App, reply: Reply, control: Control) -> None:
    """Another puzzle of the same level, on a board of the same size."""
    old = await app[MatchService].get(reply.caller, control.ref.latest)
    level = (isinstance(old.kind, Attempt) and old.kind.level) or Level.MEDIUM
    await practice(app, reply, old.game, level, options_in(old.variant))


@on_tap(PuzzleVerb.SHARE_PUZZLE, private=False)
async def share(app: App, reply: Reply, control: Control) -> None:
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    if not (isinstance(match.kind, Attempt | Run) and match.outcome):
        raise NotFinished
    if isinstance(match.kind, Run):
        screen = shared_run_screen(match, match.kind)
    else:
        screen = shared_result_screen(match, match.kind, await app[StreakService].streak(match))
    with app[MatchService].sharing(reply.caller, match):
        await reply.send(screen, private=False)
