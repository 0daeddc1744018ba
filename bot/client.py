"""The discord.py bot."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from random import Random
from typing import Any

import aiohttp
import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket

from bot.config import DiscordSettings, Settings
from bot.engine.solvers import Solvers
from bot.features.matches.clocks.service import ClockService
from bot.wiring import open_services
from cogs.delivery.app import App
from cogs.delivery.failures import LONGEST_RATE_LIMIT, Undelivered
from cogs.delivery.gateway import Hearing, is_heard
from cogs.delivery.portal.application import offer_everywhere, portal_faults, user_install_url
from cogs.delivery.portal.channel_trial import Finding, try_channel
from cogs.delivery.portal.command_sync import CommandSync, registered, shortfalls
from cogs.delivery.portal.other_trials import try_direct_message, try_tap, try_thread
from cogs.delivery.refusals import UNREADABLE_COMMAND
from cogs.delivery.reply import Interaction, Reply
from cogs.wiring import install
from db.shards import Shard

MANAGE_SERVER = discord.Permissions(manage_guild=True)
LEAST_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_SPARE_LOGINS = 100
"""Of the day's 1,000, for reconnections and for other processes that start at the same time."""
_LOGIN_WITHIN = 30

log = logging.getLogger(__name__)
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.


def _without_traceback(record: logging.LogRecord) -> bool:
    """discord.py reports a bad connection or a late autocomplete as if it were a bug."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, discord.HTTPException) and error.code == 50035:  # That one is.
        return True
    if isinstance(
        error, aiohttp.ClientError | OSError | discord.HTTPException | discord.ConnectionClosed
    ):
        record.msg, record.args = f"{record.getMessage()} ({Undelivered.of(error)})", None
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True


for _name in ("discord.shard", "discord.app_commands.tree"):
    logging.getLogger(_name).addFilter(_without_traceback)


def route_through(settings: DiscordSettings) -> None:
    """Points discord.py at a stand-in. It has no setting for that, so it holds for the process."""
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


def _proxy_options(settings: DiscordSettings) -> dict[str, Any]:
    """The password goes apart from the address, which aiohttp's errors quote."""
    if settings.proxy is None:
        return {}
    url = yarl.URL(settings.proxy.get_secret_value())
    login = aiohttp.BasicAuth.from_url(url, encoding="utf-8")
    return {"proxy": str(url.with_user(None)), "proxy_auth": login}


class CannotConnect(Exception):
    """Its text tells the operator what to do, and never holds the token."""


