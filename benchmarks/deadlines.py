"""10,000 rated matches whose deadlines fall due together, beside the 10 s allowed to store them.

python -m benchmarks.deadlines [MATCHES]
"""

import asyncio
import sys
import time

from benchmarks.tables import cpu_seconds, running_bot
from db.schema import matches
from tests.process.room import Room, now
from tests.process.store import SECOND, sql

ALLOWED, SERVERS = 10, 100


def copies_of(match_id: int, each: int, **own: object) -> str:
    """``own`` has SQL for the columns that differ, in which ``i`` is the number of the copy."""
    names = [column.name for column in matches.c if column.name != "id"]
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {each})"
    return (
        f"INSERT INTO matches ({', '.join(names)}) {numbers} "
        f"SELECT {', '.join(str(own.get(name, name)) for name in names)} FROM matches, n "
        f"WHERE id = {match_id}"
    )


def falling_due(each: int, guild_id: int, deadline: int) -> str:
    """Each between two people of its own, and with no board."""
    people = {"first_id": f"{guild_id} + 2 * i", "second_id": f"{guild_id} + 2 * i + 1"}
    times = {"deadline": deadline, "due_at": deadline}
    return copies_of(1, each, guild_id=guild_id, message_id="NULL", **people, **times)


async def main(count: int = 10_000) -> bool:
    async with running_bot() as (discord, bot):
        room = Room(discord, bot)
        await room.match(played=2)
        deadline, each = now() + 3 * SECOND, count // SERVERS
        guilds = [discord.add_guild() for _ in range(SERVERS)]
        await sql(
            bot.database,
            "UPDATE matches SET stakes = 'rated'",
            *(falling_due(each, guild.id, deadline) for guild in guilds),
        )
        cpu, delays = cpu_seconds(bot), []
        unfinished = "SELECT id FROM matches WHERE id > 1 AND status = 'live' LIMIT 1"
        while await sql(bot.database, unfinished):
            await (command := room.alice.slash(room.channel, "nim help")).answered()
            delays.append(command.delay)
            await asyncio.sleep(0.25)
        stored, cpu = time.time() - deadline / SECOND, cpu_seconds(bot) - cpu
        (results,) = await sql(
            bot.database,
            "SELECT count(*) AS rated, min(changed_at) AS first FROM matches "
            "WHERE reason = 'timed-out' AND first_after IS NOT NULL",
        )
    assert results["rated"] == each * SERVERS, results
    noticed = (results["first"] - deadline) / SECOND
    print(
        f"{results['rated']:,} rated results were stored {stored:.1f} s after their deadline = "
        f"{stored / ALLOWED:.2f} of the {ALLOWED} s allowed; the sweep began after "
        f"{noticed:.1f} s, and took {cpu:.1f} s of CPU"
    )
    answered = [delay for delay in delays if delay is not None]
    print(
        f"Meanwhile {len(delays) - len(answered)} of {len(delays)} commands were late; "
        f"the slowest took {max(answered) / 3:.2f} of Discord's deadline"
    )
    return stored <= ALLOWED and answered == delays


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(*map(int, sys.argv[1:]))))
