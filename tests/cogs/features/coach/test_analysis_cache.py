from bot.engine.nim.solver import NimSolver
from tests.simulated import text


async def test_an_analysis_is_made_once_and_marks_only_the_askers_own_match(world, monkeypatch):
    valued, chances = [], NimSolver.chances
    monkeypatch.setattr(NimSolver, "chances", lambda s, p: valued.append(p.piles) or chances(s, p))
    await world.slash(world.alice, "nim ai", difficulty="easy", side="first")
    alices, bobs = [
        await world.slash(who, "nim analyse", board="3 5 7") for who in (world.alice, world.bob)
    ]
    assert "your match #1" in alices.content and not bobs.content
    assert text(await world.click(world.alice, alices, "Show it")) == text(bobs)
    assert valued == [(3, 5, 7)]
    await world.slash(world.bob, "nim analyse", board="3 5 7", last="loses")
    assert len(valued) == 2
