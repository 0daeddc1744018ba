"""Tournaments through the services, on both databases."""

import asyncio
import json
from collections import defaultdict
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from bot.features.challenges.limits import Banned
from bot.features.matches.boards import BoardService
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.service import MatchService
from bot.features.moderation.service import ModerationService
from bot.features.moderation.voiding import VoidService
from bot.features.notices.rules import NOTICE
from bot.features.privacy.service import PrivacyService
from bot.features.servers.service import GuildService
from bot.features.tournaments.owed import NEWS, POSTER, STEP
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules import KNOCKOUT, ROUND_ROBIN, SWISS, errors
from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.pairing import Result
from bot.features.tournaments.rules.scores import scores
from bot.features.tournaments.rules.tournament import Plan
from bot.features.tournaments.service import (
    MOST_UNFINISHED,
    ChampionService,
    TournamentRef,
    TournamentService,
)
from bot.games import GAMES
from bot.games.players import ERASED
from db import schema
from tests.features.club import ALICE, BOB, GUILD, ONLY_SHARD, caller, open_club

SECOND_WINS = GAMES["nim"].variant({"piles": "1 1"}, None).key
NTT = GAMES["ntt"].variant({}, None).key


async def opened(club, players, format=SWISS, rounds=None, **plan):
    plan = Plan(**{"variant": SECOND_WINS, "fresh": False, "legs": 1} | plan)
    tournament = await club.services[TournamentService].create(
        ALICE, Crosstable.create(format, rounds), plan
    )
    for number in range(1, players + 1):
        await club.services[TournamentService].join(caller(number), TournamentRef(tournament.id))
    return TournamentRef(tournament.id)


async def started(club, *args, **plan):
    ref = await opened(club, *args, **plan)
    await club.services[TournamentService].start(ALICE, ref)
    return await club.services[RoundService].advance(ref.id)


async def live(club):
    """Oldest first, each with its board posted."""
    found = await club.services[MatchService].unfinished_in_guild(GUILD)
    for match in found:
        if match.unposted:
            await club.services[BoardService].place(match, match.venue, 1000 + match.id)
            await club.show(match)
    return [await club.reload(match) for match in reversed(found)]


async def play_all(club):
    while matches := await live(club):
        for match in matches:
            while not match.outcome:
                match = await club.play(match, str(match.rules.moves(match.position)[0]))


async def run_out(club, match):
    await delivered(club, NOTICE)  # A first move's clock waits for this.
    club.clock.advance(minutes=10)
    await delivered(club, NOTICE)
    await club.services.database.write(lambda s: s.change(schema.heartbeats.delete()))
    await club.services[ClockService].beat(ONLY_SHARD)
    await club.run_out(match)


async def count(club, table):
    query = select(func.count()).select_from(table)
    return await club.services.database.read(lambda session: session.value(query))


async def delivered(club, kind):
    """The subjects of the rows of that kind that are due, which then count as delivered."""
    rows = await club.due(kind)
    for row in rows:
        club.services.outbox.settle(row)
    return [row.subject for row in rows]


def results(tournament):
    return [pairing.result for pairing in tournament.crosstable.pairings]


@pytest.mark.parametrize("format", [SWISS, KNOCKOUT, ROUND_ROBIN], ids=lambda f: f.name)
async def test_each_format_runs_to_a_title_with_a_restart_at_every_step(
    database_url, solvers, format
):
    async with open_club(database_url, solvers) as club:
        ref = await opened(club, 5, format)
        tournament = await club.services[TournamentService].start(ALICE, ref)
    for _ in range(10):
        async with open_club(database_url, solvers, club.clock) as club:
            assert str(ref.id) in await delivered(club, STEP)
            tournament = await club.services[RoundService].advance(ref.id)
            await delivered(club, STEP)
            assert await club.services[RoundService].advance(ref.id) == tournament
            assert await delivered(club, STEP) == []
            await play_all(club)
            if tournament.stage is Stage.FINISHED:
                titles = await club.services[ChampionService].titles(
                    GUILD, tournament.champions[0].id, "nim"
                )
                assert await count(club, schema.matches) == len(tournament.series)
                break
    assert set(results(tournament)) == {Result.SECOND_WON, Result.BYE}
    assert len(tournament.series) == {"swiss": 6, "knockout": 4, "round-robin": 10}[format.name]
    assert [title.player for title in titles] == tournament.champions[:1]


