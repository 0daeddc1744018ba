"""A small discord.py bot, with good and bad habits, that the server's own tests run."""

import asyncio
import io
import os
import signal
import sys

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket

PICTURE = bytes(range(256)) * 60


class TinyBot(discord.AutoShardedClient):
    async def setup_hook(self):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
        await tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skips the five seconds between shards."""

    async def on_guild_join(self, guild):
        print("joined", guild.name)

    async def on_guild_remove(self, guild):
        print("left", guild.name)

    async def on_interaction(self, interaction):
        action, _, count = interaction.data.get("custom_id", "").partition(":")
        if action in ("add", "pick"):
            step = int(interaction.data.get("values", ["1"])[0])
            await interaction.response.edit_message(**counter(int(count) + step, "attachments"))
        elif action == "later":
            await interaction.response.defer()
            await interaction.edit_original_response(**counter(int(count) + 1, "attachments"))
        elif action == "ask":
            form = discord.ui.Modal(title="Set the count", custom_id="form")
            form.add_item(discord.ui.Label(text="To", component=discord.ui.TextInput(max_length=3)))
            form.stop()
            await interaction.response.send_modal(form)
        elif action == "form":
            typed = interaction.data["components"][0]["component"]["value"]
            await interaction.response.edit_message(**counter(int(typed), "attachments"))


stopping = asyncio.Event()
shard = os.environ.get("TINY_SHARD")
bot = TinyBot(
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    guild_ready_timeout=0.05,
    **({"shard_ids": [int(shard)], "shard_count": 2} if shard else {}),
)
tree = app_commands.CommandTree(bot)
tiny = app_commands.Group(name="tiny", description="Commands to test with")
tree.add_command(tiny)


def counter(count, files="files"):
    view = discord.ui.View()
    for action in ("add", "later", "ask", "off"):
        view.add_item(
            discord.ui.Button(label=action, custom_id=f"{action}:{count}", disabled=action == "off")
        )
    options = [discord.SelectOption(label="ten", value="10")]
    view.add_item(discord.ui.Select(custom_id=f"pick:{count}", options=options))
    view.stop()
    embed = discord.Embed().add_field(name="Count", value=count).set_image(url="attachment://n.png")
    picture = discord.File(io.BytesIO(PICTURE), "n.png", description=f"The number {count}")
    return {"embed": embed, "view": view, files: [picture]}


@tiny.command()
async def count(interaction, start: app_commands.Range[int, 0, 99] = 0, private: bool = False):
    await interaction.response.send_message(**counter(start), ephemeral=private)


@tiny.command()
async def greet(interaction, whom: discord.User, word: str = "hello"):
    text = f"{word} {whom.mention} ({whom.name}) from {interaction.user.mention} @everyone"
    mentions = discord.AllowedMentions(users=[whom], everyone=False)
    await interaction.response.send_message(text, allowed_mentions=mentions)
    await interaction.edit_original_response(content=f"{text}!", allowed_mentions=mentions)


@greet.autocomplete("word")
async def words(interaction, typed: str):
    return [app_commands.Choice(name=f"{typed}{n}", value=str(n)) for n in range(len(typed))]


@tiny.command()
async def think(interaction):
    await interaction.response.defer()
    await interaction.followup.send("first", ephemeral=True)
    await interaction.followup.send("second", ephemeral=True)


@tiny.command()
async def post(interaction, where: discord.TextChannel | None = None):
    await interaction.response.defer(ephemeral=True)
    try:
        message = await (where or interaction.channel).send(**counter(0))
        await message.edit(**counter(1, "attachments"))
    except discord.HTTPException as error:
        await interaction.edit_original_response(content=f"failed {error.code}")
    else:
        await interaction.edit_original_response(content="posted")


@tiny.command()
async def where(interaction):
    shard_id = interaction.guild.shard_id if interaction.guild else None
    manages = interaction.permissions.manage_guild
    files = interaction.app_permissions.attach_files
    await interaction.response.send_message(f"{os.getpid()} {shard_id} {manages} {files}")


@tiny.command()
async def ignore(interaction):
    """Leaves the answer to the test."""


@tree.command()
@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
async def admin(interaction):
    await interaction.response.send_message("done")


async def main():
    discord.http.Route.BASE = os.environ["NTTBOT_DISCORD__API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["NTTBOT_DISCORD__GATEWAY_URL"])
    discord.utils.setup_logging()
    async with bot:
        try:
            await bot.login(os.environ["DISCORD_TOKEN"])
        except discord.LoginFailure:
            sys.exit("wrong token")
        connection = asyncio.create_task(bot.connect())
        await stopping.wait()
    await connection


if __name__ == "__main__":
    asyncio.run(main())
