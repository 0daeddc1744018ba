"""What a flood of heavy requests does to another player, and to the bot's memory.

Targets: a wait for Hard of at most twice one heavy request; no acknowledgement late; memory under
450 MB, and back near where it was.

    python -m benchmarks.floods [ROUNDS]
"""

import asyncio
import sys
import time
from collections.abc import Callable
from random import Random
from statistics import median

from benchmarks.deadlines import copies_of_the_first
from benchmarks.ntt_large import random_position
from benchmarks.tables import megabytes, running_bot, until_idle
from tests.loopback import BotProcess, Discord, Interaction, Message, User
from tests.process.boards import buttons, moves
from tests.process.room import Room
from tests.process.store import sql

FLOOD, HISTORY = 15, 10_000
_PLACED, _TRIES = 3, 3
_LONGEST = [f"{pile}:1" for pile in "abcde" for _ in range(25)]
rng = Random(1)


def early_board(placed: int = _PLACED) -> str:
    cells = [str(number or ".") for number in random_position(placed, rng).cells]
    return "/".join(" ".join(cells[row : row + 4]) for row in range(0, 16, 4))


def analyse(room: Room, who: User) -> Interaction:
    return who.slash(room.channel, "ntt analyse", board=early_board())


async def one_tap_from_a_search(room: Room) -> Message:
    """A board against Hard, on which Alice has made half of her move."""
    options = {"difficulty": "hard", "size": 4, "side": "odd", "board": early_board(_PLACED - 1)}
    board = await room.answer(room.alice.slash(room.channel, "ntt ai", **options))
    await room.alice.click(board, custom_id=rng.choice(buttons(board.now, "pick")).custom_id)
    await board.until(lambda now: buttons(now, "move"), 60)
    return board


def move(room: Room, board: Message) -> Interaction:
    return room.alice.click(board, custom_id=rng.choice(buttons(board.now, "move")).custom_id)


async def seconds_for_hard(room: Room, board: Message) -> float:
    tap = move(room, board)
    await board.until(lambda now: len(moves(now) or ()) > _PLACED, 300)
    return board.now.shown_at - tap.sent_at


async def seconds_for_analysis(room: Room) -> float:
    command = analyse(room, room.alice)
    return (await room.answer(command)).now.shown_at - command.sent_at


async def waits(discord: Discord, bot: BotProcess) -> bool:
    """The flood of moves comes last, since it is never refused and takes long to drain."""
    flooder, other, kept = Room(discord, bot), Room(discord, bot), True
    others = [await one_tap_from_a_search(other) for _ in range(3 * _TRIES)]
    own = [await one_tap_from_a_search(flooder) for _ in range(FLOOD)]
    analysis = median([await seconds_for_analysis(other) for _ in range(_TRIES)])
    hard = median([await seconds_for_hard(other, others.pop()) for _ in range(_TRIES)])
    print(f"Alone: an analysis {analysis:.2f} s, Hard's move {hard:.2f} s")
    floods: dict[str, Callable[[], list[Interaction]]] = {
        "analyses": lambda: [analyse(flooder, flooder.alice) for _ in range(FLOOD)],
        "moves against Hard": lambda: [move(flooder, own.pop()) for _ in range(len(own))],
    }
    for name, flood in floods.items():
        waited = []
        for _ in range(_TRIES):
            sent = flood()
            await asyncio.sleep(0.3)
            waited.append(await seconds_for_hard(other, others.pop()) / max(analysis, hard))
            await asyncio.gather(*(request.answered() for request in sent))
        print(
            f"Hard's move during one person's {FLOOD} {name}: {median(waited):.2f}× the heavier "
            f"of those (the slowest of {_TRIES}: {max(waited):.2f}×)"
        )
        kept &= median(waited) <= 2
    return kept


async def long_history(room: Room) -> None:
    """Alice and Bob have many finished matches, and the first has 125 moves."""
    board = await room.match(piles="25 25 25 25 25")
    await sql(room.bot.database, f"UPDATE matches SET moves = '{' '.join(_LONGEST[:-1])}'")
    await room.answer(room.alice.slash(room.channel, "nim move", pile="e", take=1))
    await room.until_stored(board, lambda row: row["status"] == "finished")
    usual = f"'{' '.join(_LONGEST[:12])}'"
    await sql(
        room.bot.database,
        copies_of_the_first(HISTORY, moves=usual, due_at="NULL", message_id="NULL"),
    )


async def every_request(room: Room, who: User, count: int) -> list[Interaction]:
    """A match is shared once in a channel, so each replay gets a channel of its own."""
    reviews: list[Message] = []
    for _ in range(count):
        reviews.append(
            await room.answer(who.slash(room.guild.add_channel(), "nim review", match=1))
        )
    page = await room.answer(who.slash(room.channel, "ntt privacy"))
    sent = []
    for review in reviews:
        guest = room.discord.add_user(f"Guest{rng.getrandbits(32)}")
        sent += who.click(review, "Share"), who.click(page, "Export"), analyse(room, guest)
        sent.append(guest.slash(room.channel, "tactix puzzle", difficulty="hard"))
        sent.append(guest.slash(room.channel, "ntt open", start="fresh"))
    return sent


async def settle(bot: BotProcess) -> None:
    await until_idle(bot)
    await asyncio.sleep(6)  # The bot trims its heap a while after heavy work.


async def memory(discord: Discord, bot: BotProcess, rounds: int) -> bool:
    room, sizes = Room(discord, bot), [0.0]
    print(f"Idle: {megabytes(bot):.0f} MB")
    await long_history(room)
    await every_request(room, room.alice, 1)
    await settle(bot)
    before = megabytes(bot)

    async def watch() -> None:
        while True:
            sizes.append(megabytes(bot))
            await asyncio.sleep(0.05)

    watching, began, sent = asyncio.create_task(watch()), time.monotonic(), 0
    for _ in range(rounds):
        floods = [every_request(room, who, 5) for who in (room.alice, room.bob)]
        sent += sum(map(len, await asyncio.gather(*floods)))
        await asyncio.sleep(1)
        await until_idle(bot)
    await settle(bot)
    watching.cancel()
    peak, after = max(sizes), megabytes(bot)
    print(
        f"{sent} replays, exports, analyses, puzzles and fresh starts in "
        f"{time.monotonic() - began:.0f} s: {before:.0f} MB before, {peak:.0f} MB at most = "
        f"{peak / before:.2f}×, {after:.0f} MB after = {after / before:.2f}×"
    )
    return peak < 450 and after < 1.25 * before


async def main(rounds: int = 4) -> bool:
    kept = True
    for measure in (lambda discord, bot: memory(discord, bot, rounds), waits):
        async with running_bot() as (discord, bot):
            kept &= await measure(discord, bot)
            late = sum([not await sent.answered() for sent in discord.interactions])
            print(f"{late} of {len(discord.interactions)} acknowledgements were late", flush=True)
            kept &= not late
    return kept


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(*map(int, sys.argv[1:]))))
