from tests.simulated import labels, text


async def asked(world, person):
    return (await world.alice.context_menu(world.channel, "Challenge", person)).response


async def test_the_plain_challenge_is_sent_in_the_chosen_game(world):
    question = await asked(world, world.bob)
    assert question.ephemeral and labels(question) == ["Numerical Tic-Tac-Toe", "TacTix", "Nim"]
    match = await world.stored(await world.click(world.alice, question, "Nim"))
    assert (match.variant, match.rated, match.by_lot) == ("nim:classic:wins:3,5,7", True, True)
    assert world.pings() == [world.bob.id]


async def test_it_follows_the_servers_fair_format(world):
    await world.slash(world.alice, "ntt-admin settings", format="fair")
    challenge = await world.click(world.alice, await asked(world, world.bob), "Nim")
    match = await world.stored(challenge)
    assert match.fresh and match.leg


async def test_nobody_challenges_themselves(world):
    answer = await world.click(world.alice, await asked(world, world.alice), "Nim")
    assert answer.ephemeral and "yourself" in text(answer)
