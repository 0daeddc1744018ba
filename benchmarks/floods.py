"""What a flood of heavy requests does to another player, and to the bot's memory.

Targets: a wait for Hard of at most twice one heavy request; no acknowledgement late; memory under
450 MB, and back near where it was.

    python -m benchmarks.floods [PART ...]

A part is "memory", or one of the kinds of flood in ``KINDS``.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from random import Random

from benchmarks.deadlines import copies_of
from benchmarks.ntt_large import random_position
from benchmarks.tables import megabytes, running_bot, until_idle
from bot.features.matches.setups import setup_of
from bot.games.ntt import NttRules
from tests.loopback import MANAGE_GUILD, BotProcess, Interaction, Message, User
from tests.process.boards import buttons, match_id, moves
from tests.process.room import Room
from tests.process.store import sql

AT_ONCE, AFTERWARDS = 15, 5
"""A flood's requests. The later ones come two a second, for as long as the other player waits."""
NEVER_REFUSED = "moves", "typed-starts"
"""The first requests of these outlast all the tries, so no more are sent."""
HISTORIES = 10_000, 18_000
SHARES = 40
_PLACED, _TRIES = 3, 3
_LONGEST = [f"{pile}:1" for pile in "abcde" for _ in range(25)]
rng, _shared = Random(1), count(1)

Request = Callable[[], Interaction]
"""Ready to be sent."""


def early_board(placed: int = _PLACED) -> str:
    cells = [str(number or ".") for number in random_position(placed, rng).cells]
    return "/".join(" ".join(cells[row : row + 4]) for row in range(0, 16, 4))


async def long_history(room: Room, length: int) -> None:
    """Alice, who manages the server, and Bob have that many finished matches of 125 moves."""
    room.guild.permissions[room.alice] = MANAGE_GUILD
    board = await room.match(piles="25 25 25 25 25")
    first, played = match_id(board.now), " ".join(_LONGEST[:-1])
    await sql(room.bot.database, f"UPDATE matches SET moves = '{played}' WHERE id = {first}")
    await room.answer(room.alice.slash(room.channel, "nim move", pile="e", take=1))
    await room.until_stored(board, lambda row: row["status"] == "finished")
    copies = copies_of(first, length - 1, message_id="NULL")
    await sql(room.bot.database, copies)


async def first_match(room: Room) -> int:
    query = f"SELECT min(id) AS id FROM matches WHERE guild_id = {room.guild.id}"
    return (await sql(room.bot.database, query))[0]["id"]


def against_hard(room: Room, who: User, placed: int) -> Interaction:
    options = {"difficulty": "hard", "side": "odd", "board": early_board(placed)}
    return who.slash(room.channel, "ntt ai", **options)


async def analysis(room: Room, who: User) -> Request:
    return partial(who.slash, room.channel, "ntt analyse", board=early_board())


async def move(room: Room, who: User) -> Request:
    """The second tap of a move that Hard has to answer."""
    board = await room.answer(against_hard(room, who, _PLACED - 1))
    await who.click(board, custom_id=rng.choice(buttons(board.now, "pick")).custom_id)
    await board.until(lambda now: buttons(now, "move"), 60)
    return partial(who.click, board, custom_id=rng.choice(buttons(board.now, "move")).custom_id)


async def typed_start(room: Room, who: User) -> Request:
    """With Hard to move."""
    return partial(against_hard, room, who, _PLACED)


async def review(room: Room, who: User) -> Request:
    """Of a match on 4×4 that nobody has reviewed."""
    setup = setup_of(NttRules(4), random_position(8, rng))
    played = {
        "game": "'ntt'",
        "variant": f"'{setup.variant}'",
        "moves": repr(" ".join(setup.moves)),
    }
    copy = copies_of(await first_match(room), 1, reason="'resigned'", message_id="NULL", **played)
    (added,) = await sql(room.bot.database, f"{copy} RETURNING id")
    return partial(who.slash, room.channel, "ntt review", match=added["id"])


async def replay(room: Room, who: User) -> Request:
    """Of a match that has not been drawn yet."""
    number = await first_match(room) + next(_shared)
    command = who.slash(room.channel, "nim review", match=number)
    return partial(who.click, await room.answer(command), "Share")


async def own_export(room: Room, who: User) -> Request:
    return partial(who.click, await room.answer(who.slash(room.channel, "ntt privacy")), "Export")


async def server_export(room: Room, who: User) -> Request:
    return partial(who.slash, room.channel, "ntt-admin export")


async def export(room: Room, who: User) -> Request:
    return await rng.choice([own_export, server_export])(room, who)


async def puzzle(room: Room, who: User) -> Request:
    game = rng.choice(["ntt", "tactix", "nim"])
    return partial(who.slash, room.channel, f"{game} puzzle", difficulty="hard")


async def fresh_start(room: Room, who: User) -> Request:
    game, large = rng.choice([("ntt", {"size": 4}), ("tactix", {"board": "6x6"})])
    return partial(who.slash, room.channel, f"{game} ai", difficulty="hard", start="fresh", **large)


KINDS: dict[str, Callable[[Room, User], Awaitable[Request]]] = {
    "analyses": analysis,
    "moves": move,
    "typed-starts": typed_start,
    "reviews": review,
    "replays": replay,
    "exports": export,
    "puzzles": puzzle,
    "fresh-starts": fresh_start,
}


