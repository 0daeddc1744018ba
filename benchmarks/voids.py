"""Another player's longest wait during a void and an erasure, beside a quiet spell. Target: 0.25 s.

    python -m benchmarks.voids [MATCHES [PLAYERS]]

One server on SQLite has that many rated matches in one season. A result from lately is voided, and
then its first, which reaches everyone. Then a player is erased.
Two others finish one rated match after another.
"""

import asyncio
import gc
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import replace
from datetime import timedelta
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from bot.engine.solvers import Solvers
from bot.features.matches.requests import Ref
from bot.features.matches.rows import to_row
from bot.features.moderation.voiding import VoidService
from bot.features.privacy.service import PrivacyService
from bot.features.ratings import store
from bot.features.ratings.skills import Skills
from bot.features.ratings.standings import Rating, Table, rate
from bot.games.players import Human
from db.schema import matches
from tests.features.club import ALICE, BOB, GUILD, Club, caller, open_club


async def fill(club: Club, count: int, players: int) -> int:
    """Returns the id of the first match."""
    model = await club.beat(caller(4), caller(5))
    assert model.outcome and model.season
    rng, people = Random(1), [caller(10 + n).player for n in range(players)]
    ratings, write = defaultdict[Human, Rating](Rating), club.services.database.write
    for start in range(0, count, 5000):
        rows = []
        for number in range(start, min(start + 5000, count)):
            one, other = rng.sample(people, 2)
            first, second = ratings[one], ratings[other]
            ratings[one], ratings[other] = rate(first, second, model.outcome.winner, model.edge)
            shown = (first.score, ratings[one].score), (second.score, ratings[other].score)
            at = model.changed_at - timedelta(seconds=count - number)
            played = replace(model, players=(one, other), ratings=shown, changed_at=at)
            rows.append(to_row(replace(played, skills=str(Skills((first, second))))))
        await write(lambda session, rows=rows: session.change_each(insert(matches), rows))
    key = store.key_for(GUILD, model.game, Table.RATINGS, model.season)
    entries = {(key, person): rating for person, rating in ratings.items()}
    await write(lambda session: store.put(session, entries, model.changed_at))
    return model.id + 1


async def longest_wait(club: Club, name: str, work: Awaitable[object]) -> None:
    began, cpu = time.perf_counter(), time.process_time()
    task, waits = asyncio.ensure_future(work), []
    while not task.done():
        asked = time.perf_counter() + 0.05
        await asyncio.sleep(0.05)
        await club.beat(ALICE, BOB)
        waits.append(time.perf_counter() - asked)
    await task
    took, cpu = time.perf_counter() - began, time.process_time() - cpu
    print(f"{name:8} longest wait {max(waits):.2f} s; took {took:.1f} s, {cpu:.1f} s of CPU")


async def main(count: int = 200_000, players: int = 1000) -> None:
    with TemporaryDirectory() as folder:
        async with open_club(f"{folder}/db", Solvers()) as club:
            first = await fill(club, count, players)
            gc.freeze()  # These three as in bot/cli/run.py.
            gc.set_threshold(700, 10, 100)
            sys.setswitchinterval(0.001)

            async def erase() -> None:
                await club.services[PrivacyService].erase(caller(10).player)
                await asyncio.sleep(3)  # The file's rebuild goes on in the background.

            await longest_wait(club, "quiet", asyncio.sleep(3))
            for name, match_id in (("lately", first + count - players), ("first", first)):
                void = club.services[VoidService].void(ALICE, Ref(match_id))
                await longest_wait(club, name, void)
            await longest_wait(club, "erasure", erase())


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