@contextmanager
def _explained() -> Iterator[None]:
    rejected = CannotConnect(
        "Discord rejected the token. Reset it under Bot in the developer portal, and copy the "
        "new one; the application id, public key and client secret will not do."
    )
    try:
        yield
    except discord.LoginFailure:
        raise rejected from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise rejected from None
        hint = " Check --shards and --shard-count." if error.code in (4010, 4011) else ""
        raise CannotConnect(
            f"Discord closed the connection with code {error.code}.{hint}"
        ) from None
    except (discord.HTTPException, discord.RateLimited) as error:
        raise CannotConnect(f"Discord answered {Undelivered.of(error)}. Try again later.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "no reason given")
        raise CannotConnect(
            f"Discord's certificate cannot be verified ({reason}). Install this system's CA "
            'certificates: the package ca-certificates, or on a Mac run "Install '
            "Certificates.command\" in Python's folder. If your network inspects traffic, set "
            "SSL_CERT_FILE to its CA certificate. Check the system's date too."
        ) from None
    except aiohttp.ClientHttpProxyError as error:
        raise CannotConnect(
            f"The proxy answered HTTP {error.status}. Check discord.proxy, with its password."
        ) from None
    except aiohttp.ClientProxyConnectionError:
        raise CannotConnect("Cannot reach the proxy. Check discord.proxy.") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise CannotConnect(
            f"Cannot reach Discord ({type(error).__name__}). Check the network, and "
            "discord.api_url if you have set it. If the network needs a proxy, set discord.proxy."
        ) from None


async def check_discord(
    settings: DiscordSettings,
    token: str,
    has_run: bool,
    channel_id: int | None,
    user_id: int | None,
    tap: bool,
) -> AsyncIterator[Finding]:
    """Tries the token, the portal's settings, the commands, and whatever else is named."""
    async with _logged_in(settings, token) as client:
        yield Finding(True, "Token", f"Discord knows it as {client.user}")
        assert client.application is not None
        faults = list(portal_faults(client.application))
        for fault in faults:
            yield Finding(False, "Portal", fault)
        if not faults:
            yield Finding(True, "Portal", f"to add the bot to a server, open {_invite(client)}")
        yield Finding(True, "Accounts", _about_user_installs(client))
        yield await _about_commands(client, has_run)
        posts_in = None
        if channel_id is not None:
            async for finding in try_channel(client, channel_id):
                if finding.passed:
                    posts_in = channel_id
                yield finding
        if posts_in:
            yield await try_thread(client, posts_in)
        if user_id is not None:
            yield await try_direct_message(client, user_id)
        if posts_in and tap:
            async for finding in try_tap(client, posts_in):
                yield finding


@asynccontextmanager
async def _logged_in(settings: DiscordSettings, token: str) -> AsyncIterator[discord.Client]:
    """It opens no gateway connection by itself, so a running bot is not disturbed."""
    route_through(settings)
    intents = discord.Intents(guilds=True)
    with _explained():
        # With no wait for the servers, which a check does not need.
        client = discord.Client(intents=intents, guild_ready_timeout=0, **_proxy_options(settings))
        async with client:
            await asyncio.wait_for(client.login(token), _LOGIN_WITHIN)
            yield client


def _invite(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=LEAST_PERMISSIONS)


async def _about_commands(client: discord.Client, has_run: bool) -> Finding:
    if not has_run:
        return Finding(True, "Commands", "they will be synced at the next start")
    try:
        lacking = " ".join(shortfalls(client, await registered(client)))
    except Undelivered as failure:
        return Finding(False, "Commands", f"Discord did not list them ({failure}).")
    if lacking:
        advice = "Start the bot anew; if Discord refuses them, the log gives its reason."
        return Finding(False, "Commands", f"{lacking} {advice}")
    return Finding(True, "Commands", "Discord has them")


def _about_user_installs(client: discord.Client) -> str:
    if url := user_install_url(client.application):
        return f"User Install is on. To add the bot to an account, open {url}"
    return (
        "User Install is off. To let people play in any DM or server, tick it under Installation "
        "in the developer portal, and restart the bot."
    )


class Tree(app_commands.CommandTree["NttBot"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """For a command that never reached its callback, such as one from an older list."""

        async def answer(reply: Reply) -> None:
            log.warning("A command could not be read: %s", type(error).__name__)
            await reply.tell(UNREADABLE_COMMAND)

        if interaction.type is discord.InteractionType.application_command and self.client.app:
            await self.client.app.boundary.serve(interaction, answer, True, counted=False)


class NttBot(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        *,
        shard_ids: Sequence[int] | None = None,
        shard_count: int | None = None,
        now: Callable[[], datetime] | None = None,
        rng: Random | None = None,
        solvers: Solvers | None = None,
        is_heard: Hearing = is_heard,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            activity=discord.Game("/play"),
            **shards,
            **_proxy_options(settings.discord),
        )
        self.settings = settings
        self.app: App | None = None
        self.command_sync = CommandSync(self.tree)
        # Looked up on each call, because a simulator replaces the function to move time.
        self._now = now or (lambda: discord.utils.utcnow())
        self._rng = rng
        self._solvers = solvers
        self._is_heard = is_heard

    @property
    def healthy(self) -> bool:
        """Whether every shard has lately heard from Discord and written to the database."""
        if not (self.app and self.is_ready()):
            return False
        return all(self.app[ClockService].is_up(Shard(n, self.shard_count)) for n in self.shards)

    async def log_in(self, token: str) -> None:
        """Also opens the database, and begins to solve the default boards.

        Raises ``CannotConnect`` or ``UnusableDatabase``.
        """
        route_through(self.settings.discord)
        with _explained():
            await self.login(token)
        assert self.app is not None
        self.app.services.executor.warm_up()
        log.info("Logged in as %s. To add the bot to a server, open %s", self.user, _invite(self))
        log.info("%s", _about_user_installs(self))
        for fault in portal_faults(self.application) if self.application else ():
            log.warning("%s", fault)

    async def serve(self) -> None:
        with _explained():
            await self._wait_for_logins()
            await self.connect()

    async def _wait_for_logins(self) -> None:
        """Discord resets the token of a bot that uses them up, however fast it is restarted."""
        while True:
            recommended, _, logins = await self.http.get_bot_gateway()
            needed = len(self.shard_ids or range(self.shard_count or recommended))
            if logins["remaining"] - needed >= _SPARE_LOGINS:
                return
            seconds = logins["reset_after"] / 1000 + 1
            log.warning(
                "Discord allows only %d more logins today, so I wait %d s for new ones. "
                "Is something restarting the bot again and again?",
                logins["remaining"],
                seconds,
            )
            await asyncio.sleep(seconds)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        chosen = self.settings.discord.gateway_url  # Discord's own answer would bypass it.
        await super().launch_shard(yarl.URL(chosen or gateway), shard_id, initial=initial)

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers on shards %s.", len(self.guilds), sorted(self.shards))

    async def setup_hook(self) -> None:
        services = await open_services(self.settings, self._now, self._rng, self._solvers)
        self.app = app = await install(self, services, self._is_heard)
        if user_install_url(self.application):
            offer_everywhere(self.tree)
        # Of several processes, the one with shard 0 does it.
        if self.settings.discord.sync_commands and 0 in (self.shard_ids or [0]):
            app.background.start(self.command_sync.run(), "Syncing the commands")

    async def close(self) -> None:
        app, self.app = self.app, None
        try:
            if app:
                await self.remove_cog("Sweeper")
                await app.close()
            await super().close()
        finally:
            if app:
                await asyncio.shield(app.services.close())
