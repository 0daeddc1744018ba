"""Tournaments through the services, on both databases."""

import asyncio
import json
from collections import defaultdict
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from bot.features.challenges.limits import Banned
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.service import MatchService
from bot.features.notices.service import NoticeService
from bot.features.people import block_store as bars
from bot.features.privacy.service import PrivacyService
from bot.features.ratings.service import StandingService
from bot.features.servers.service import GuildService
from bot.features.tournaments import store as tournaments
from bot.features.tournaments.champions import ChampionService
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules import (
    Exit,
    Format,
    Result,
    Stage,
    Tournament,
    errors,
    standings,
)
from bot.features.tournaments.rules.event import Plan
from bot.features.tournaments.rules.news import News
from bot.features.tournaments.service import MOST_UNFINISHED, EventRef, TournamentService
from bot.games import GAMES
from bot.games.players import ERASED
from db import schema
from tests.features.club import ALICE, BOB, GUILD, ONLY_SHARD, caller, open_club

SECOND_WINS = GAMES["nim"].variant({"piles": "1 1"}, None).key
NTT = GAMES["ntt"].variant({}, None).key


async def opened(club, players, format=Format.SWISS, rounds=None, **plan):
    plan = Plan(**{"variant": SECOND_WINS, "fresh": False, "legs": 1} | plan)
    event = await club.services[TournamentService].create(
        ALICE, Tournament.create(format, rounds), plan
    )
    for number in range(1, players + 1):
        await club.services[TournamentService].join(caller(number), EventRef(event.id))
    return EventRef(event.id)


async def started(club, *args, **plan):
    ref = await opened(club, *args, **plan)
    await club.services[TournamentService].start(ALICE, ref)
    return await club.services[RoundService].advance(ref.id)


async def live(club):
    """Oldest first, each with its board posted."""
    found = await club.services[MatchService].unfinished_in_guild(GUILD)
    for match in found:
        await club.services[NoticeService].claim_announcement(match)
        await club.services[MatchService].place(match, match.venue, 1000 + match.id)
    return [await club.reload(match) for match in reversed(found)]


async def play_all(club):
    while matches := await live(club):
        for match in matches:
            while not match.outcome:
                match = await club.play(match, str(match.rules.moves(match.position)[0]))


async def run_out(club, match):
    club.clock.advance(minutes=4)
    await club.services[NoticeService].claim(match.id)  # A first move's clock waits for this.
    club.clock.advance(minutes=6)
    await club.services.database.write(lambda s: s.change(schema.heartbeats.delete()))
    await club.services[ClockService].beat(ONLY_SHARD)
    await club.services[ClockService].tend(match.id, ONLY_SHARD)


async def count(club, table):
    query = select(func.count()).select_from(table)
    return await club.services.database.read(lambda session: session.value(query))


def results(event):
    return [pairing.result for pairing in event.tournament.pairings]


@pytest.mark.parametrize("format", list(Format))
async def test_each_format_runs_to_a_title_with_a_restart_at_every_step(
    database_url, solvers, format
):
    async with open_club(database_url, solvers) as club:
        ref = await opened(club, 5, format)
        event = await club.services[TournamentService].start(ALICE, ref)
    for _ in range(10):
        async with open_club(database_url, solvers, club.clock) as club:
            assert await club.services[RoundService].due(ONLY_SHARD, 10) == [ref.id]
            event = await club.services[RoundService].advance(ref.id)
            await club.services[RoundService].rest(event)
            assert await club.services[RoundService].due(ONLY_SHARD, 10) == []
            await play_all(club)
            if event.stage is Stage.FINISHED:
                stats = await club.services[StandingService].stats(ALICE, "nim", event.champions[0])
                assert await count(club, schema.matches) == len(event.series)
                break
    assert set(results(event)) == {Result.SECOND_WON, Result.BYE}
    assert len(event.series) == {"swiss": 6, "knockout": 4, "round-robin": 10}[format]
    assert [title.player for title in stats.titles] == event.champions[:1]


