import asyncio

from tests.loopback import MANAGE_GUILD, Discord
from tests.process.room import HOUR, PATIENCE, HurriedBot, Room, complaints, eventually, now


async def test_two_processes_share_one_database(postgres_url, tmp_path):
    async with Discord(shards=2, answer_within=PATIENCE) as discord:
        bots = [
            HurriedBot(
                discord,
                tmp_path / shard,
                *("--shards", shard, "--shard-count", "2"),
                database=postgres_url,
                shards=1,
            )
            for shard in "01"
        ]
        rooms = [Room(discord, bot, shard=shard) for shard, bot in enumerate(bots)]
        try:
            await asyncio.gather(*(bot.launch() for bot in bots))
            await eventually(lambda: discord.gateway.connected == {0, 1} and discord.commands)
            await asyncio.gather(*(each_chore_is_done_once(r, n) for n, r in enumerate(rooms)))
            await a_kill_disturbs_neither(*rooms)
        finally:
            await asyncio.gather(*(bot.kill() for bot in bots))

    log = "".join(bot.log for bot in bots)
    assert log.count("Migrated") == discord.syncs == 1
    assert not complaints(log)
    assert discord.violations == []


async def each_chore_is_done_once(room, shard):
    puzzles = room.guild.add_channel()
    room.guild.permissions[room.alice] = MANAGE_GUILD
    await room.answer(room.alice.slash(puzzles, "ntt-admin settings", post_puzzles=True))
    board = await room.match(played=2)
    await room.make_idle(board)
    await eventually(lambda: room.alice.id in room.pings)
    await room.set_deadline(board, now() - HOUR)
    await room.says(board, "ran out of time")

    def posts():
        return [message for message in puzzles.messages if not message.private_to]

    await room.discord.until(posts, 300)  # It may have to compile the solvers.
    await room.sweeps(shard=shard)
    assert len(posts()) == 1
    assert room.pings == [room.bob.id, room.alice.id]
    assert sum("ran out of time" in version.text for version in board.versions) == 1
    assert await room.rated_results() == [[0, 0, 1], [1, 0, 0]]


async def a_kill_disturbs_neither(spared, killed):
    going_on = await spared.match(played=1)
    waiting = await killed.match(played=2, clock="1 minute")
    await killed.bot.kill()
    await killed.stay_down_for_an_hour(shard=1)

    await spared.play(going_on)
    deadline = (await spared.stored(going_on))["deadline"]
    await spared.sweeps()
    assert (await killed.stored(waiting))["status"] == "live"

    await killed.bot.start()
    await killed.sweeps(shard=1)
    await killed.play(waiting)
    assert (await spared.stored(going_on))["deadline"] < deadline + HOUR
    await spared.play(going_on)
