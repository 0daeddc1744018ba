import json
from dataclasses import replace

import pytest

from bot.features.coach.guard import CountsAsHelp
from bot.features.coach.service import CoachService
from bot.features.ladder import store
from bot.features.ladder.service import LadderService
from bot.features.matches.computer import ComputerService
from bot.features.matches.errors import RatedPosition
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.privacy.service import PrivacyService
from bot.games.analysis import Value
from tests.features.club import ALICE, caller


def move_for(club, match, value):
    values = club.services.executor.solvers.solver(match.rules).score(match.position)
    return str(max(values, key=lambda move: values[move] is value))


async def turn(club, match, value=Value.WIN):
    match = await club.play(match, move_for(club, match, value))
    computer = club.services[ComputerService]
    return match if match.outcome else await computer.play(match, await computer.think(match))


async def finish(club, match, value=Value.WIN):
    while not match.outcome:
        match = await turn(club, match, value)
    return match


async def start(club, beaten=0, who=ALICE):
    await club.services.database.write(
        lambda session: store.beat(session, who.player.id, "nim", beaten, club.clock())
    )
    return await club.services[LadderService].start(who, "nim")


async def beaten(club, game="nim"):
    return (await club.services[LadderService].climb(ALICE.player, game)).beaten


async def test_each_win_climbs_one_rung_in_any_server_until_the_top(club):
    left_open = await start(club)
    for rung in (1, 2, 3, 4, 5, 6, 7, 8, 8):
        match = await start(club, who=caller(1, guild_id=rung))
        assert match.kind.number == rung
        assert not (await finish(club, match)).on_a_table
        assert await beaten(club) == rung
    await finish(club, left_open)
    assert (await beaten(club), await beaten(club, "ntt")) == (8, 0)


async def test_a_win_after_a_hint_an_analysis_or_an_undo_climbs_nothing(club):
    coach = club.services[CoachService]
    hinted = await start(club)
    with pytest.raises(CountsAsHelp):
        await coach.hint(ALICE, Ref.to(hinted))
    await coach.hint(ALICE, Ref.to(hinted), sure=True)
    assert (await finish(club, await club.reload(hinted))).won_by_host

    analysed = await start(club)
    await coach.analyse(ALICE, analysed.rules, analysed.position, sure=True)
    assert (await finish(club, await club.reload(analysed))).won_by_host

    moved = await turn(club, await start(club))
    undone = await club.services[MatchService].undo(ALICE, Ref.to(moved))
    assert (await finish(club, undone)).won_by_host
    assert await beaten(club) == 0


async def test_a_loss_keeps_the_rung_and_names_the_move_that_lost(club):
    match = await turn(club, await start(club, beaten=7))
    wrong = move_for(club, match, Value.LOSS)
    slip = await club.services[LadderService].slip(await finish(club, match, Value.LOSS))
    assert (str(slip.move), await beaten(club)) == (wrong, 7)
    solver = club.services.executor.solvers.solver(match.rules)
    assert slip.better in solver.solve(match.position).best and slip.lesson.game == "nim"


async def test_resigning_a_won_position_names_no_mistake(club):
    resigned = await club.services[MatchService].resign(ALICE, Ref.to(await start(club)))
    assert (await club.services[LadderService].slip(resigned)).move is None


async def test_the_ladder_is_no_adviser_for_a_rated_match(club):
    match = await start(club, beaten=5)
    move = move_for(club, match, Value.WIN)
    after = replace(match, moves=(*match.moves, move)).position
    for position in (match.position, after):
        await club.start(piles=" ".join(str(pile) for pile in position.piles if pile))
    with pytest.raises(RatedPosition):
        await club.play(match, move)
    resigned = await club.services[MatchService].resign(ALICE, Ref.to(match))
    assert await club.services[LadderService].slip(resigned) is None


async def test_the_rung_is_exported_and_erased(club):
    await finish(club, await start(club))
    privacy = club.services[PrivacyService]
    (file,) = await privacy.export(ALICE.player)
    exported = json.loads(file.data)
    assert [(row["game"], row["beaten"]) for row in exported["ladders"]] == [("nim", 1)]
    assert exported["matches"][0]["rung"] == 1
    await start(club)
    await privacy.erase(ALICE.player)
    assert await beaten(club) == 0