async def test_a_round_is_paired_once_however_many_try(club):
    ref = await opened(club, 6)
    await club.services[TournamentService].start(ALICE, ref)
    for paired in (3, 6):
        await asyncio.gather(*(club.services[RoundService].advance(ref.id) for _ in range(4)))
        assert await count(club, schema.matches) == paired
        await play_all(club)


async def test_a_round_shares_one_fresh_start_and_the_next_has_another(club):
    tournament = await started(club, 6, variant=NTT, fresh=True, legs=2)
    starts = defaultdict(set)
    for round in (1, 2):
        for match in await live(club):
            assert match.rated and match.preset and match.leg
            starts[round].add(match.moves)
        await play_all(club)
        await club.services[RoundService].advance(tournament.id)
    assert len(starts[1]) == len(starts[2]) == 1 and starts[1] != starts[2]


async def test_a_series_is_scored_for_the_person_whatever_their_seat_in_the_last_leg(club):
    tournament = await started(club, 2, legs=2)
    (first_leg,) = await live(club)
    loser = Caller(first_leg.players[0], first_leg.venue)
    await club.play(first_leg, "a:1", "b:1")
    assert results(await club.services[RoundService].advance(tournament.id)) == [None]
    (second_leg,) = await live(club)
    await club.services[MatchService].resign(loser, Ref(second_leg.id))
    tournament = await club.services[RoundService].advance(tournament.id)
    assert results(tournament) == [Result.SECOND_WON] and tournament.champions == [
        first_leg.players[1]
    ]


async def test_a_knockout_seeds_by_the_latest_ratings_and_replays_a_tie_afresh(club):
    ref = await opened(club, 2, KNOCKOUT, legs=2)
    match = await club.start(ALICE, BOB)
    match = await club.play(match, "a:1", "b:1")
    await club.services[MatchService].resign(ALICE, Ref(match.id))
    tournament = await club.services[TournamentService].start(ALICE, ref)
    assert tournament.entrant(BOB.player).seed == 1
    await club.services[RoundService].advance(ref.id)
    await play_all(club)
    assert results(await club.services[RoundService].advance(ref.id)) == [Result.DRAWN, None]
    (replay,) = await live(club)
    assert replay.fresh and replay.variant != SECOND_WINS


async def test_a_no_show_loses_and_is_withdrawn_the_second_time(club):
    tournament = await started(club, 4, ROUND_ROBIN)
    for _ in range(2):
        (match,) = [match for match in await live(club) if BOB.player in match.players]
        if match.players[0] != BOB.player:
            await club.play(match, "a:1")
        await run_out(club, match)
        await play_all(club)
        tournament = await club.services[RoundService].advance(tournament.id)
    row = next(
        r for r in scores(tournament.crosstable) if r.entrant == tournament.entrant(BOB.player)
    )
    assert (row.entrant.withdrawn, row.points) == (Exit.NO_SHOWS, 0)
    assert len(await live(club)) == 1


async def test_nobody_is_a_no_show_at_a_board_that_cannot_be_shown(club):
    tournament = await started(club, 2)
    (match,) = await live(club)
    await club.services[BoardService].give_up(match)
    await run_out(club, match)
    tournament = await club.services[RoundService].advance(tournament.id)
    assert (results(tournament), tournament.stage) == ([Result.VOID], Stage.FINISHED)


async def test_a_knockout_that_a_moderator_keeps_ending_goes_to_the_higher_seed(club):
    tournament = await started(club, 2, KNOCKOUT)
    for _ in range(3):
        (match,) = await live(club)
        await club.play(match, str(match.rules.moves(match.position)[0]))
        await club.services[MatchService].end(ALICE, Ref(match.id))
        tournament = await club.services[RoundService].advance(tournament.id)
    assert (
        results(tournament) == [Result.VOID] * 3
        and tournament.entrant(*tournament.champions).seed == 1
    )


