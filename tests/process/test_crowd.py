"""A whole channel against the computer."""

import asyncio

from cogs.delivery.pacer import GATHERED_FOR
from tests.process.boards import moves
from tests.process.crowd import all_vote, keypad, vote
from tests.process.room import PATIENCE, HurriedBot, Room, complaints, now
from tests.process.store import sql


async def start(room, chips):
    options = {"rules": "game-1", "piles": str(chips), "side": "first", "vote": "1 hour"}
    board = await room.answer(
        room.alice.slash(room.channel, "nim crowd", difficulty="hard", **options)
    )
    await room.until_stored(board, lambda row: row["message_id"] == board.id)
    return board


async def shows_votes(board, *lines):
    await board.until(lambda shown: shown.field("Votes") == "\n".join(lines), PATIENCE)


async def test_a_class_wins_a_match_through_a_kill_in_the_middle_of_a_vote(
    discord, tmp_path, database_url
):
    async with HurriedBot(discord, tmp_path, database=database_url) as bot:
        room = Room(discord, bot)
        pupils = [discord.add_user(f"pupil{number}") for number in range(25)]
        board = await start(room, 5)
        await room.sweeps(1)
        keypads = await all_vote(room, board, dict.fromkeys(pupils[:10], 2))
        keypads |= {pupil: await keypad(pupil, board) for pupil in pupils[10:]}
        taps = [pupil.click(keypads[pupil], "1") for pupil in pupils[10:20]]
        await taps[0]
        await bot.kill()
        told = {p.id for p in pupils if "Your vote is" in keypads[p].now.text}
        stored = await sql(bot.database, "SELECT user_id FROM crowd_votes")
        assert told <= {row["user_id"] for row in stored}
        await room.stay_down_for_an_hour()
        await bot.start()

        await room.sweeps()
        assert moves(board.now) == () and (await room.stored(board))["deadline"] > now()
        await shows_votes(board, *_lines(len(stored) - 10, 10))
        await asyncio.gather(*(vote(room, p, keypads[p], 1) for p in pupils[9:]))
        await shows_votes(board, "`a:1` 16 votes", "`a:2` 9 votes")
        await room.set_deadline(board, now())
        await room.shows(board, 2)
        assert "The crowd chose `a:1`, with 16 of 25 votes." in board.now.text

        left = 4 - int(moves(board.now)[1][-1])
        await all_vote(room, board, dict.fromkeys(pupils[:12], left))
        await room.set_deadline(board, now())
        await room.says(board, "**The crowd** wins!")
        review = await room.answer(pupils[0].click(board, "Review"))
    best = review.now.field("Best voters").splitlines()
    assert best[:3] == [f"**pupil{n}**: a best move in 2 of 2 votes" for n in (9, 10, 11)]
    assert best[-1] == "**pupil0**: a best move in 1 of 2 votes"
    assert discord.pings == [] and not complaints(bot.log)


def _lines(ones, twos):
    counted = sorted([(-ones, "a:1"), (-twos, "a:2")])
    return [f"`{move}` {-n} vote{'s' * (n != -1)}" for n, move in counted if n]


async def test_two_hundred_voters_are_all_answered_with_few_edits_of_the_board(discord, tmp_path):
    async with HurriedBot(discord, tmp_path) as bot:
        room = Room(discord, bot)
        board = await start(room, 21)
        voters = [discord.add_user(f"voter{number}") for number in range(200)]
        await all_vote(room, board, {voter: 1 + number % 3 for number, voter in enumerate(voters)})
        await shows_votes(board, "`a:1` 67 votes", "`a:2` 67 votes", "`a:3` 66 votes")
    assert len(discord.interactions) == 401 and all(sent.response for sent in discord.interactions)
    # Edits begin a pause apart, each after the last has arrived, however slow the machine.
    edits = [v.shown_at for v in board.versions if v.field("Votes").startswith("`")]
    pause = GATHERED_FOR.total_seconds()
    assert len(edits) < 50
    assert all(later - edits[n] >= pause for n, later in enumerate(edits[2:]))
    assert pause * 3 > 5 and not discord.refusals and not complaints(bot.log)


async def test_a_board_that_the_bot_may_no_longer_edit_is_mended_by_a_tap(discord, tmp_path):
    async with HurriedBot(discord, tmp_path) as bot:
        room = Room(discord, bot)
        board = await start(room, 21)
        discord.faults.add(403, routes={"channel_edit"})
        await all_vote(room, board, {room.bob: 1})
        await room.set_deadline(board, now())
        await room.until_stored(board, lambda row: len(row["moves"].split()) == 2)
        await room.sweeps()
        assert moves(board.now) == ()
        own = await keypad(room.bob, board)
        assert len(moves(own.now)) == 2 and moves(board.now) == moves(own.now)
    assert not complaints(bot.log)
