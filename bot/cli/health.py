"""The optional HTTP endpoint: ``/health`` and Prometheus's ``/metrics``."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click
from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.client import NttBot
from db.failure import StorageFailed


@asynccontextmanager
async def health_endpoint(bot: NttBot) -> AsyncIterator[None]:
    assert bot.app is not None
    services, where = bot.app.services, bot.settings.metrics

    async def health(request: web.Request) -> web.Response:
        try:
            await asyncio.wait_for(services.database.ping(), 2)
        except (StorageFailed, TimeoutError):
            return web.Response(status=503, text="The database does not answer.\n")
        if not bot.healthy:
            text = "Discord is not heard, or sweeps or writes are not completing.\n"
            return web.Response(status=503, text=text)
        sync = bot.command_sync
        if not sync.usable:
            return web.Response(status=503, text=f"{sync.trouble}\n")
        return web.Response(text=f"ok\n{sync.trouble}\n" if sync.trouble else "ok\n")

    app = web.Application()
    app.router.add_get("/health", health)
    app.router.add_get("/metrics", make_aiohttp_handler(services.metrics.registry))
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, where.host, where.port).start()
        except OSError as error:
            raise click.ClickException(
                f"Cannot serve metrics on {where.host}:{where.port} ({error.strerror}); "
                "change metrics.host or metrics.port."
            ) from None
        yield
    finally:
        await runner.cleanup()