async def test_a_late_joiner_plays_from_the_next_round_but_a_leaver_cannot_return(club):
    tournament = await started(club, 4)
    ref = TournamentRef(tournament.id)
    await club.services[TournamentService].join(caller(5), ref)
    await club.services[TournamentService].leave(BOB, ref)
    with pytest.raises(errors.NoWayBack):
        await club.services[TournamentService].join(BOB, ref)
    await club.services[RoundService].advance(tournament.id)
    await play_all(club)
    await club.services[RoundService].advance(tournament.id)
    playing = {person for match in await live(club) for person in match.people}
    assert playing == {caller(number).player for number in (1, 3, 4, 5)}


async def test_a_ban_forfeits_though_the_board_is_ended_and_bars_joining(club):
    tournament = await started(club, 2)
    (match,) = await live(club)
    await club.services[ModerationService].ban(GUILD, BOB.player)
    await club.services[MatchService].end(ALICE, Ref(match.id))
    (pairing,) = (await club.services[RoundService].advance(tournament.id)).crosstable.pairings
    assert pairing.absent == (tournament.entrant(BOB.player).number,)
    with pytest.raises(Banned):
        await club.services[TournamentService].join(BOB, await opened(club, 0))


async def champions(club):
    titles = await club.services[ChampionService].latest(GUILD)
    return [title.player for title in titles]


async def won_final(club):
    tournament = await started(club, 2, KNOCKOUT)
    await play_all(club)
    return await club.services[RoundService].advance(tournament.id)


async def test_voiding_the_final_takes_the_title_away_and_leaves_both_finalists_second(club):
    tournament = await won_final(club)
    assert await champions(club) == tournament.champions != []
    (series,) = tournament.series.values()
    await club.services[VoidService].void(ALICE, Ref(series))
    tournament = await club.services[RoundService].advance(tournament.id)
    assert await champions(club) == [] and "1 corrected" in await delivered(club, NEWS)
    assert tournament.podium == [(2, ALICE.player), (2, BOB.player)]


async def test_places_that_were_stored_under_other_rules_are_corrected(club):
    tournament = await won_final(club)
    assert await delivered(club, NEWS) == ["1 podium"]
    unmoved = update(schema.tournament_entrants).values(moved=False)
    await club.services.database.write(lambda session: session.change(unmoved))
    await club.services[RoundService].advance(tournament.id)
    assert await delivered(club, NEWS) == ["1 corrected"]
    assert await champions(club) == []


@pytest.mark.parametrize("moves", [0, 1])
async def test_a_no_shows_opponent_is_champion_only_after_a_move(club, moves):
    tournament = await started(club, 2, KNOCKOUT)
    (match,) = await live(club)
    await club.play(match, *["a:1"] * moves)
    await run_out(club, match)
    tournament = await club.services[RoundService].advance(tournament.id)
    assert tournament.stage is Stage.FINISHED
    assert tournament.podium == [(1, match.players[0])] * moves


@pytest.mark.parametrize("leaves", [False, True])
async def test_winning_one_leg_and_missing_the_other_is_a_draw_everywhere(club, leaves):
    tournament = await started(club, 2, legs=2)
    (first_leg,) = await live(club)
    await club.play(first_leg, "a:1", "b:1")
    (second_leg,) = await live(club)
    if leaves:
        winner = Caller(first_leg.players[1], first_leg.venue)
        await club.services[TournamentService].leave(winner, TournamentRef(tournament.id))
    else:
        await run_out(club, second_leg)
    assert results(await club.services[RoundService].advance(tournament.id)) == [Result.DRAWN]
    result = (await club.reload(second_leg)).result
    assert result.reason.decides and result.winner is None


