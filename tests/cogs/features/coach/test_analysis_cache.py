from bot.features.coach import service
from tests.simulated import text


async def test_an_analysis_is_made_once_and_marks_only_the_askers_own_match(world, monkeypatch):
    valued, made = [], service.Analysed
    monkeypatch.setattr(service, "Analysed", lambda *found: valued.append(found) or made(*found))
    await world.slash(world.alice, "nim ai", difficulty="easy", side="first")
    alices, bobs = [
        await world.slash(who, "nim analyse", board="3 5 7") for who in (world.alice, world.bob)
    ]
    assert "your match #1" in alices.content and not bobs.content
    assert text(await world.click(world.alice, alices, "Show it")) == text(bobs)
    assert [len(values) for _, values in valued] == [3 + 5 + 7]
    await world.slash(world.bob, "nim analyse", board="3 5 7", last="loses")
    assert len(valued) == 2
