"""What the services ask of the executor."""

import asyncio

import pytest

from bot.engine import coach
from bot.engine.executor import Lane, TooBusy
from bot.features.challenges.service import ChallengeService
from bot.features.coach.service import CoachService
from bot.features.matches.requests import Ref
from bot.games.players import Computer, Level
from bot.render.theme import DEFAULT_THEME
from bot.text import ENGLISH
from cogs.features.coach.review_screens import replay_screen
from tests.features.club import ALICE, BOB


async def against_easy(club, who=ALICE):
    started = await club.services[ChallengeService].start(who, Computer(Level.EASY), club.terms())
    return started.match


async def test_a_hint_that_is_refused_does_not_count_as_help(club, monkeypatch):
    async def full(*arguments, **options):
        raise TooBusy

    match = await against_easy(club)
    with monkeypatch.context() as patch, pytest.raises(TooBusy):
        patch.setattr(club.services.executor, "solve", full)
        await club.services[CoachService].hint(ALICE, Ref(match.id))
    assert not (await club.reload(match)).assisted
    await club.services[CoachService].hint(ALICE, Ref(match.id))
    assert (await club.reload(match)).assisted


async def test_an_analysis_that_is_refused_does_not_count_as_help(club, monkeypatch):
    async def full(*arguments, **options):
        raise TooBusy

    match = await against_easy(club)
    with monkeypatch.context() as patch, pytest.raises(TooBusy):
        patch.setattr(club.services.executor, "solve", full)
        await club.services[CoachService].analyse(ALICE, match.rules, match.position, sure=True)
    assert not (await club.reload(match)).assisted


async def test_after_an_analysis_that_counts_as_help_its_picture_is_not_refused(club, monkeypatch):
    executor, match = club.services.executor, await against_easy(club)

    async def analyse_and_draw(who):
        with executor.serving(who.asker), monkeypatch.context() as patch:
            await club.services[CoachService].analyse(who, match.rules, match.position, sure=True)
            patch.setattr("bot.engine.executor.WAITING_IN_ALL", 0)
            return await executor.run(Lane.LONG, lambda: "drawn")

    with pytest.raises(TooBusy):
        await analyse_and_draw(BOB)
    assert await analyse_and_draw(ALICE) == "drawn" and (await club.reload(match)).assisted


async def test_hints_for_one_position_share_a_search(club, monkeypatch):
    executor = club.services.executor
    both, hint, solve, searches = asyncio.Barrier(3), coach.hint, executor.solve, []

    def counted(*arguments):
        searches.append(arguments)
        return hint(*arguments)

    async def together(*arguments, **options):
        await both.wait()
        return await solve(*arguments, **options)

    match = await against_easy(club)
    await executor.value(match.rules, match.position)  # Loads the solver.
    monkeypatch.setattr(coach, "hint", counted)
    monkeypatch.setattr(executor, "solve", together)
    asked = [club.services[CoachService].hint(ALICE, Ref(match.id)) for _ in range(3)]
    assert len({found.move for _, found in await asyncio.gather(*asked)}) == len(searches) == 1


async def test_a_replay_is_drawn_once_for_all_who_share_it(club):
    def drawn(match):
        return replay_screen(match).cards[0].figure.draw(DEFAULT_THEME, ENGLISH)

    one, other = await club.beat(ALICE, BOB), await club.beat(BOB, ALICE)
    assert drawn(one) is drawn(await club.reload(one)) is not drawn(other)
