"""A Swiss tournament and a knockout, from the card to the podium."""

from tests.simulated.tournaments import (
    boards,
    create,
    play_round,
    run_to_the_end,
    stored_event,
    with_players,
)

QUICK = {"game": "nim", "piles": "1 2", "legs": 1}


async def tour(world, shot):
    alice = world.alice
    options = {"name": "Friday Cup", "starts": "in 2 days", "repeat": "weekly", "rounds": 2}
    card = await with_players(world, 13, **options, **QUICK)
    await shot("tournament-open", card)
    question = await world.click(alice, card, "Start")
    await shot("tournament-early-start", question)
    await world.click(alice, question, "Start now")
    await play_round(world)
    await world.wait(seconds=5)
    await world.play_out((await boards(world))[0])
    await world.wait(seconds=5)
    await shot("tournament-swiss", card)
    await shot("tournament-own", await world.click(alice, card, "Standings"))
    await shot("tournament-leave", await world.click(alice, card, "Leave"))
    await run_to_the_end(world)
    await shot("tournament-podium", next(m for m in world.history() if "🏆" in m.content))
    champion = world.people[(await stored_event(world)).champions[0].id]
    await shot("tournament-title", await world.slash(champion, "nim stats"))

    card = await with_players(world, 13, format="knockout", **QUICK)
    await world.click(alice, card, "Start")
    await shot("tournament-bracket", card)
    await run_to_the_end(world, 3)
    await shot("tournament-bracket-won", card)
    await shot("tournament-which-time", await create(world, starts="friday 7:30"))
