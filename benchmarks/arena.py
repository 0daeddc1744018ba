"""How long the players of an arena are without a board, under rate limits.

    python -m benchmarks.arena [PLAYERS [MINUTES [SPEED [THREADS]]]]

The bot's clock, the players and the limits all run SPEED times as fast, and the figures are in that
time. So the machine's own delays count SPEED times over. An interaction still has 3 real seconds.
With THREADS 0 the bot may open none.
"""

import asyncio
import sys
from collections import defaultdict
from itertools import pairwise
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.rate_limits import LimitedLine
from benchmarks.tables import percentile, tap, until_idle
from tests.loopback import CREATE_THREADS, EVERYDAY, MANAGE_GUILD, BotProcess, Discord, Message
from tests.process.boards import buttons

_THINKS = 5, 15
"""Seconds for a move, which is then made at random."""


class Arena:
    def __init__(self, discord: Discord, players: int, speed: float, threads: int) -> None:
        self.discord, self.speed, self.rng = discord, speed, Random(1)
        self.people = [discord.add_user(f"Entrant{number}") for number in range(players)]
        guild = discord.add_guild()
        guild.permissions[self.people[0]] = MANAGE_GUILD
        self.channel = guild.add_channel(permissions=EVERYDAY | (threads and CREATE_THREADS))
        self.boards: list[Message] = []

    async def hold(self, minutes: int) -> tuple[float, float]:
        """Returns when it began and when it was to end."""
        options = {"game": "ntt", "format": "arena", "minutes": minutes}
        card = (await self.people[0].slash(self.channel, "tournament create", **options)).message
        await card.until(lambda now: now.enabled)
        for person in self.people:
            await person.click(card, "Join")
        began, seen = (await self.people[0].click(card, "Start")).sent_at, 0
        async with asyncio.TaskGroup() as group, asyncio.timeout(minutes * 60 / self.speed + 60):
            playing = []
            while True:
                new = list(self.discord.messages.values())[seen:]
                seen += len(new)
                if any("Podium" in message.now.text for message in new):
                    break
                for board in (message for message in new if buttons(message.now, "resign")):
                    self.boards.append(board)
                    playing.append(group.create_task(self._play(board)))
                await asyncio.sleep(0.05)
            for task in playing:
                task.cancel()
        return began, began + minutes * 60 / self.speed

    async def _play(self, board: Message) -> None:
        while buttons(board.now, "resign"):
            if not buttons(board.now, "move"):  # Its second tap follows at once.
                await asyncio.sleep(self.rng.uniform(*_THINKS) / self.speed)
            sent = tap(board, self.people, self.rng)
            if await sent.answered():
                await board.until(lambda now, sent=sent: now.shown_at > sent.sent_at)

    def spells(self, end: float) -> dict[int, list[tuple[float, float]]]:
        """For each player, from when until when they had a board."""
        spells = defaultdict(list)
        for board in self.boards:
            over = next((v.shown_at for v in board.versions if not buttons(v, "resign")), end)
            for person in self.people:
                if f"<@{person.id}>" in board.versions[0].text:
                    spells[person.id].append((min(board.versions[0].shown_at, end), min(over, end)))
        return spells


async def main(players: int = 64, minutes: int = 15, speed: int = 5, threads: int = 1) -> None:
    discord = Discord(keep_files=False)
    discord.line = line = LimitedLine(speed)
    environment = {"SPEED": str(speed)}
    with TemporaryDirectory() as folder:
        program = "-m", "benchmarks.arena_bot"
        async with discord:
            arena = Arena(discord, players, speed, threads)
            async with BotProcess(discord, folder, environment=environment, program=program) as bot:
                await until_idle(bot)
                began, end = await arena.hold(minutes)
                assert "Traceback" not in bot.log, bot.log
    spells = arena.spells(end).values()
    played = [(over - shown) * speed for own in spells for shown, over in own]
    waits = [(b[0] - a[1]) * speed for own in spells for a, b in pairwise(own)]
    first = max(own[0][0] - began for own in spells) * speed
    late = sum(problem.rule == "late_callback" for problem in discord.violations)
    print(f"{players} players, {minutes} minutes at {speed} times the speed")
    print(f"{len(arena.boards)} matches of {sum(played) / len(played):.0f} s on average")
    print(f"idle: {1 - sum(played) / (players * minutes * 60):.1%}")
    print(f"the last first board came after {first:.0f} s")
    shares = (f"{share:.0%} {percentile(waits, share):.1f} s" for share in (0.5, 0.95, 1))
    print(f"from a result to the next board: {', '.join(shares)}")
    print(f"late interactions: {late} of {len(discord.interactions)}")
    print(f"threads: {len(arena.channel.threads)}; refused by a limit: {dict(line.refused)}")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