async def test_a_round_is_paired_once_however_many_try(club):
    ref = await opened(club, 6)
    await club.services[TournamentService].start(ALICE, ref)
    for paired in (3, 6):
        await asyncio.gather(*(club.services[RoundService].advance(ref.id) for _ in range(4)))
        assert await count(club, schema.matches) == paired
        await play_all(club)


async def test_a_round_shares_one_fresh_start_and_the_next_has_another(club):
    event = await started(club, 6, variant=NTT, fresh=True, legs=2)
    starts = defaultdict(set)
    for round in (1, 2):
        for match in await live(club):
            assert match.rated and match.preset and match.leg
            starts[round].add(match.moves)
        await play_all(club)
        await club.services[RoundService].advance(event.id)
    assert len(starts[1]) == len(starts[2]) == 1 and starts[1] != starts[2]


async def test_a_series_is_scored_for_the_person_whatever_their_seat_in_the_last_leg(club):
    event = await started(club, 2, legs=2)
    (first_leg,) = await live(club)
    loser = Caller(first_leg.players[0], first_leg.venue)
    await club.play(first_leg, "a:1", "b:1")
    assert results(await club.services[RoundService].advance(event.id)) == [None]
    (second_leg,) = await live(club)
    await club.services[MatchService].resign(loser, Ref(second_leg.id))
    event = await club.services[RoundService].advance(event.id)
    assert results(event) == [Result.SECOND_WON] and event.champions == [first_leg.players[1]]


async def test_a_knockout_seeds_by_the_latest_ratings_and_replays_a_tie_afresh(club):
    ref = await opened(club, 2, Format.KNOCKOUT, legs=2)
    match = await club.start(ALICE, BOB)
    match = await club.play(match, "a:1", "b:1")
    await club.services[MatchService].resign(ALICE, Ref(match.id))
    event = await club.services[TournamentService].start(ALICE, ref)
    assert event.entrant(BOB.player).seed == 1
    await club.services[RoundService].advance(ref.id)
    await play_all(club)
    assert results(await club.services[RoundService].advance(ref.id)) == [Result.DRAWN, None]
    (replay,) = await live(club)
    assert replay.fresh and replay.variant != SECOND_WINS


async def test_a_no_show_loses_and_is_withdrawn_the_second_time(club):
    event = await started(club, 4, Format.ROUND_ROBIN)
    for _ in range(2):
        (match,) = [match for match in await live(club) if BOB.player in match.players]
        if match.players[0] != BOB.player:
            await club.play(match, "a:1")
        await run_out(club, match)
        await play_all(club)
        event = await club.services[RoundService].advance(event.id)
    row = next(r for r in standings(event.tournament) if r.entrant == event.entrant(BOB.player))
    assert (row.entrant.withdrawn, row.points) == (Exit.NO_SHOWS, 0)
    assert len(await live(club)) == 1


async def test_nobody_is_a_no_show_at_a_board_that_is_gone(club):
    event = await started(club, 2)
    (match,) = await live(club)
    await club.services[MatchService].place(match, match.venue, None)
    await run_out(club, match)
    event = await club.services[RoundService].advance(event.id)
    assert (results(event), event.stage) == ([Result.VOID], Stage.FINISHED)


async def test_a_knockout_that_a_moderator_keeps_ending_goes_to_the_higher_seed(club):
    event = await started(club, 2, Format.KNOCKOUT)
    for _ in range(3):
        (match,) = await live(club)
        await club.play(match, str(match.rules.moves(match.position)[0]))
        await club.services[MatchService].end(ALICE, Ref(match.id))
        event = await club.services[RoundService].advance(event.id)
    assert results(event) == [Result.VOID] * 3 and event.entrant(*event.champions).seed == 1


