from bot.features.ladder import store
from bot.games.analysis import Value
from tests.simulated import enabled, match_id, text


def worst(world):
    def choose(match):
        values = world.solvers.solver(match.rules).score(match.position)
        return max(values, key=lambda move: (values[move] is Value.LOSS, move.take))

    return choose


async def test_a_win_offers_the_next_opponent_once_and_shows_in_stats(world):
    alice = world.alice
    refused = await world.refusal(world.slash(alice, "ntt ai", difficulty="ladder", side="odd"))
    assert "leave out the other options" in refused
    board = await world.slash(alice, "ntt ai", difficulty="ladder")
    assert "against Chick" in text(board) and "Rung 1 of 8: Chick" in text(board)
    assert board.embeds[0].thumbnail.url
    await world.restart(minutes=1)
    await world.play_out(board, level="hard")
    assert "You have climbed rung 1 of 8!" in text(board)
    second = await world.click(alice, board, "Next opponent")
    number = match_id(second)
    assert "Rung 2 of 8: Mouse" in text(second)
    assert match_id(await world.click(alice, board, "Next opponent")) == number
    assert "Rung 1 of 8" in text(await world.click(world.bob, board, "Next opponent"))
    assert "Ladder: Rung 2 of 8: Mouse" in text(await world.slash(alice, "ntt stats"))


async def test_a_loss_leads_to_a_lesson_and_the_top_can_be_shared(world):
    alice = world.alice
    await world.services.database.write(
        lambda session: store.beat(session, alice.id, "nim", 7, world.clock())
    )
    board = await world.slash(alice, "nim ai", difficulty="ladder")
    wrong = worst(world)(await world.stored(board))
    await world.play_out(board, choose=worst(world))
    assert f"The move that lost was `{wrong}`" in text(board)
    assert (await world.click(alice, board, "Open the lesson")).ephemeral
    board = await world.play_out(await world.click(alice, board, "Try again"), level="hard")
    assert "You have topped the ladder!" in text(board) and "Next opponent" not in enabled(board)
    assert "Only the winner" in await world.refusal(world.click(world.bob, board, "Share"))
    shared = await world.click(alice, board, "Share")
    assert "**Alice** has beaten every opponent" in text(shared) and not shared.ephemeral


async def test_it_is_played_in_prose_in_a_direct_message(world):
    await world.slash(world.alice, "preferences set", boards="prose")
    board = (await world.alice.user.slash("tactix ai", difficulty="ladder")).response
    assert "Rung 1 of 8: Chick" in board.content and "the last chip loses" in board.content
    assert not board.attachments and not board.embeds
