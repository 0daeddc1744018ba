from tests.loopback import Message
from tests.process.boards import buttons, moves
from tests.process.forked import ForkedBot
from tests.process.room import Room, complaints, eventually
from tests.process.store import sql

TAPS = 1000


async def test_a_thousand_taps_at_once_lose_no_move(discord, tmp_path):
    async with ForkedBot(discord, tmp_path) as bot:
        room = Room(discord, bot)
        model = await room.match()
        row = await room.stored(model)
        channels = [room.guild.add_channel() for _ in range(50)]
        boards = {
            n: Message(channels[n % 50], {"content": "A board"}, {}) for n in range(2, TAPS + 2)
        }
        same = ", ".join(row.keys() - {"id", "channel_id", "message_id"})
        copies = [
            f"INSERT INTO matches (id, channel_id, message_id, {same}) "
            f"SELECT {number}, {board.channel.id}, {board.id}, {same} FROM matches WHERE id = 1"
            for number, board in boards.items()
        ]
        await sql(bot.database, *copies)

        button = buttons(model.now, "move")[0].custom_id
        taps = [
            room.alice.click(board, custom_id=button.replace("|1|", f"|{n}|", 1), forged=True)
            for n, board in boards.items()
        ]

        async def all_stored():
            rows = await sql(bot.database, "SELECT count(*) n FROM matches WHERE moves = 'a:1'")
            return rows[0]["n"] == TAPS

        await eventually(all_stored)
        await eventually(lambda: all(moves(tap.source.now) == ("a:1",) for tap in taps))
    assert [tap for tap in taps if tap.response is None or tap.followups] == []
    assert not complaints(bot.log)