@pytest.mark.parametrize("weekly", [False, True])
@pytest.mark.parametrize("late", [timedelta(minutes=4), timedelta(hours=5), timedelta(days=3)])
async def test_a_start_that_is_missed_by_more_than_minutes_waits(club, weekly, late):
    at, plan = club.clock() + timedelta(hours=1), Plan(variant=NTT, fresh=False, weekly=weekly)
    tournament = await club.services[TournamentService].create(ALICE, Crosstable(SWISS), plan, at)
    for person in (ALICE, BOB):
        await club.services[TournamentService].join(person, TournamentRef(tournament.id))
    club.clock.time = at + late
    tournament = await club.services[RoundService].advance(tournament.id)
    if late < timedelta(hours=1):
        assert tournament.stage is Stage.RUNNING
        return
    assert (tournament.stage, await delivered(club, NEWS), len(tournament.people)) == (
        Stage.OPEN,
        ["1 missed"],
        2,
    )
    assert tournament.starts_at == (at + timedelta(weeks=1) if weekly else None)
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
    ref = TournamentRef(
        (await service.create(ALICE, Crosstable(SWISS, stage=Stage.DRAFT), plan)).id
    )
    assert await service.listed(GUILD) == await delivered(club, STEP) == []
    with pytest.raises(errors.NoSuchTournament):
        await service.join(BOB, ref)
    with pytest.raises(errors.QuestionClosed):
        await service.open_draft(ALICE, ref, club.clock() - timedelta(hours=1))
    club.clock.advance(days=1)
    assert await delivered(club, STEP) == [str(ref.id)]
    assert await club.services[RoundService].advance(ref.id) is None
    assert await count(club, schema.tournaments) == 0


async def test_cancelling_ends_every_board_unrated(club):
    tournament = await started(club, 4, legs=2, weekly=True)
    first, _ = await live(club)
    await club.play(first, "a:1", "b:1")
    await club.services[TournamentService].cancel(ALICE, TournamentRef(tournament.id))
    await club.services[RoundService].advance(tournament.id)
    assert await live(club) == [] and await count(club, schema.standings) == 0
    assert await count(club, schema.tournaments) == 1


async def test_an_entry_is_exported_and_erased_and_its_round_goes_on(club):
    tournament, waiting = await started(club, 2, legs=2), await opened(club, 2)
    await live(club)
    (file,) = await club.services[PrivacyService].export(BOB.player)
    assert [row["name"] for row in json.loads(file[1])["tournaments"]] == ["Player 2"] * 2
    await club.services[PrivacyService].erase(BOB.player)
    tournament = await club.services[RoundService].advance(tournament.id)
    assert tournament.crosstable.pairings[0].winner == 1 and await live(club) == []
    assert [(p.id, p.name) for p in tournament.people.values()][1] == (ERASED.id, "")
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
    for asker, asked in ((caller(1, GUILD + 1), ref), (ALICE, TournamentRef(ref.id, stamp=1))):
        with pytest.raises(errors.NoSuchTournament):
            await club.services[TournamentService].join(asker, asked)


async def test_a_played_result_is_stored_on_its_match_alone(club):
    tournament = await started(club, 3, ROUND_ROBIN)
    await play_all(club)
    await club.services[RoundService].advance(tournament.id)
    query = select(schema.tournament_pairings.c.result)
    stored = await club.services.database.read(lambda session: session.rows(query))
    assert {result for (result,) in stored} == {None, "bye"}


async def test_a_result_outlasts_the_erasure_of_both_its_players(club):
    tournament = await won_final(club)
    for person in (ALICE, BOB):
        await club.services[PrivacyService].erase(person.player)
    assert await count(club, schema.matches) == 0
    after = await club.services[RoundService].advance(tournament.id)
    assert (results(after), after.places) == ([Result.SECOND_WON], tournament.places)


async def test_a_purge_that_is_cut_short_leaves_no_pairing_waiting_for_ever(club):
    tournament = await started(club, 2)
    await club.services.database.write(lambda session: session.change(schema.matches.delete()))
    assert (await club.services[RoundService].advance(tournament.id)).stage is Stage.FINISHED


async def test_a_join_posts_no_second_poster_while_the_commands_answer_is_on_its_way(club):
    await opened(club, 1)
    assert await delivered(club, POSTER) == []
    club.clock.advance(seconds=30)
    assert await delivered(club, POSTER) == ["1"]