async def seconds_for_hard(request: Request) -> float:
    board: Message = (await (tap := request())).message
    await board.until(lambda now: len(moves(now) or ()) > _PLACED, 300)
    return board.now.shown_at - tap.sent_at


async def seconds_for_answer(room: Room, request: Request) -> float:
    return (await room.answer(command := request())).now.shown_at - command.sent_at


async def seconds_for_hard_during(flood: list[Request], request: Request) -> float:
    sent = [send() for send in flood[:AT_ONCE]]
    await asyncio.sleep(0.1)
    waiting = asyncio.create_task(seconds_for_hard(request))
    for send in flood[AT_ONCE:]:
        if not waiting.done():
            sent.append(send())
            await asyncio.wait([waiting], timeout=0.5)
    await asyncio.gather(*(each.answered() for each in sent))
    return await waiting


async def waits(flooder: Room, kinds: list[str]) -> bool:
    """Positions differ fourfold in cost, so each figure is the slowest of a few.

    One heavy request is Hard's move, or in a flood of analyses or reviews one of those.
    """
    other, kept = Room(flooder.discord, flooder.bot), True

    async def alone(kind: str, tries: int) -> float:
        ready = [await KINDS[kind](flooder, flooder.bob) for _ in range(tries)]
        seconds = seconds_for_hard if kind == "moves" else partial(seconds_for_answer, flooder)
        slowest = max([await seconds(request) for request in ready])
        print(f"Alone, the slowest of {tries} {kind} took {slowest:.2f} s")
        return slowest

    hard = await alone("moves", _TRIES + 1)
    for kind in kinds:
        one = max(hard, await alone(kind, 2)) if kind in ("analyses", "reviews") else hard
        sizes = (
            [AT_ONCE] + [0] * (_TRIES - 1)
            if kind in NEVER_REFUSED
            else [AT_ONCE + AFTERWARDS] * _TRIES
        )
        floods = [[await KINDS[kind](flooder, flooder.alice) for _ in range(n)] for n in sizes]
        own = [await move(other, other.alice) for _ in floods]
        waited = max(
            [await seconds_for_hard_during(*each) for each in zip(floods, own, strict=True)]
        )
        print(
            f"Hard's move during one person's {kind}: {waited:.2f} s = {waited / one:.2f}× one "
            f"heavy request, {waited / hard:.2f}× that move alone",
            flush=True,
        )
        kept &= waited <= 2 * one
        await until_idle(flooder.bot)
    return kept


async def every_request(room: Room, shares: int) -> list[Request]:
    """Each comes from someone with room for it, so that few are refused."""
    ready = [await server_export(room, room.alice)]
    ready += [await own_export(room, who) for who in (room.alice, room.bob) for _ in range(3)]
    for number in range(shares):
        guest = room.discord.add_user(f"Guest{rng.getrandbits(32)}")
        other = (analysis, review)[number] if number < 2 else (puzzle, fresh_start)[number % 2]
        ready += await replay(room, guest), await other(room, guest)
    return ready


async def settle(bot: BotProcess) -> None:
    await until_idle(bot)
    await asyncio.sleep(6)  # The bot trims its heap a while after heavy work.


async def memory(rooms: list[Room]) -> bool:
    """What is loaded at first use, like the worker, is counted in ``before``."""
    bot, first = rooms[0].bot, rooms[0]
    print(f"Idle: {megabytes(bot):.0f} MB")
    for kind in (analysis, replay, *[puzzle, fresh_start] * 4):
        await first.answer((await kind(first, first.bob))())
    flood = [each for room in rooms for each in await every_request(room, SHARES // len(rooms))]
    await settle(bot)
    sizes = [before := megabytes(bot)]

    async def watch() -> None:
        while True:
            sizes.append(megabytes(bot))
            await asyncio.sleep(0.05)

    watching, began = asyncio.create_task(watch()), time.monotonic()
    sent = [send() for send in flood]
    await settle(bot)
    watching.cancel()
    peak, after = max(sizes), megabytes(bot)
    answers = [[each.message.now, *(m.now for m in each.followups)] for each in sent]
    served = sum(any(answer.embeds or answer.files for answer in each) for each in answers)
    print(
        f"{served} of {len(sent)} exports, replays, analyses, reviews, puzzles and fresh starts "
        f"served in {time.monotonic() - began:.0f} s: {before:.0f} MB before, {peak:.0f} MB at "
        f"most = {peak / before:.2f}×, {after:.0f} MB after = {after / before:.2f}×",
        flush=True,
    )
    return peak < 450 and after < 1.25 * before


async def main(parts: list[str]) -> bool:
    async with running_bot() as (discord, bot):
        rooms = [Room(discord, bot) for _ in HISTORIES]
        for room, length in zip(rooms, HISTORIES, strict=True):
            await long_history(room, length)
        kept = "memory" not in parts or await memory(rooms)
        if kinds := [part for part in parts if part != "memory"]:
            kept &= await waits(rooms[-1], kinds)
        late = sum([not await sent.answered() for sent in discord.interactions])
        print(f"{late} of {len(discord.interactions)} acknowledgements were late")
    return kept and not late


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(sys.argv[1:] or ["memory", *KINDS])))
