"""Play in places that have the app only on Alice's account. Any channel route is a violation."""

import pytest
import pytest_asyncio

from tests.loopback import Discord
from tests.process.boards import buttons, match_id, moves
from tests.process.room import ONE_PILE, PATIENCE, HurriedBot, eventually, now

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    async with Discord(answer_within=PATIENCE) as discord:
        discord.allow_user_installs()
        async with HurriedBot(discord, tmp_path_factory.mktemp("bot")) as bot:
            yield discord, bot


@pytest.fixture
def chat(room):
    """The room, moved to Alice and Bob's own DM."""
    room.alice.installed = True
    room.carol = room.discord.add_user("carol")
    room.channel = room.discord.add_conversation(room.alice, room.bob)
    return room


def elsewhere(room, **settings):
    guild = room.discord.add_guild(installed=False)
    vars(guild).update(settings)
    return guild.add_channel()


async def resigned(room, board):
    question = (await room.alice.click(board, "Resign")).message
    last = await room.alice.click(question, "Resign")
    return await room.answer(last)


async def test_commands_are_offered_everywhere_unless_they_need_a_server(room):
    places = {
        name: (command["integration_types"], command["contexts"])
        for name, command in room.discord.commands.items()
    }
    for name in ("ntt", "tactix", "nim", "play", "Challenge"):
        assert places[name] == ([0, 1], [0, 1, 2])
    assert places["theme"] == places["ntt-admin"] == ([0], [0])
    assert "&scope=bot" in room.bot.log and "&integration_type=1" in room.bot.log


@pytest.mark.parametrize("place", ["dm", "group", "server"])
async def test_a_friend_with_nothing_installed_plays_an_unrated_match(chat, place):
    if place == "group":
        chat.channel = chat.discord.add_conversation(chat.alice, chat.bob, chat.carol)
    elif place == "server":
        chat.channel = elsewhere(chat)
    board = await chat.match(played=19)
    assert "Unrated" in board.now.text
    assert "Hint" in (await chat.answer(chat.bob.click(board, "Hint"))).now.text
    await chat.play(board)
    assert (await chat.answer(chat.bob.click(board, "Review"))).private_to is chat.bob
    stats = await chat.answer(chat.alice.slash(chat.channel, "nim stats"))
    assert stats.now.field("Head to head") == "bob: 0W 0D 1L"
    assert "has added me" in await chat.told(chat.alice.slash(chat.channel, "nim leaderboard"))
    rematch = await chat.answer(chat.bob.click(board, "Rematch"))
    await chat.alice.click(rematch, "Accept")
    await chat.shows(rematch, 0)


async def test_a_challenger_who_expects_pings_is_told_how_to_get_them(chat):
    assert "turns:dm" in await chat.told(chat.challenge())


async def test_lessons_and_problems_need_no_channel_route(chat):
    lesson = await chat.answer(chat.alice.slash(chat.channel, "nim learn"))
    assert lesson.private_to is chat.alice
    problem = await chat.answer(chat.alice.slash(chat.channel, "nim problem", board="5"))
    await chat.bob.click(problem, "Solve")
    (attempt,) = await eventually(
        lambda: [m for m in chat.channel.messages if m.private_to is chat.bob and m.now.controls]
    )
    await chat.bob.click(attempt, "5")
    await chat.until_stored(attempt, lambda row: row["status"] == "finished")
    await chat.sweeps(1)


async def test_a_server_with_the_bot_is_a_server_also_for_someone_with_the_app(chat):
    board = await chat.match(channel=chat.guild.channels[0], rules="classic", piles="3 5 7")
    row = await chat.stored(board)
    assert (row["guild_id"], row["stakes"]) == (chat.guild.id, "rated")


async def test_a_match_goes_on_when_its_server_adds_the_bot(chat):
    channel = elsewhere(chat)
    board = await chat.match(played=1, channel=channel)
    channel.guild.installed = channel.guild.joined = True
    chat.discord.end_outage(channel.guild)
    await chat.play(board)


@pytest.mark.parametrize("game", ["ntt", "tactix", "nim"])
async def test_every_game_has_its_levels_and_its_puzzle(chat, game):
    for level in ("easy", "medium", "hard"):
        side = "even" if game == "ntt" else "second"
        command = chat.alice.slash(chat.channel, f"{game} ai", difficulty=level, side=side)
        await chat.shows(await chat.answer(command), 1)
    begun = await chat.answer(chat.alice.slash(chat.alice.dm, f"{game} puzzle"))
    puzzle = await chat.answer(chat.alice.slash(chat.channel, f"{game} puzzle"))
    assert puzzle.private_to is chat.alice and match_id(puzzle.now) == match_id(begun.now)
    (give_up,) = buttons(puzzle.now, "resign")
    assert "Give up" in await chat.told(chat.alice.click(puzzle, custom_id=give_up.custom_id))


