"""What every command, tap and chore works with."""

import discord

from bot.services import Services
from cogs.delivery.background import Background
from cogs.delivery.boards import Boards
from cogs.delivery.boundary import Boundary
from cogs.delivery.cards import Cards
from cogs.delivery.channels import Channels
from cogs.delivery.gathering import Gatherer
from cogs.delivery.narrator import Narrator
from cogs.delivery.problem_posts import ProblemPosts
from cogs.delivery.threads import Threads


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
