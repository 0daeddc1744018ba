"""What SimCord cannot show of the front door: a real join, an outage, and a user install."""

from tests.loopback import Discord
from tests.process.room import PATIENCE, HurriedBot, Room, eventually


async def test_a_new_server_is_welcomed_once_and_a_guest_can_play(tmp_path):
    async with Discord(answer_within=PATIENCE) as discord:
        discord.allow_user_installs()
        before = discord.add_guild().add_channel()
        async with HurriedBot(discord, tmp_path) as bot:
            await eventually(lambda: "Ready, in" in bot.log)
            room = Room(discord, bot, just_added=True)
            (welcome,) = await eventually(lambda: list(room.channel.messages))
            assert "/play" in welcome.now.text and not room.pings
            discord.begin_outage(room.guild)
            discord.end_outage(room.guild)

            room.alice.installed = True
            chat = discord.add_conversation(room.alice, room.bob)
            door = await room.answer(room.alice.slash(chat, "play"))
            offered = {control.get("label") for control in door.now.enabled}
            assert door.private_to is room.alice
            assert "Find opponent" in offered and "Watch" not in offered
            assert "to win" in (await room.answer(room.alice.click(door, "Play now"))).now.text
            assert list(room.channel.messages) == [welcome] and not before.messages