async def test_a_late_joiner_plays_from_the_next_round_but_a_leaver_cannot_return(club):
    event = await started(club, 4)
    ref = EventRef(event.id)
    await club.services[TournamentService].join(caller(5), ref)
    await club.services[TournamentService].leave(BOB, ref)
    with pytest.raises(errors.NoWayBack):
        await club.services[TournamentService].join(BOB, ref)
    await club.services[RoundService].advance(event.id)
    await play_all(club)
    await club.services[RoundService].advance(event.id)
    playing = {person for match in await live(club) for person in match.people}
    assert playing == {caller(number).player for number in (1, 3, 4, 5)}


async def test_a_ban_forfeits_though_the_board_is_ended_and_bars_joining(club):
    event = await started(club, 2)
    (match,) = await live(club)

    async def ban(session):
        await bars.ban(session, GUILD, BOB.player.id)
        await tournaments.remove_player(session, GUILD, BOB.player.id, club.clock())

    await club.services.database.write(ban)
    await club.services[MatchService].end(ALICE, Ref(match.id))
    (pairing,) = (await club.services[RoundService].advance(event.id)).tournament.pairings
    assert pairing.absent == (event.entrant(BOB.player).number,)
    with pytest.raises(Banned):
        await club.services[TournamentService].join(BOB, await opened(club, 0))


async def champions(club):
    titles = await club.services[ChampionService].latest(GUILD)
    return [title.player for title in titles]


async def won_final(club):
    event = await started(club, 2, Format.KNOCKOUT)
    await play_all(club)
    return await club.services[RoundService].advance(event.id)


async def test_voiding_the_final_takes_the_title_away_and_leaves_both_finalists_second(club):
    event = await won_final(club)
    assert await champions(club) == event.champions != []
    (series,) = event.series.values()
    await club.services.database.write(lambda s: tournaments.void(s, series, club.clock()))
    event = await club.services[RoundService].advance(event.id)
    assert await champions(club) == [] and event.news is News.CORRECTED
    assert event.podium == [(2, ALICE.player), (2, BOB.player)]


async def test_places_that_were_stored_under_other_rules_are_corrected(club):
    event = await won_final(club)
    assert event.news is None
    unmoved = update(schema.tournament_entrants).values(moved=False)
    await club.services.database.write(lambda session: session.change(unmoved))
    assert (await club.services[RoundService].advance(event.id)).news is News.CORRECTED
    assert await champions(club) == []


@pytest.mark.parametrize("moves", [0, 1])
async def test_a_no_shows_opponent_is_champion_only_after_a_move(club, moves):
    event = await started(club, 2, Format.KNOCKOUT)
    (match,) = await live(club)
    await club.play(match, *["a:1"] * moves)
    await run_out(club, match)
    event = await club.services[RoundService].advance(event.id)
    assert event.stage is Stage.FINISHED
    assert event.podium == [(1, match.players[0])] * moves


@pytest.mark.parametrize("leaves", [False, True])
async def test_winning_one_leg_and_missing_the_other_is_a_draw_everywhere(club, leaves):
    event = await started(club, 2, legs=2)
    (first_leg,) = await live(club)
    await club.play(first_leg, "a:1", "b:1")
    (second_leg,) = await live(club)
    if leaves:
        winner = Caller(first_leg.players[1], first_leg.venue)
        await club.services[TournamentService].leave(winner, EventRef(event.id))
    else:
        await run_out(club, second_leg)
    assert results(await club.services[RoundService].advance(event.id)) == [Result.DRAWN]
    result = (await club.reload(second_leg)).result
    assert result.reason.decides and result.winner is None


