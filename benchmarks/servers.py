"""The memory that a full shard of idle servers takes, beside the same process with none."""

import asyncio

from benchmarks.tables import megabytes, running_bot, until_idle

SERVERS, CHANNELS = 2500, 30


async def main() -> None:
    async with running_bot() as (discord, bot):
        await bot.stop()
        sizes = []
        for servers in (0, SERVERS):
            for _ in range(servers):
                guild = discord.add_guild()
                for _ in range(CHANNELS):
                    guild.add_channel()
            await bot.start()
            await discord.until(lambda n=servers: f"Ready, in {n} servers" in bot.log, 120)
            await until_idle(bot)
            sizes.append(megabytes(bot))
            await bot.stop()
    empty, full = sizes
    print(
        f"No server: {empty:.0f} MB. {SERVERS:,} servers of {CHANNELS} channels: {full:.0f} MB, "
        f"{full / empty:.2f}×, or {(full - empty) / SERVERS * 1000:.0f} KB a server"
    )


if __name__ == "__main__":
    asyncio.run(main())