async def test_a_slow_move_of_the_computer_arrives_through_the_token(chat):
    with chat.bot.long_search():
        _, board = await chat.against_hard()
    await chat.shows(board, 1)


async def test_a_passed_deadline_shows_at_the_next_tap(chat):
    board = await chat.match(played=2)
    await chat.set_deadline(board, now())
    await chat.until_stored(board, lambda row: row["status"] == "finished")
    assert len(moves(board.now)) == 2 and buttons(board.now, "move")
    await chat.alice.click(board, "1")
    await chat.offers(board, "Rematch")
    assert "time" in board.now.text and len(moves(board.now)) == 2


async def test_the_board_that_a_typed_move_left_behind_plays_nothing(chat):
    old = await chat.match()
    new = await chat.answer(chat.alice.slash(chat.channel, "nim move", pile="a", take=2))
    await chat.until_stored(new, lambda row: row["message_id"] == new.id)
    await chat.bob.click(old, "3")
    await chat.says(old, "has moved")
    assert old.now.controls == [] and str(new.id) in old.now.text
    await chat.play(new)
    assert moves(new.now) == ("a:2", "a:1")


async def test_the_second_leg_is_posted_through_the_token(chat):
    await chat.match(played=20, legs=2)
    second = await eventually(lambda: [m for m in chat.channel.messages[1:] if m.now.embeds])
    await chat.bob.click(second[0], "1")
    await chat.shows(second[0], 1)


async def test_a_challenge_that_nobody_would_see_is_explained_and_closed(chat):
    channel = elsewhere(chat, external_apps=False)
    answer = (await chat.challenge(channel)).message
    await chat.says(answer, "nobody could accept")
    assert answer.now.controls == [] and (await chat.stored(answer))["status"] == "closed"
    alone = chat.alice.slash(channel, "nim ai", difficulty="easy", side="first", **ONE_PILE)
    board = await chat.answer(alone)
    await chat.alice.click(board, "1")
    await chat.shows(board, 2)


async def test_conversations_see_nothing_of_each_other(chat):
    alice, other = chat.alice, chat.discord.add_conversation(chat.alice, chat.carol)
    over = await resigned(chat, await chat.match(played=2))
    live = await chat.match()
    for board, command in ((live, "nim board"), (over, "nim review")):
        asked = alice.slash(other, command, match=match_id(board.now))
        assert "no such match" in (await chat.told(asked)).lower()
    assert (await alice.autocomplete(other, "nim board", "match")).choices == []
    for command in ("nim history", "nim stats"):
        assert "bob" not in (await chat.answer(alice.slash(other, command))).now.text
        assert "bob" in (await chat.answer(alice.slash(alice.dm, command))).now.text
    for channel in (chat.channel, other):  # The same offer in each is no repetition.
        await chat.answer(alice.slash(channel, "nim open"))


async def test_a_player_reviews_but_does_not_move_in_the_dm_with_the_bot(chat):
    board, alice = await chat.match(played=2), chat.alice
    number = match_id(board.now)
    await chat.told(alice.slash(alice.dm, "nim move", pile="a", take=1, match=number))
    assert (await chat.stored(board))["moves"] == "a:1 a:1"
    await resigned(chat, board)
    assert (await chat.answer(alice.slash(alice.dm, "nim review", match=number))).private_to


@pytest.mark.parametrize("in_server", [False, True])
async def test_the_menu_on_a_name_asks_for_the_game_and_challenges(chat, in_server):
    channel = chat.guild.channels[0] if in_server else chat.channel
    question = (await chat.alice.menu(channel, "Challenge", chat.bob)).message
    assert question.private_to is chat.alice
    challenge = await chat.answer(chat.alice.click(question, "TacTix"))
    assert challenge.private_to is None and (chat.bob.id, challenge) in chat.discord.pings
    await chat.bob.click(challenge, "Accept")
    await chat.shows(challenge, 0)
    assert ("Rated" in challenge.now.text) is in_server


async def test_prose_tells_of_a_friends_move_through_a_token(chat):
    chosen = await chat.alice.slash(chat.channel, "preferences set", boards="prose")
    await chat.says(chosen.message, "screen reader")
    board = await chat.match()
    mine = await chat.alice.click(board, "Take 1")
    await eventually(lambda: "took 1 chip" in board.now.text)
    await chat.bob.click(board, "Take 2")
    await eventually(lambda: any("bob took 2 chips" in m.now.text for m in mine.followups))
    assert mine.followups[-1].private_to is chat.alice
