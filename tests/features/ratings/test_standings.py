import asyncio
import json
from collections import defaultdict
from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.features.matches import errors
from bot.features.matches.computer import ComputerService
from bot.features.privacy.service import PrivacyService
from bot.features.puzzles.results import StreakService
from bot.features.puzzles.service import PuzzleService
from bot.features.ratings.service import StandingService
from bot.features.ratings.standings import Record, Table
from bot.features.servers.service import GuildService
from bot.games.players import ERASED
from bot.games.rules import Seat
from bot.render.theme import PRESETS
from tests.features.club import ALICE, BOB, CAROL, GUILD, ONLY_SHARD, caller, open_club


async def whole_table(club, viewer=ALICE):
    read = club.services[StandingService].leaderboard
    pages = (await read(viewer, "nim", Table.RATINGS)).pages
    return [
        s
        for p in range(pages)
        for s in (await read(viewer, "nim", Table.RATINGS, None, p)).standings
    ]


async def test_results_at_the_same_moment_give_the_ratings_of_their_history(club):
    rng, people = Random(2), [caller(n) for n in range(1, 6)]
    live = [await club.start(*rng.sample(people, 2), piles="1 1") for _ in range(24)]
    finished = await asyncio.gather(*(club.play(match, "a:1", "b:1") for match in live))

    model = PlackettLuce()
    skills = defaultdict(model.rating)
    for match in sorted(finished, key=lambda match: match.changed_at):
        loser, winner = match.players
        (skills[winner],), (skills[loser],) = model.rate([[skills[winner]], [skills[loser]]])
    listed = {s.player: (s.entry.mu, s.entry.sigma) for s in await whole_table(club)}
    assert listed == {player: pytest.approx((s.mu, s.sigma)) for player, s in skills.items()}


async def test_equal_scores_share_a_rank_across_pages_and_after_an_erasure(club):
    for n in range(12):
        await club.beat(caller(10 + n), caller(40 + n))
    await club.beat(caller(10), caller(11))
    for erased in (None, caller(10), caller(12)):
        if erased:
            await club.services[PrivacyService].erase(erased.player)
        table = await whole_table(club)
        scores = [standing.entry.score for standing in table]
        assert scores == sorted(scores, reverse=True)
        assert [s.rank for s in table] == [
            1 + sum(other > score for other in scores) for score in scores
        ]
        last = table[-1]
        own = await club.services[StandingService].leaderboard(
            caller(last.player.id % 100), "nim", Table.RATINGS
        )
        assert own.own == last
    assert len(table) == 22


async def test_stats_and_history(club):
    played = [
        await club.beat(ALICE, BOB),
        await club.beat(BOB, ALICE),
        await club.beat(ALICE, CAROL),
    ]
    stats = await club.services[StandingService].stats(BOB, "nim", ALICE.player)
    assert stats.by_seat == {Seat.FIRST: Record(0, 0, 1), Seat.SECOND: Record(2, 0, 0)}
    assert stats.by_opponent == {BOB.player: Record(1, 0, 1), CAROL.player: Record(1, 0, 0)}
    after = [match.ratings[match.seat_of(ALICE.player)][1] for match in played]
    assert [rating for _, rating in stats.ratings] == [1500, *after]
    assert (await club.services[StandingService].history(ALICE, "nim")).matches == played[::-1]
    assert (await club.services[StandingService].history(ALICE, "ntt")).matches == []


async def test_erasure_reaches_every_server_and_keeps_the_opponents_side(club):
    privacy, elsewhere = club.services[PrivacyService], GUILD + 1
    await club.beat(ALICE, BOB)
    await club.beat(caller(1, elsewhere), caller(3, elsewhere))
    await club.services[PuzzleService].daily(ALICE, "nim")
    assert len(json.loads((await privacy.export(ALICE.player))[0].data)["matches"]) == 3
    await privacy.erase(ALICE.player)
    exported = json.loads((await privacy.export(ALICE.player))[0].data)
    assert (exported["matches"], exported["standings"]) == ([], [])
    (kept,) = (await club.services[StandingService].history(BOB, "nim")).matches
    assert kept.players == (BOB.player, ERASED) and kept.moves == ("a:1", "b:1")


async def test_a_daily_puzzle_is_begun_once_and_makes_a_streak(club):
    services = club.services
    attempts = await asyncio.gather(
        *(services[PuzzleService].daily(ALICE, "nim") for _ in range(3))
    )
    (match,) = {attempt.id: attempt for attempt in attempts}.values()
    while not match.outcome:
        move = await services[ComputerService].think(match)
        mine = not match.computer_to_move
        match = await (
            club.play(match, move) if mine else services[ComputerService].play(match, move)
        )
    today = await services[GuildService].today(GUILD)
    assert (await services[StreakService].streak(match)).current(today) == 1


async def test_settings_persist(club, database_url, solvers):
    chosen = await club.services[GuildService].set(
        GUILD, theme=PRESETS["paper"], reminders=False, puzzle_channel_id=GUILD + 9
    )
    async with open_club(database_url, solvers) as other:
        assert await other.services[GuildService].settings(GUILD) == chosen


async def test_only_a_server_that_removed_the_bot_for_good_is_purged(club):
    guilds = club.services[GuildService]
    stayed, left, returned, _commands_only, reinstalled = ids = [GUILD + n for n in range(5)]
    played = [await club.beat(caller(1, g), caller(2, g)) for g in ids]
    await guilds.reconcile(ONLY_SHARD, {stayed, left, returned, reinstalled})
    await guilds.reconcile(ONLY_SHARD, {stayed})  # Removed while the bot was off.
    club.clock.advance(days=20)
    await guilds.joined(returned)
    await club.start(caller(1, reinstalled), caller(2, reinstalled))
    club.clock.advance(days=11)
    for _ in ids:
        await guilds.purge(ONLY_SHARD)

    for guild_id, match in zip(ids, played, strict=True):
        assert len(await whole_table(club, caller(1, guild_id))) == (0 if guild_id == left else 2)
        if guild_id != left:
            assert await club.reload(match) == match
    with pytest.raises(errors.NoSuchMatch):
        await club.reload(played[1])
