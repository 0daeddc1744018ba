import asyncio
from functools import partial
from threading import Event

import pytest

from bot.engine import executor as limits
from bot.engine.executor import AskedTooMuch, Executor, Lane, TooBusy
from bot.engine.turns import Asker, Turn, Turns

ALICE, BOB, ELSEWHERE = Asker(1, 10), Asker(2, 10), Asker(3, 20)


class Bench:
    """An executor whose one long thread is held until ``release``."""

    def __init__(self):
        self.executor = Executor(None, 1, lambda lane, seconds: None)
        self.gate, self.order, self.tasks = Event(), [], []

    def work(self, name):
        self.gate.wait()
        self.order.append(name)
        return name

    async def ask(self, asker, name, must_finish=False, lane=Lane.LONG, **how):
        async def request():
            job = self.executor.run(lane, partial(self.work, name), **how)
            if asker is None:
                return await job
            with self.executor.serving(asker, lambda: must_finish):
                return await job

        self.tasks.append(task := asyncio.create_task(request()))
        await asyncio.sleep(0)
        return task

    async def release(self):
        self.gate.set()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        return self.order


@pytest.fixture
async def bench():
    made = Bench()
    yield made
    await made.release()
    assert [made.executor.depth(lane) for lane in Lane] == [0, 0, 0]
    made.executor.close()


async def test_moves_go_first_and_then_servers_and_their_people_take_turns(bench):
    await bench.ask(None, "ahead", move_for=Asker(5, 40))
    for asker, letter in ((ALICE, "a"), (BOB, "b"), (ELSEWHERE, "e")):
        for number in "123":
            await bench.ask(asker, letter + number)
    await bench.ask(None, "move", move_for=Asker(4, 30))
    assert " ".join(await bench.release()) == "ahead move a1 e1 b1 e2 a2 e3 b2 a3 b3"


@pytest.mark.parametrize("how", [{}, {"move_for": ALICE}], ids=["analyses", "moves"])
async def test_a_move_does_not_wait_for_the_job_that_a_flood_has_running(bench, how):
    for name in "abc":
        await bench.ask(ALICE, name, **how)
    for mover in (BOB, ELSEWHERE):
        move = bench.executor.run(Lane.LONG, lambda: 7, move_for=mover)
        assert await asyncio.wait_for(move, 30) == 7
    assert bench.order == []
    assert await bench.release() == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("jobs", "running"),
    [
        ([(ALICE, True), (BOB, True)], 1),
        ([(ALICE, True), (ALICE, True)], 1),
        ([(ALICE, False), (BOB, False)], 1),
        ([(ALICE, False), (BOB, True), (ELSEWHERE, True)], 2),
    ],
)
def test_the_spare_thread_is_only_for_one_move_that_passes(jobs, running):
    turns = Turns(1)
    for asker, is_move in jobs:
        turns.waiting.append(Turn(asker, is_move, None))
        while turns.take():
            pass
    assert len(turns.running) == running


async def test_a_person_fills_only_one_of_a_lanes_threads(bench):
    for name in "abc":
        await bench.ask(ALICE, name, lane=Lane.SHALLOW)
    with bench.executor.serving(BOB):
        assert await asyncio.wait_for(bench.executor.run(Lane.SHALLOW, lambda: 7), 30) == 7
    assert bench.order == []


async def test_a_person_is_refused_past_the_limit_but_never_a_move_or_what_is_saved(bench):
    for number in range(limits.REQUESTS_A_PERSON):
        await bench.ask(ALICE, number)
    refused = await bench.ask(Asker(ALICE.person, 99), "in another server")
    assert isinstance(refused.exception(), AskedTooMuch)
    await bench.ask(ALICE, "move", move_for=ALICE)
    await bench.ask(ALICE, "saved", must_finish=True)
    assert {"move", "saved"} < set(await bench.release())
    assert await (await bench.ask(ALICE, "again")) == "again"


async def test_a_full_server_refuses_only_its_own_and_chores_always_run(bench, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_IN_ALL", limits.WAITING_A_SERVER + 1)
    for person in range(limits.WAITING_A_SERVER + 1):
        await bench.ask(Asker(100 + person, ALICE.guild_id), person)
    assert isinstance((await bench.ask(ALICE, "a")).exception(), TooBusy)
    await bench.ask(ELSEWHERE, "elsewhere")
    assert isinstance((await bench.ask(Asker(5, 50), "past all")).exception(), TooBusy)
    await bench.ask(None, "chore")
    assert (await bench.release())[1:3] == ["elsewhere", "chore"]


async def test_a_task_that_a_refused_request_started_is_not_refused(bench):
    for number in range(limits.REQUESTS_A_PERSON):
        await bench.ask(ALICE, number)
    with bench.executor.serving(ALICE):
        with pytest.raises(AskedTooMuch):
            await bench.executor.run(Lane.QUICK, list)
        assert await asyncio.create_task(bench.executor.run(Lane.QUICK, lambda: 7)) == 7


async def test_equal_requests_share_a_job_even_when_the_first_gives_up(bench):
    await bench.ask(None, "ahead")
    first, second = [await bench.ask(who, "shared", key="same") for who in (ALICE, BOB)]
    unwanted = await bench.ask(ELSEWHERE, "unwanted")
    first.cancel()
    unwanted.cancel()
    await asyncio.wait([first, unwanted])
    assert await bench.release() == ["ahead", "shared"] and second.result() == "shared"


async def test_joining_a_shared_job_lets_no_later_job_past_the_limit(bench):
    for number in range(limits.REQUESTS_A_PERSON):
        await bench.ask(ALICE, number)
    shared = asyncio.create_task(bench.executor.run(Lane.QUICK, lambda: 7, key="same"))
    await asyncio.sleep(0)
    with bench.executor.serving(ALICE):
        assert await bench.executor.run(Lane.QUICK, list, key="same") == await shared == 7
        with pytest.raises(AskedTooMuch):
            await bench.executor.run(Lane.QUICK, list)


async def test_a_failure_reaches_its_asker_and_frees_the_thread(bench):
    with pytest.raises(ZeroDivisionError):
        await bench.executor.run(Lane.LONG, lambda: 1 / 0, key="same")
    assert await bench.executor.run(Lane.LONG, lambda: 7, key="same") == 7


async def test_work_in_steps_is_shared_and_each_asker_counts_before_it_begins(bench):
    async def steps():
        return [await bench.executor.run(Lane.LONG, partial(bench.work, name)) for name in "ab"]

    async def request():
        with bench.executor.serving(ALICE, began=lambda: heard.append(True)):
            return await bench.executor.run_steps(Lane.LONG, steps, "same")

    heard = []
    bench.tasks += [asyncio.create_task(request()) for _ in range(limits.REQUESTS_A_PERSON + 1)]
    first, *others, refused = bench.tasks
    await asyncio.sleep(0)
    first.cancel()
    assert isinstance(refused.exception(), AskedTooMuch) and len(heard) == limits.REQUESTS_A_PERSON
    assert await bench.release() == ["a", "b"] == others[0].result()
