"""Starting a match."""

import discord

from bot.features.challenges.rematches import RematchService
from bot.features.challenges.service import AlreadyChallenged, ChallengeService, Started
from bot.features.challenges.terms import Terms, usual_terms
from bot.features.matches.errors import RefusalInGame
from bot.features.matches.requests import Ref
from bot.features.people.preferences import Turns
from bot.features.people.service import PreferenceService
from bot.games import GAMES
from bot.games.players import Computer, Level, Player
from bot.games.rules import Seat
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply, human
from cogs.delivery.routes import on_tap
from cogs.features.challenges.pairing import Pairing
from cogs.features.challenges.screens import ONLY_BY_DM, levels_screen
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.features.coach.verbs import CoachVerb
from cogs.features.matches import changing
from cogs.features.matches.boards import Boards
from cogs.features.matches.changing import change_on_board, post_new
from cogs.features.matches.screens.challenge import COMMANDS_ONLY, lacking
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import COUNT, GAME, LEVEL, Control
from cogs.kit.keypads import options_in


class ChallengedBot(RefusalInGame):
    template = msg("Other bots cannot play; choose a person, or play me with `/{game} ai`.")


async def challenge(
    app: App, reply: Reply, opponent: discord.User | discord.Member, terms: Terms
) -> None:
    if opponent == app.client.user:
        await reply.send(levels_screen(terms), private=True)
    elif opponent.bot:
        raise ChallengedBot(terms.rules.game)
    else:
        await start(app, reply, human(opponent), terms)


async def start(app: App, reply: Reply, opponent: Player, terms: Terms) -> None:
    await _post(app, reply, await app[ChallengeService].start(reply.caller, opponent, terms))


async def open_challenge(app: App, reply: Reply, terms: Terms, or_plain: bool = False) -> bool:
    """Takes a waiting open challenge, or posts one. Returns whether the caller is left waiting."""
    if started := await app[Pairing].take_or_offer(reply, terms, or_plain):
        return await _post(app, reply, started)
    await _say_what_cannot_be_sent(app, reply)
    return False


async def find_opponent(app: App, reply: Reply, game: str) -> bool:
    """Like ``open_challenge``, for someone who only wants a match and may be waiting already."""
    try:
        return await open_challenge(app, reply, usual_terms(game), or_plain=True)
    except AlreadyChallenged:
        return True


async def _post(app: App, reply: Reply, started: Started) -> bool:
    """Returns whether a challenge now stands."""
    if not await post_new(app, reply, started.match, started.pings) or started.match.computer:
        return False
    if not reply.caller.venue.is_guest:
        await _say_what_cannot_be_sent(app, reply)
    elif (await app[PreferenceService].of(reply.caller.player.id)).turns is Turns.CHANNEL:
        await reply.tell(ONLY_BY_DM)
    return True


async def _say_what_cannot_be_sent(app: App, reply: Reply) -> None:
    venue = reply.caller.venue
    if venue.in_server and not app.channels.is_member(venue):
        await reply.tell(COMMANDS_ONLY)
    elif missing := app.channels.missing(venue):
        await reply.tell(lacking(missing))


@on_tap(ChallengeVerb.LEVEL, private=False)
@on_tap(ChallengeVerb.FRESH_LEVEL, private=False)
async def choose_level(app: App, reply: Reply, control: Control) -> None:
    level, seat, mark, key = control.fields(LEVEL, "[-01]", "[xo]", rf"(?:{GAME}):\S+")
    rules = GAMES[key.split(":")[0]].variant(options_in(key), app.services.rng)
    terms = Terms(
        rules,
        None if seat == "-" else Seat(int(seat)),
        mark,
        fresh=control.verb is ChallengeVerb.FRESH_LEVEL,
    )
    await start(app, reply, Computer(Level(level)), terms)


@on_tap(MatchVerb.ACCEPT)
async def accept(app: App, reply: Reply, control: Control) -> None:
    await change_on_board(app, reply, control.ref.latest, app[ChallengeService].accept)
    await _say_what_cannot_be_sent(app, reply)


@on_tap(MatchVerb.DECLINE)
async def decline(app: App, reply: Reply, control: Control) -> None:
    await change_on_board(app, reply, control.ref.latest, app[ChallengeService].decline)


@on_tap(MatchVerb.WITHDRAW)
async def withdraw(app: App, reply: Reply, control: Control) -> None:
    await change_on_board(app, reply, control.ref.latest, app[ChallengeService].withdraw)


@on_tap(ChallengeVerb.REMATCH, private=False)
@on_tap(ChallengeVerb.FAIR_REMATCH, private=False)
async def rematch(app: App, reply: Reply, control: Control) -> None:
    """When both players tap Rematch, the second tap accepts the first one's challenge."""
    rematches, ref = app[RematchService], control.ref.latest
    fair = control.verb is ChallengeVerb.FAIR_REMATCH
    async with app[Boards].lock(ref.id):
        if offer := await rematches.offer(reply.caller, ref, fair):
            await changing.change_and_post(app, reply, Ref(offer.id), app[ChallengeService].accept)
        else:
            started = await rematches.rematch(reply.caller, ref, fair)
            await post_new(app, reply, started.match, started.pings)


@on_tap(CoachVerb.RETRY, private=False)
async def retry(app: App, reply: Reply, control: Control) -> None:
    (index,) = control.fields(COUNT)
    match = await app[RematchService].retry(reply.caller, control.ref.latest, int(index))
    await post_new(app, reply, match)
