"""The floor: a bare discord.py handler that commits one aiosqlite transaction, and answers with an
embed, 20 buttons and a ready-made picture.

Its command makes the requests and commits that a typed move cannot do without.
"""

import asyncio
import io
import os
from pathlib import Path

import aiosqlite
import discord
import yarl
from discord.gateway import DiscordWebSocket


def board(picture: bytes, count: int) -> tuple[dict[str, object], list[discord.File]]:
    view = discord.ui.View(timeout=None)
    for number in range(20):
        view.add_item(discord.ui.Button(label=str(number), custom_id=f"{count}:{number}"))
    view.stop()
    embed = discord.Embed(title="A board", description=f"Move {count}")
    embed.set_image(url="attachment://board.png")
    return {"embed": embed, "view": view}, [discord.File(io.BytesIO(picture), "board.png")]


async def main(picture: bytes) -> None:
    discord.http.Route.BASE = os.environ["NTTBOT_DISCORD__API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["NTTBOT_DISCORD__GATEWAY_URL"])
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    )
    tree = discord.app_commands.CommandTree(client)

    async def commit(value: object) -> None:
        await database.execute("INSERT INTO moves VALUES (?)", [value])
        await database.commit()

    @tree.command(description="Posts a board, and retires an old one")
    async def floor(interaction: discord.Interaction, old: str = "") -> None:
        await commit(old)
        parts, files = board(picture, 0)
        sent = await interaction.response.send_message(**parts, files=files)
        await commit(sent.message_id)
        if old:
            channel = client.get_partial_messageable(interaction.channel_id)
            retired = {"content": "Moved", "embed": None, "view": None, "attachments": []}
            await channel.get_partial_message(int(old)).edit(**retired)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        if interaction.custom_id:
            await commit(interaction.custom_id)
            parts, files = board(picture, int(interaction.custom_id.split(":")[0]) + 1)
            await interaction.response.edit_message(**parts, attachments=files)

    async with aiosqlite.connect(os.environ["NTTBOT_DATABASE__URL"]) as database, client:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (move)"
        )
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


if __name__ == "__main__":
    asyncio.run(main(Path("board.png").read_bytes()))