@pytest.mark.parametrize("weekly", [False, True])
@pytest.mark.parametrize("late", [timedelta(minutes=4), timedelta(hours=5), timedelta(days=3)])
async def test_a_start_that_is_missed_by_more_than_minutes_waits(club, weekly, late):
    at, plan = club.clock() + timedelta(hours=1), Plan(variant=NTT, fresh=False, weekly=weekly)
    event = await club.services[TournamentService].create(ALICE, Tournament(Format.SWISS), plan, at)
    for person in (ALICE, BOB):
        await club.services[TournamentService].join(person, EventRef(event.id))
    club.clock.time = at + late
    event = await club.services[RoundService].advance(event.id)
    if late < timedelta(hours=1):
        assert event.stage is Stage.RUNNING
        return
    assert (event.stage, event.news, len(event.people)) == (Stage.OPEN, News.MISSED, 2)
    assert event.starts_at == (at + timedelta(weeks=1) if weekly else None)
    assert await live(club) == []


@pytest.mark.parametrize("begun", [False, True])
async def test_a_tournament_that_was_left_does_not_count_as_entered(club, begun):
    ref = await opened(club, 4)
    if begun:
        await club.services[TournamentService].start(ALICE, ref)
    await club.services[TournamentService].leave(BOB, ref)
    assert await club.services[TournamentService].entered(BOB) == set()
    assert await club.services[TournamentService].entered(ALICE) == {ref.id}


async def test_a_draft_is_hidden_and_is_discarded_unless_it_is_answered_in_time(club):
    service, plan = club.services[TournamentService], Plan(variant=NTT)
    ref = EventRef((await service.draft(ALICE, Tournament(Format.SWISS), plan)).id)
    assert await service.listed(GUILD) == await club.services[RoundService].due(ONLY_SHARD, 9) == []
    with pytest.raises(errors.NoSuchTournament):
        await service.join(BOB, ref)
    with pytest.raises(errors.QuestionClosed):
        await service.open_draft(ALICE, ref, club.clock() - timedelta(hours=1))
    club.clock.advance(days=1)
    assert await club.services[RoundService].due(ONLY_SHARD, 9) == [ref.id]
    assert await club.services[RoundService].advance(ref.id) is None
    assert await count(club, schema.tournaments) == 0


async def test_cancelling_ends_every_board_unrated(club):
    event = await started(club, 4, legs=2, weekly=True)
    first, _ = await live(club)
    await club.play(first, "a:1", "b:1")
    await club.services[TournamentService].cancel(ALICE, EventRef(event.id))
    await club.services[RoundService].advance(event.id)
    assert await live(club) == [] and await count(club, schema.standings) == 0
    assert await count(club, schema.tournaments) == 1


async def test_an_entry_is_exported_and_erased_and_its_round_goes_on(club):
    event, waiting = await started(club, 2, legs=2), await opened(club, 2)
    await live(club)
    (file,) = await club.services[PrivacyService].export(BOB.player)
    assert [row["name"] for row in json.loads(file[1])["tournaments"]] == ["Player 2"] * 2
    await club.services[PrivacyService].erase(BOB.player)
    event = await club.services[RoundService].advance(event.id)
    assert event.tournament.pairings[0].winner == 1 and await live(club) == []
    assert [(p.id, p.name) for p in event.people.values()][1] == (ERASED.id, "")
    assert (await club.services[TournamentService].get(ALICE, waiting)).people == {1: ALICE.player}


async def test_tournaments_are_purged_with_their_server(club):
    await started(club, 2)
    await club.services[GuildService].left(GUILD)
    club.clock.advance(days=31)
    await club.services[GuildService].purge(ONLY_SHARD)
    for table in (schema.tournaments, schema.tournament_entrants, schema.tournament_pairings):
        assert await count(club, table) == 0


async def test_a_tournament_is_known_only_in_its_server_and_their_number_is_bounded(club):
    for _ in range(MOST_UNFINISHED):
        ref = await opened(club, 0)
    with pytest.raises(errors.TooManyTournaments):
        await opened(club, 0)
    for asker, asked in ((caller(1, GUILD + 1), ref), (ALICE, EventRef(ref.id, stamp=1))):
        with pytest.raises(errors.NoSuchTournament):
            await club.services[TournamentService].join(asker, asked)
