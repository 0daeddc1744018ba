"""What every command, tap and chore works with."""

import discord

from bot.wiring import Services
from cogs.delivery.background import Background
from cogs.delivery.boundary import Boundary
from cogs.delivery.channels import Channels
from cogs.delivery.gathering import Gatherer
from cogs.delivery.threads import Threads
from cogs.features.matches.boards import Boards
from cogs.features.notices.narrator import Narrator
from cogs.features.problems.posts import ProblemPosts
from cogs.features.tournaments.cards import Cards


class App:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self.client = client
        self.services = services
        self.background = Background(services.metrics)
        self.gatherer = Gatherer(self.background)
        self.boundary = Boundary(services, self.background)
        self.channels = Channels(client, services.guilds, services.executor)
        self.threads = Threads(client)
        self.boards = Boards(services, self.channels)
        self.narrator = Narrator(services, self.channels)
        self.problem_posts = ProblemPosts(services, self.channels, self.gatherer)
        self.cards = Cards(services, self.channels)

    async def close(self) -> None:
        await self.boundary.close()
        await self.background.close()
