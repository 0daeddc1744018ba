import pytest

from bot.features.matches.match import Status
from tests.simulated import field, internals, labels, match_id, moves, picture, text


async def challenge(world, **options):
    return await world.slash(world.alice, "ntt challenge", opponent=world.bob, **options)


async def test_only_the_friend_can_answer_and_only_the_challenger_withdraw(world):
    board = await challenge(world)
    for member, label, says in [
        (world.carol, "Accept", "not addressed to you"),
        (world.carol, "Decline", "not addressed to you"),
        (world.alice, "Accept", "your own challenge"),
        (world.bob, "Withdraw", "Only the challenger can withdraw; tap Decline"),
        (world.carol, "Withdraw", "you can leave it to expire"),
    ]:
        assert says in await world.refusal(world.click(member, board, label))
    assert (await world.stored(board)).status is Status.PENDING


@pytest.mark.parametrize(
    ("who", "label", "says"),
    [("bob", "Decline", "**Bob** declined"), ("alice", "Withdraw", "withdrew")],
)
async def test_a_challenge_can_be_closed(world, who, label, says):
    board = await challenge(world)
    await world.click(getattr(world, who), board, label)
    assert says in text(board) and labels(board) == [] and board.content == ""


async def test_a_challenge_expires(world):
    board = await challenge(world)
    await world.wait(hours=23, minutes=59)
    assert "Accept" in labels(board)
    await world.wait(minutes=2)
    assert "expired" in text(board) and labels(board) == []


async def test_an_accepted_challenge_is_untouched_when_its_expiry_passes(world):
    await world.slash(world.alice, "ntt-admin settings", reminders=False)
    board = await world.start(clock="1 day")
    before = text(board), labels(board)
    await world.wait(hours=2)
    assert (text(board), labels(board)) == before


async def test_sides_are_drawn_by_lot_and_kept_secret_until_then(world):
    odd = set()
    for _ in range(8):
        board = await challenge(world)
        assert field(board, "Sides") == "Chosen at random"
        await world.click(world.bob, board, "Accept")
        odd.add(board.embeds[0].description.split("**")[1])
    assert odd == {"Alice", "Bob"}


async def test_a_chosen_side_is_shown_before_it_is_accepted(world):
    board = await challenge(world, side="even", clock="5 minutes", rated=False)
    assert field(board, "Sides") == "**Alice** plays Even and moves second"
    assert field(board, "Terms") == "Unrated\n5 minutes a move"


async def test_anyone_else_may_accept_an_open_challenge(world):
    board = await world.slash(world.alice, "ntt open", side="even")
    assert world.pings() == [] and labels(board) == ["Accept", "Withdraw"]
    accept = board.components[0]["components"][0]["custom_id"]
    await world.click(world.carol, board, "Accept")
    assert "**Carol** (Odd) to move" in text(board)
    late = await internals.tap_any_id(world.bob, board, accept)
    assert "already been accepted" in late.response.content


async def test_yourself_and_other_bots_cannot_be_challenged(world):
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    for opponent, says in [(world.alice, "yourself"), (robot, "Other bots")]:
        attempt = world.slash(world.alice, "ntt challenge", opponent=opponent)
        assert says in await world.refusal(attempt)


async def test_challenging_this_bot_offers_the_levels_and_keeps_the_options(world):
    me = internals.bot_user(world.env)
    options = {"board": "6x6", "rules": "classic", "last": "loses", "side": "first", "mark": "o"}
    offer = await world.slash(world.alice, "tactix challenge", opponent=me, **options)
    assert labels(offer) == ["Easy", "Medium", "Hard"]
    board = await world.click(world.alice, offer, "Medium")
    assert "TacTix 6×6, take any number, last chip loses" in text(board) and moves(board) == []
    assert "**Alice** (O) to move, against the computer (Medium)." in text(board)


async def test_twenty_challenges_ping_once_and_leave_the_target_free(world):
    for attempt in range(20):
        game = ("ntt", "tactix", "nim")[attempt % 3]
        sent = await world.slash(world.alice, f"{game} challenge", opponent=world.bob)
        if attempt % 2 and not sent.ephemeral:
            await world.click(world.alice, sent, "Withdraw")
    assert world.pings() == [world.bob.id]
    assert "to move" in text(await world.start(first=world.bob, second=world.carol))


async def test_a_repeated_challenge_points_to_the_first(world):
    first = await challenge(world)
    assert f"match:{match_id(first)}" in await world.refusal(challenge(world))


@pytest.mark.settings(limits={"open_challenges": 2, "live_matches": 2})
async def test_the_limits_on_challenges_and_matches_are_stated(world):
    offers = [await world.slash(world.alice, f"{game} open") for game in ("ntt", "nim")]
    attempt = world.slash(world.alice, "tactix open")
    assert "2 open challenges, which is the limit" in await world.refusal(attempt)

    for _ in range(2):
        await world.slash(world.bob, "ntt ai", difficulty="easy")
    attempt = world.slash(world.bob, "ntt ai", difficulty="easy")
    assert "You have 2 matches under way" in await world.refusal(attempt)
    assert "You have 2 matches" in await world.refusal(world.click(world.bob, offers[0], "Accept"))
    assert "to move" in text(await world.click(world.carol, offers[0], "Accept"))


@pytest.mark.settings(limits={"commands_per_minute": 3})
async def test_too_many_commands_are_refused_for_the_rest_of_the_minute(world):
    board = await world.slash(world.alice, "ntt ai", difficulty="easy")
    for _ in range(2):
        await world.slash(world.alice, "ntt history")
    assert "3 commands in a minute" in await world.refusal(world.slash(world.alice, "ntt history"))
    await world.play(board, "b1=1")
    assert (await world.slash(world.bob, "ntt history")).embeds
    world.clock.advance(minutes=1)
    assert (await world.slash(world.alice, "ntt history")).embeds


async def test_a_challenge_shows_its_board_but_not_the_lot(world):
    drawn = {}
    for _ in range(6):
        offer = await world.slash(world.alice, "tactix open", board="oo.o/oooo", mark="o")
        assert "a1, b1, d1" in offer.attachments[0].description
        drawn[(await world.stored(offer)).host] = (await picture(offer)).tobytes()
        await world.click(world.alice, offer, "Withdraw")
        assert not offer.attachments
    assert drawn[0] == drawn[1]


async def test_a_channel_that_the_bot_cannot_view_is_named_when_the_match_starts(world):
    hidden = world.restricted_channel(view_channel=False)
    sent = await world.alice.slash(hidden, "ntt challenge", opponent=world.bob)
    accepted = await world.bob.click(sent.response, label="Accept")
    for warning in (sent.followups[0], accepted.followups[0]):
        assert warning.ephemeral and "I lack View Channel" in warning.content
