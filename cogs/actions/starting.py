"""Starting a match."""

import re
from datetime import date

import discord

from bot.domain.errors import NotFinished
from bot.domain.match import Kind
from bot.domain.players import Computer, Level, Player
from bot.games import GAMES
from bot.games.errors import listing
from bot.games.rules import Options, Seat
from bot.services.challenges import Started, Terms
from bot.services.requests import Ref
from cogs.actions.playing import change_board
from cogs.controls import COUNT, Control, UnknownControl
from cogs.desk import Desk
from cogs.refusals import ChallengedBot
from cogs.reply import Reply, human
from cogs.screens.challenge import levels_screen
from cogs.screens.puzzles import shared_result_screen

GAME = "|".join(GAMES)
LEVEL = "|".join(Level)
DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_COMMANDS_ONLY = (
    "Only my commands are installed in this server, so I cannot send reminders or update a board "
    "by myself. The match and its clock work all the same."
)


async def challenge(
    desk: Desk, reply: Reply, opponent: discord.User | discord.Member, terms: Terms
) -> None:
    if opponent == desk.client.user:
        await reply.send(levels_screen(terms), private=True)
    elif opponent.bot:
        raise ChallengedBot(terms.rules.game)
    else:
        await start(desk, reply, human(opponent), terms)


async def start(desk: Desk, reply: Reply, opponent: Player | None, terms: Terms) -> None:
    await _show(desk, reply, await desk.services.challenges.start(reply.caller, opponent, terms))
    if not isinstance(opponent, Computer):
        await _say_what_cannot_be_sent(desk, reply)


async def _say_what_cannot_be_sent(desk: Desk, reply: Reply) -> None:
    guild_id, channel_id = reply.caller.guild_id, reply.caller.channel_id
    if not desk.channels.is_member(guild_id):
        await reply.tell(_COMMANDS_ONLY)
    elif missing := desk.channels.missing(guild_id, channel_id):
        names = listing(name.replace("_", " ").title() for name in missing)
        await reply.tell(
            f"I lack {names} in this channel, so I cannot send reminders or show a timeout here. "
            "The match and its clock work all the same."
        )


async def _show(desk: Desk, reply: Reply, started: Started) -> None:
    reply.saved, reply.match_id = True, started.match.id
    async with desk.boards.lock(started.match.id):
        await desk.boards.post(reply, started.match, started.ping)


async def choose_level(desk: Desk, reply: Reply, control: Control) -> None:
    level, seat, mark, key = control.fields(LEVEL, "[-01]", "[xo]", rf"(?:{GAME}):\S+")
    rules = GAMES[key.split(":")[0]].variant(_options_in(desk, key), desk.services.rng)
    terms = Terms(rules, None if seat == "-" else Seat(int(seat)), mark)
    await start(desk, reply, Computer(Level(level)), terms)


async def accept(desk: Desk, reply: Reply, control: Control) -> None:
    await change_board(desk, reply, control, desk.services.challenges.accept, control.ref.latest)
    await _say_what_cannot_be_sent(desk, reply)


async def decline(desk: Desk, reply: Reply, control: Control) -> None:
    await change_board(desk, reply, control, desk.services.challenges.decline, control.ref.latest)


async def withdraw(desk: Desk, reply: Reply, control: Control) -> None:
    await change_board(desk, reply, control, desk.services.challenges.withdraw, control.ref.latest)


async def rematch(desk: Desk, reply: Reply, control: Control) -> None:
    """When both players tap Rematch, the second tap accepts the first one's challenge."""
    challenges, ref = desk.services.challenges, control.ref.latest
    async with desk.boards.lock(ref.id):
        if offer := await challenges.rematch_offer(reply.caller, ref):
            async with desk.boards.lock(offer.id):
                match = await challenges.accept(reply.caller, Ref(offer.id))
                reply.saved = True
                await desk.boards.post(reply, match)
        else:
            await _show(desk, reply, await challenges.rematch(reply.caller, ref))


async def retry(desk: Desk, reply: Reply, control: Control) -> None:
    (index,) = control.fields(COUNT)
    match = await desk.services.challenges.retry(reply.caller, control.ref.latest, int(index))
    await _show(desk, reply, Started(match))


async def puzzle(
    desk: Desk, reply: Reply, game: str, level: Level | None, options: Options
) -> None:
    """The day's puzzle, unless a level asks for practice."""
    puzzles = desk.services.puzzles
    match = await (
        puzzles.practice(reply.caller, game, level, options)
        if level
        else puzzles.daily(reply.caller, game)
    )
    await _show(desk, reply, Started(match))


async def tap_puzzle(desk: Desk, reply: Reply, control: Control) -> None:
    game, level = control.fields(GAME, f"daily|{LEVEL}")
    if level != "daily":
        await puzzle(desk, reply, game, Level(level), {})
        return
    # A post from before there was Verb.DAILY has its day only in its text.
    message = reply.interaction.message
    dated = re.search(f"puzzles? of ({DAY})", message.content if message else "")
    await _daily(desk, reply, game, dated[1] if dated else None)


async def tap_daily(desk: Desk, reply: Reply, control: Control) -> None:
    await _daily(desk, reply, *control.fields(GAME, DAY))


async def _daily(desk: Desk, reply: Reply, game: str, day: str | None) -> None:
    try:
        wanted = date.fromisoformat(day) if day else None
    except ValueError:
        raise UnknownControl from None
    await _show(desk, reply, Started(await desk.services.puzzles.daily(reply.caller, game, wanted)))


async def practise(desk: Desk, reply: Reply, control: Control) -> None:
    """Another puzzle of the same level, on a board of the same size."""
    old = await desk.services.matches.get(reply.caller, control.ref.latest)
    level = old.puzzle_level or Level.MEDIUM
    await puzzle(desk, reply, old.game, level, _options_in(desk, old.variant))


def _options_in(desk: Desk, variant: str) -> Options:
    game, *parts = variant.split(":")
    return dict(zip(desk.faces[game].key_options, parts, strict=False))


async def share_puzzle(desk: Desk, reply: Reply, control: Control) -> None:
    match = await desk.services.matches.get(reply.caller, control.ref.latest)
    if match.kind is not Kind.PUZZLE or not match.outcome:
        raise NotFinished
    streak = await desk.services.standings.streak(match)
    with desk.services.matches.sharing(reply.caller, match):
        await reply.send(shared_result_screen(match, streak), private=False)
