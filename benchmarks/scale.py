"""A move, the leaderboard, stats, /play and a sweep with 1,000,000 matches and 100,000 players,
beside the same with a tenth of that. Target: at most 2×.

Half of the players are in one server, the hard case for a rank; the rest are in servers of 50.
One match in a hundred is live.
"""

import asyncio
import sqlite3
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from bot.engine.solvers import Solvers
from bot.features.home.service import HomeService
from bot.features.matches.clocks.service import ClockService
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Rating, Record, Table
from bot.features.servers.service import GuildService
from bot.features.tournaments.service import TournamentService
from tests.features.club import ALICE, BOB, GUILD, ONLY_SHARD, Club, caller, open_club

ROUNDS = 300


def guild_of(player: int, players: int) -> int:
    return GUILD if player < players // 2 else GUILD + (player // 50 << 22)


async def fill(path: str, players: int) -> None:
    """Multiplies one finished and one live match that the services themselves stored."""
    async with open_club(path, Solvers()) as club:
        await club.play(await club.start(game="ntt"), "a1=1", "a2=2", "b1=5", "b2=4", "c1=9")
        await club.play(await club.start(BOB, ALICE, game="ntt"), "a1=1", "a2=2")
    rng, total = Random(1), players * 10
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA cache_size = -500000")
        cursor = connection.execute("SELECT * FROM matches ORDER BY id")
        names = [column[0] for column in cursor.description]
        finished, live = (dict(zip(names, row, strict=True)) for row in cursor)
        for table in ("matches", "standings", "score_counts"):
            connection.execute(f"DELETE FROM {table}")

        def matches() -> Iterator[list[Any]]:
            for number in range(total):
                first = rng.randrange(players)
                second = first // 50 * 50 + (first + rng.randint(1, 49)) % 50
                row = (live if number % 100 == 99 else finished) | {
                    "id": number + 1,
                    "guild_id": guild_of(first, players),
                    "first_id": caller(first).player.id,
                    "second_id": caller(second).player.id,
                }
                for moment in ("created_at", "changed_at"):
                    row[moment] -= (total - number + 100_000) * 10**6
                yield list(row.values())

        connection.executemany(
            f"INSERT INTO matches VALUES ({','.join('?' * len(names))})", matches()
        )
        counts, as_json = Counter[tuple[int, int]](), TypeAdapter(Rating).dump_json
        for player in range(players):
            rating, person = Rating(rng.gauss(25, 6), 4, Record(10, 0, 10)), caller(player).player
            guild_id = guild_of(player, players)
            counts[guild_id, rating.score] += 1
            connection.execute(
                "INSERT INTO standings (guild_id, game, board, season, user_id, name, score, entry)"
                " VALUES (?, 'ntt', 'ratings', 1, ?, ?, ?, ?)",
                (guild_id, person.id, person.name, rating.score, as_json(rating).decode()),
            )
        connection.executemany(
            "INSERT INTO score_counts VALUES (?, 'ntt', 'ratings', 1, ?, ?)",
            [(*key, count) for key, count in counts.items()],
        )


async def one_round(club: Club, players: int, rng: Random, times: dict[str, list[float]]) -> None:
    async def timed(name: str, work: Awaitable[Any]) -> Any:
        began = time.perf_counter()
        result = await work
        times[name].append(time.perf_counter() - began)
        return result

    async def sweep() -> None:
        await services[ClockService].beat(ONLY_SHARD)
        await services[ClockService].overdue(ONLY_SHARD)
        await services.outbox.due(ONLY_SHARD, 100, (), ())
        await services[GuildService].purge(ONLY_SHARD)

    async def door() -> None:
        await services[HomeService].door(one, "ntt")
        await services[TournamentService].unfinished(one.guild_id)

    services = club.services
    one, other = (caller(number) for number in rng.sample(range(players // 2), 2))
    match = await timed("challenge and accept", club.start(one, other, game="ntt"))
    for move in ("a1=1", "a2=2", "b1=5", "b2=4"):
        match = await timed("move", club.play(match, move))
    await timed("finishing move", club.play(match, "c1=9"))
    board = await timed(
        "leaderboard", services[StandingService].leaderboard(one, "ntt", Table.RATINGS)
    )
    assert board.own and board.pages == players // 20
    assert (await timed("stats", services[StandingService].stats(one, "ntt", one.player))).ratings
    await timed("history", services[StandingService].history(one, "ntt"))
    await timed("/play", door())
    await timed("sweep", sweep())


async def main(folder: Path) -> bool:
    sizes, rng = (10_000, 100_000), Random(2)
    times: dict[int, dict[str, list[float]]] = {players: defaultdict(list) for players in sizes}
    async with AsyncExitStack() as stack:
        clubs = {}
        for players in sizes:
            await fill(path := str(folder / f"{players}.sqlite3"), players)
            began = time.perf_counter()
            clubs[players] = await stack.enter_async_context(open_club(path, Solvers()))
            size = (await asyncio.to_thread(Path(path).stat)).st_size
            print(
                f"{players * 10:,} matches: {size / 1e6:.0f} MB, "
                f"checked and opened in {time.perf_counter() - began:.1f} s"
            )
        for _ in range(ROUNDS):
            for players in sizes:
                await one_round(clubs[players], players, rng, times[players])
    ratios = []
    for name in times[sizes[0]]:
        small, large = (median(times[players][name]) * 1000 for players in sizes)
        ratios.append(large / small)
        print(f"{name:<22}{small:>7.2f} ms{large:>7.2f} ms{ratios[-1]:>7.2f}×")
    return max(ratios) <= 2


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(Path(scratch))))
