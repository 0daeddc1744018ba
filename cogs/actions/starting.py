"""Starting a match."""

import discord

from bot.domain.errors import NotFinished
from bot.domain.match import Kind
from bot.domain.players import Computer, Level, Player
from bot.games import GAMES
from bot.games.rules import Options, Seat
from bot.services.challenges import Started, Terms
from bot.services.requests import Ref
from cogs.actions.playing import change_board
from cogs.controls import COUNT, Control
from cogs.desk import Desk
from cogs.refusals import ChallengedBot
from cogs.reply import Reply, human
from cogs.screens.challenge import levels_screen
from cogs.screens.puzzles import shared_result_screen

GAME = "|".join(GAMES)
LEVEL = "|".join(Level)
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
    if not isinstance(opponent, Computer) and not desk.channels.is_member(reply.caller.guild_id):
        await reply.tell(_COMMANDS_ONLY)


async def _show(desk: Desk, reply: Reply, started: Started) -> None:
    reply.saved, reply.match_id = True, started.match.id
    async with desk.boards.lock(started.match.id):
        await desk.boards.post(reply, started.match, started.ping)


async def choose_level(desk: Desk, reply: Reply, control: Control) -> None:
    level, seat, mark, key = control.fields(LEVEL, "[-01]", "[xo]", rf"(?:{GAME}):\S+")
    game, *parts = key.split(":")
    options = dict(zip(desk.faces[game].key_options, parts, strict=False))
    rules = GAMES[game].variant(options, desk.services.rng)
    terms = Terms(rules, None if seat == "-" else Seat(int(seat)), mark)
    await start(desk, reply, Computer(Level(level)), terms)


async def accept(desk: Desk, reply: Reply, control: Control) -> None:
    await change_board(desk, reply, control, desk.services.challenges.accept, control.ref.latest)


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
    await puzzle(desk, reply, game, None if level == "daily" else Level(level), {})


async def share_puzzle(desk: Desk, reply: Reply, control: Control) -> None:
    match = await desk.services.matches.get(reply.caller, control.ref.latest)
    if match.kind is not Kind.PUZZLE or not match.outcome:
        raise NotFinished
    streak = await desk.services.standings.streak(match)
    await reply.send(shared_result_screen(match, streak), private=False)
