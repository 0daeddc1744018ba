"""A tournament and a crowd match that, like a ``Table``, take one interaction at a time."""

from collections import deque
from random import Random

from benchmarks.tables import tap
from bot.features.crowds.rules import VoteTime
from bot.features.tournaments.rules.crosstable import MOST_ROUNDS
from tests.loopback import (
    CREATE_THREADS,
    EVERYDAY,
    MANAGE_GUILD,
    Discord,
    Interaction,
    Message,
    User,
)
from tests.process.boards import buttons


class Cup:
    """A Swiss tournament of NTT, with more rounds than any run has time for."""

    def __init__(self, discord: Discord, rng: Random, players: int) -> None:
        self.rng, guild = rng, discord.add_guild()
        self.people = [discord.add_user(f"Entrant{number}") for number in range(players)]
        guild.permissions[self.people[0]] = MANAGE_GUILD
        self.channel = guild.add_channel(permissions=EVERYDAY | CREATE_THREADS)
        self._open: deque[Message] = deque()
        self._seen: set[Message] = set()

    async def begin(self) -> None:
        options = {"game": "ntt", "format": "swiss", "rounds": MOST_ROUNDS, "legs": 1}
        card = (await self.people[0].slash(self.channel, "tournament create", **options)).message
        await card.until(lambda now: now.enabled)
        for person in self.people:
            await person.click(card, "Join")
        await self.people[0].click(card, "Start")

    def has_a_move(self) -> bool:
        """The bot posts a round's boards at its own pace."""
        if not self._open:
            for channel in (self.channel, *self.channel.threads):
                posted = [message for message in channel.messages if message not in self._seen]
                self._seen.update(posted)
                self._open += [message for message in posted if buttons(message.now, "resign")]
        return bool(self._open)

    async def step(self) -> Interaction:
        board = self._open.popleft()
        interaction = tap(board, self.people, self.rng)
        if await interaction.answered():
            await board.until(lambda now: now.shown_at > interaction.sent_at, 120)
        if buttons(board.now, "resign"):
            self._open.append(board)
        return interaction


class Crowd:
    """A channel that votes against Hard, in one match after another."""

    def __init__(self, discord: Discord, rng: Random, voters: int) -> None:
        self.rng, self.channel = rng, discord.add_guild().add_channel()
        self._voters = deque(discord.add_user(f"Voter{number}") for number in range(voters))
        self._keypads: dict[User, Message] = {}
        self._board: Message | None = None
        self._starting = False

    def has_a_move(self) -> bool:
        return bool(self._voters) and not self._starting

    async def step(self) -> Interaction:
        if not (self._board and buttons(self._board.now, "vote")):
            return await self._start()
        voter = self._voters.popleft()
        keypad, voted = self._keypads.get(voter), False
        if keys := keypad and (buttons(keypad.now, "vote-for") or buttons(keypad.now, "vote-pick")):
            interaction = voter.click(keypad, custom_id=self.rng.choice(keys).custom_id)
            voted = keys[0].verb == "vote-for"
            await interaction.answered()
            del keypad.versions[:-1]
        elif await (interaction := voter.click(self._board, "Vote")).answered():
            self._keypads[voter] = interaction.message
        self._voters.append(voter) if voted else self._voters.appendleft(voter)
        return interaction

    async def _start(self) -> Interaction:
        self._starting = True
        options = {"difficulty": "hard", "vote": VoteTime.FIFTEEN_SECONDS.value}
        interaction = self._voters[0].slash(self.channel, "ntt crowd", **options)
        if await interaction.answered():
            self._board = interaction.message
            await self._board.until(lambda now: not now.loading, 120)
        self._starting = False
        return interaction
