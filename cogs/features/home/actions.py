"""Opening the front door, and going through it to another feature's action."""

from bot.features.home.service import HomeService
from bot.features.people.service import PreferenceService
from bot.features.ratings.standings import Table
from bot.features.tournaments.rules import FORMATS
from bot.games import GAMES
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.challenges import actions as challenges
from cogs.features.challenges import person_menu
from cogs.features.home import screens
from cogs.features.home.verbs import HomeVerb
from cogs.features.ladder import actions as ladder
from cogs.features.matches.screens.buttons import Spot, add_button
from cogs.features.people import actions as people
from cogs.features.ratings import actions as ratings
from cogs.features.servers.actions import manages, settings_page
from cogs.features.tournaments import opening
from cogs.kit.controls import GAME, Control, UnknownControl
from cogs.kit.screen import Screen

add_button(Spot.AFTERWARDS, screens.MORE_TO_PLAY, HomeVerb.DOOR)


def own_game(reply: Reply) -> str:
    """The one that the caller last chose; for a newcomer, the first."""
    chosen = reply.preferences.game
    return chosen if chosen and chosen in GAMES else next(iter(GAMES))


async def door(app: App, reply: Reply, game: str) -> Screen:
    caller = reply.caller
    tournaments = await opening.own_tournaments(app, reply) if caller.venue.in_server else []
    shown = await app[HomeService].door(caller, game)
    return screens.door_screen(shown, caller, tournaments, manages(reply.interaction))


@on_tap(HomeVerb.DOOR, private=True)
async def open_door(app: App, reply: Reply, control: Control) -> None:
    (game,) = control.fields(f"{GAME}|")
    await reply.send(await door(app, reply, game or own_game(reply)), private=True)


@on_tap(HomeVerb.GAME)
async def choose_game(app: App, reply: Reply, control: Control) -> None:
    (game,) = control.fields(GAME)
    if game != own_game(reply):
        reply.preferences = await app[PreferenceService].set(reply.caller.player.id, game=game)
    await reply.update(await door(app, reply, game))


@on_tap(HomeVerb.PLAY_NOW, private=False)
async def play_now(app: App, reply: Reply, control: Control) -> None:
    await ladder.play(app, reply, own_game(reply))


@on_tap(HomeVerb.FIND_OPPONENT, private=False)
async def find_opponent(app: App, reply: Reply, control: Control) -> None:
    (game,) = control.fields(GAME)
    if await challenges.find_opponent(app, reply, game):
        await reply.send(screens.meanwhile_screen(game), private=True)


@on_tap(HomeVerb.FRIEND, private=False)
async def challenge_friend(app: App, reply: Reply, control: Control) -> None:
    chosen = control._replace(argument=f"{control.argument} {reply.entered}")
    await person_menu.choose_game(app, reply, chosen)


@on_tap(HomeVerb.MORE)
async def more(app: App, reply: Reply, control: Control) -> None:
    """The door is drawn again, which frees its menu for the same choice."""
    (game,) = control.fields(GAME)
    page = await _page(app, reply, game)
    await reply.update(await door(app, reply, game))
    await reply.send(page, private=True)


async def _page(app: App, reply: Reply, game: str) -> Screen:
    match reply.entered:
        case "standing":
            return await ratings.stats(app, reply, game, reply.caller.player)
        case "leaderboards":
            return await ratings.leaderboard(app, reply, game, Table.RATINGS, None, 0)
        case "preferences":
            return await people.change(app, reply, {})
        case "settings":
            return await settings_page(app, reply)
        case "tournament":
            return screens.formats_screen(game)
    raise UnknownControl


@on_tap(HomeVerb.TOURNAMENT_FORMAT, private=False)
async def open_tournament(app: App, reply: Reply, control: Control) -> None:
    (game,) = control.fields(GAME)
    if reply.entered not in FORMATS:
        raise UnknownControl
    await opening.open_new(app, reply, game, reply.entered)
