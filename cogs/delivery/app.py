"""What every command, tap and delivery works with."""

from typing import Any, TypeVar

import discord

from bot.features.servers.service import GuildService
from bot.services import Service, Services
from cogs.delivery.background import Background
from cogs.delivery.boundary import Boundary
from cogs.delivery.channels import Channels
from cogs.delivery.threads import Threads

T = TypeVar("T")


class App:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self.client = client
        self.services = services
        self.background = Background(services.metrics)
        self.boundary = Boundary(services, self.background)
        self.channels = Channels(client, services[GuildService], services.executor)
        self.threads = Threads(client)
        self._parts: dict[type, Any] = {}

    def __getitem__(self, kind: type[T]) -> T:
        """A feature's service, or its one object of any class that is made from the app."""
        if kind not in self._parts:
            make: Any = kind
            self._parts[kind] = self.services[make] if issubclass(kind, Service) else make(self)
        part: T = self._parts[kind]
        return part

    async def close(self) -> None:
        await self.boundary.close()
        await self.background.close()
