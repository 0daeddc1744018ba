"""What the players are told of outgrowing the standard start, and of a ranked place."""

from tests.simulated import field, text

WIN = "a1=1", "a2=2", "b1=5", "b2=4", "c1=9"


async def test_outgrowing_is_told_once_and_the_challenge_says_why_it_differs(world):
    alice, bob, told = world.alice, world.bob, []
    for winner, loser in [(alice, bob)] * 2 + [(bob, alice)] * 2:
        board = await world.start(first=winner, second=loser)
        await world.play(board, *WIN)
        told.append("has outgrown" in text(board))
    assert told == [False, True, False, True]

    fair = await world.slash(alice, "ntt challenge", opponent=bob)
    assert "**Alice** has outgrown" in text(fair) and "Two matches" in field(fair, "Terms")
    assert "**Bob** has outgrown" in text(await world.slash(bob, "ntt open"))
    for host, options in ((world.carol, {}), (alice, {"start": "standard"})):
        plain = await world.slash(host, "ntt challenge", opponent=bob, **options)
        assert "outgrown" not in text(plain) and "Two matches" not in field(plain, "Terms")

    table = await world.slash(alice, "ntt leaderboard")
    assert "Playing for a ranked place" in text(table) and "🥇" not in text(table)
    assert "6 more rated matches" in field(table, "Your rank")
    assert "6 more rated matches" in field(await world.slash(alice, "ntt stats"), "Rating")
