"""10,000 deadlines of every kind fall due together, beside the 10 s allowed to store the results.

python -m benchmarks.deadlines [MATCHES]
"""

import asyncio
import sys
import time
from collections.abc import Iterator

from benchmarks.tables import cpu_seconds, running_bot
from db.schema import matches
from tests.loopback import Channel, Message
from tests.process.boards import match_id
from tests.process.room import Room, now
from tests.process.store import SECOND, sql

ALLOWED, SERVERS = 10, 100
MIX = {"rated": 45, "unplayed": 20, "first legs": 20, "computer": 10, "challenges": 5}
"""In each hundred. Unplayed matches are rated too, and every third is its mover's third."""


def copies_of(original: int, each: int, **own: object) -> str:
    """``own`` has SQL for the columns that differ, in which ``i`` is the number of the copy."""
    names = [column.name for column in matches.c if column.name != "id"]
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {each})"
    return (
        f"INSERT INTO matches ({', '.join(names)}) {numbers} "
        f"SELECT {', '.join(str(own.get(name, name)) for name in names)} FROM matches, n "
        f"WHERE id = {original}"
    )


async def originals(room: Room) -> dict[str, int]:
    """A match of each kind in the mix."""
    against_easy = room.alice.slash(room.channel, "nim ai", difficulty="easy", side="first")
    boards = {
        "computer": await room.answer(against_easy),
        "rated": await room.match(played=2),
        "unplayed": await room.match(),
        "first legs": await room.match(played=2, legs=2),
        "challenges": await room.answer(room.challenge()),
    }
    await sql(room.bot.database, "UPDATE matches SET stakes = 'rated' WHERE second_id IS NOT NULL")
    return {kind: match_id(board.now) for kind, board in boards.items()}


def falling_due(ids: dict[str, int], channel: Channel, each: int) -> Iterator[str]:
    """A server's share, each with a board. Their deadline is 0, and they are not yet due."""
    for number, (kind, share) in enumerate(MIX.items()):
        boards = [Message(channel, {"content": kind}, {}) for _ in range(each * share // 100)]
        if boards:
            own = " ".join(f"WHEN {i} THEN {board.id}" for i, board in enumerate(boards, 1))
            person = f"{channel.id * 2 + number * 10**6} + 2 *"
            yield copies_of(
                ids[kind],
                len(boards),
                guild_id=channel.guild.id,
                channel_id=channel.id,
                message_id=f"CASE i {own} END",
                first_id=f"{person} ((i + 2) / 3)" if kind == "unplayed" else f"{person} i",
                second_id="NULL" if kind == "computer" else f"{person} i + 1",
                deadline=0,
            )


async def main(count: int = 10_000) -> bool:
    async with running_bot() as (discord, bot):
        room = Room(discord, bot)
        ids = await originals(room)
        channels = [discord.add_guild().add_channel() for _ in range(SERVERS)]
        await sql(
            bot.database, *(q for c in channels for q in falling_due(ids, c, count // SERVERS))
        )
        deadline = now() + 3 * SECOND
        due = f"UPDATE matches SET deadline = {deadline} WHERE deadline = 0"
        total = len(await sql(bot.database, f"{due} RETURNING id"))
        cpu, delays = cpu_seconds(bot), []
        unfinished = f"SELECT id FROM matches WHERE deadline = {deadline} ORDER BY id DESC LIMIT 1"
        while await sql(bot.database, unfinished):
            await (command := room.alice.slash(room.channel, "nim help")).answered()
            delays.append(command.delay)
            await asyncio.sleep(0.25)
        stored, cpu = time.time() - deadline / SECOND, cpu_seconds(bot) - cpu
        (results,) = await sql(
            bot.database,
            "SELECT count(reason) AS ended, count(first_after) AS rated, "
            "count(CASE WHEN reason = 'aborted' THEN 1 END) AS aborted, "
            "count(CASE WHEN leg = 1 THEN reason END) AS legs, "
            "min(CASE WHEN reason IS NOT NULL THEN changed_at END) AS first FROM matches",
        )
        shown = sum(len(board.versions) > 1 for c in channels for board in c.messages)
    assert results["ended"] == total, results
    noticed = (results["first"] - deadline) / SECOND
    print(
        f"{total:,} results were stored {stored:.1f} s after their deadline = "
        f"{stored / ALLOWED:.2f} of the {ALLOWED} s allowed; the sweep began after "
        f"{noticed:.1f} s, and took {cpu:.1f} s of CPU\n"
        f"{results['rated']:,} moved ratings, {results['aborted']:,} were aborted, "
        f"{results['legs']:,} were first legs, and {shown:,} boards had been redrawn"
    )
    answered = [delay for delay in delays if delay is not None]
    print(
        f"Meanwhile {len(delays) - len(answered)} of {len(delays)} commands were late; "
        f"the slowest took {max(answered) / 3:.2f} of Discord's deadline"
    )
    return stored <= ALLOWED and answered == delays


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(*map(int, sys.argv[1:]))))
