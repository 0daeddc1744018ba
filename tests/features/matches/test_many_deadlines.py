from dataclasses import replace

from sqlalchemy import select

from bot.features.challenges.service import ChallengeService
from bot.features.matches.board_rows import BOARD
from bot.features.matches.boards import BoardService
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.clocks.store import beat
from bot.features.matches.requests import Ref
from bot.features.people import block_store as bars
from bot.features.ratings import store as standings
from bot.games.outcome import Reason
from db.schema import Instant, matches, score_counts
from db.schema import standings as rows
from tests.features.club import GUILD, ONLY_SHARD, caller


async def fill(club, guild):
    """A server with every kind of deadline, and players in every state. Gives the matches' ids."""
    people = [caller(number, guild) for number in range(1, 7)]
    one, two, removed, banned, banned_newcomer, _ = people
    await club.beat(one, removed)
    await club.beat(banned, two)
    begun = []
    for number, first in enumerate(people):
        for second in people[number + 1 :]:
            begun.append(await club.play(await club.start(first, second), "a:1", "b:1"))
    begun.append(await club.play(await club.start(one, two, rated=False), "a:1", "b:1"))
    begun += [await club.start(two, one, piles=f"3 4 {n}") for n in range(5, 9)]  # Never played.
    begun.append(await club.start(one, two, piles="3 4 9"))  # Only the absent player is blamed.
    for played in ((), ("a:1", "b:1")):
        terms = replace(club.terms(piles=f"5 6 {7 + len(played)}"), legs=2)
        offer = await club.services[ChallengeService].start(removed, one.player, terms)
        first_leg = await club.services[ChallengeService].accept(one, Ref(offer.match.id))
        assert first_leg.leg.number == 1
        begun.append(await club.play(await club.show(first_leg), *played))
    offer = await club.services[ChallengeService].start(one, two.player, club.terms(piles="9 8"))

    async def moderate(session):
        await standings.mark_removed(session, guild, removed.player.id, [1])
        for who in (banned, banned_newcomer):
            await bars.ban(session, guild, who.player.id)
            await standings.mark_banned(session, guild, who.player.id, True)

    await club.services.database.write(moderate)
    return [match.id for match in (*begun, offer.match)]


async def tables(club, guild):
    """Without ids and times, which differ from server to server."""

    async def read(session):
        found = []
        for table in (matches, rows, score_counts):
            kept = [
                c
                for c in table.c
                if c.name not in ("id", "guild_id") and not isinstance(c.type, Instant)
            ]
            query = select(*kept).where(table.c.guild_id == guild).order_by(*table.primary_key)
            stored = await session.rows(query)
            found.append([tuple(row) for row in stored if getattr(row, "players", 1)])
        return found

    return await club.services.database.read(read)


async def test_deadlines_stored_together_equal_those_stored_one_by_one_and_owe_their_boards(club):
    clocks = club.services[ClockService]
    together, singly = await fill(club, GUILD), await fill(club, GUILD + 1)
    await clocks.beat(ONLY_SHARD)
    await clocks.run_out(together, ONLY_SHARD)
    assert await tables(club, GUILD) == await tables(club, GUILD + 1)

    club.clock.advance(days=2)
    await club.services.database.write(lambda s: beat(s, ONLY_SHARD, club.clock()))
    await clocks.beat(ONLY_SHARD)
    assert await clocks.overdue(ONLY_SHARD) == together + singly
    for _ in range(2):
        await clocks.run_out(together, ONLY_SHARD)
    for match_id in singly:
        await clocks.run_out([match_id], ONLY_SHARD)
    ended = [await club.services[BoardService].load(match_id) for match_id in singly]
    assert {m.outcome.reason for m in ended} == {Reason.TIMED_OUT, Reason.ABORTED, Reason.EXPIRED}
    assert await tables(club, GUILD) == await tables(club, GUILD + 1)
    assert await clocks.overdue(ONLY_SHARD) == []
    assert set(together) <= {row.id for row in await club.due(BOARD)}


async def test_no_deadline_is_stored_while_time_is_owed(club):
    ids = await fill(club, GUILD)
    await club.services[ClockService].beat(ONLY_SHARD)
    club.clock.advance(days=2)  # As on a machine that was suspended.
    await club.services[ClockService].run_out(ids, ONLY_SHARD)
    assert await club.services[ClockService].overdue(ONLY_SHARD) == ids


async def test_aborts_stored_together_count_earlier_ones_of_that_server_only(club):
    async def reasons(*guilds):
        clocks = club.services[ClockService]
        begun = [
            await club.start(caller(1, guild), caller(other, guild))
            for other, guild in enumerate(guilds, 2)
        ]
        club.clock.advance(days=2)
        await club.services.database.write(lambda s: beat(s, ONLY_SHARD, club.clock()))
        await clocks.beat(ONLY_SHARD)
        await clocks.run_out([match.id for match in begun], ONLY_SHARD)
        return [(await club.reload(match)).outcome.reason for match in begun]

    await club.services[ClockService].beat(ONLY_SHARD)
    assert await reasons(GUILD) == [Reason.ABORTED]
    assert await reasons(GUILD + 1, GUILD, GUILD + 1, GUILD) == [
        *[Reason.ABORTED] * 3,
        Reason.TIMED_OUT,
    ]
