"""No heavy work runs on the event loop, whichever request or chore asks for it."""

import pkgutil
import threading

import pytest

from tests.simulated.tournaments import with_players


@pytest.fixture
def threads_of(monkeypatch):
    """Watches the named functions, and gives the threads in which each is called from then on."""

    def watch(name):
        function, threads = pkgutil.resolve_name(name), set()

        def watched(*arguments, **options):
            threads.add(threading.current_thread())
            return function(*arguments, **options)

        monkeypatch.setattr(name, watched)
        return threads

    return lambda *names: {name: watch(name) for name in names}


def assert_off_the_loop(called):
    assert [name for name, threads in called.items() if not threads] == []
    assert [name for name, threads in called.items() if threading.current_thread() in threads] == []


async def test_reviews_and_replays(world, threads_of):
    board = await world.won()
    called = threads_of("bot.engine.coach.review", "cogs.features.coach.review_screens._replay")
    await world.click(world.alice, await world.click(world.alice, board, "Review"), "Share")
    assert_off_the_loop(called)


async def test_reports_and_exports(world, threads_of):
    await world.won()
    called = threads_of(
        "bot.engine.coach.review",
        "bot.features.moderation.exports.from_row",
        "bot.features.moderation.exports.fitted",
    )
    await world.slash(world.alice, "ntt-admin report", player=world.bob)
    await world.slash(world.alice, "ntt-admin export")
    assert_off_the_loop(called)


async def test_puzzles_and_fresh_starts(world, threads_of):
    called = threads_of(
        "bot.features.puzzles.service.daily_puzzle", "bot.features.challenges.starts.fresh_start"
    )
    await world.slash(world.alice, "nim puzzle")
    await world.start("nim", start="fresh")
    assert_off_the_loop(called)


async def test_a_tournaments_pairings_and_standings(world, threads_of):
    card = await with_players(world, 4, game="nim", piles="1 1")
    called = threads_of(
        "bot.features.tournaments.rules.tournament.next_step",
        "cogs.features.tournaments.couriers.poster_screen",
        "cogs.features.tournaments.screens.own_screen",
    )
    await world.click(world.alice, card, "Start")
    await world.wait(seconds=5)
    await world.slash(world.bob, "tournament show")
    assert_off_the_loop(called)
