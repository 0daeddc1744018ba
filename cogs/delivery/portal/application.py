"""The bot's application in the developer portal, and where it can be installed."""

from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands


def portal_faults(application: discord.AppInfo) -> Iterator[str]:
    """Each setting that keeps the bot from working, with its remedy."""
    if application.interactions_endpoint_url:
        yield (
            "An Interactions Endpoint URL is set, so no command or tap reaches the bot. "
            "Clear it under General Information in the developer portal."
        )
    if application.bot_require_code_grant:
        yield (
            '"Requires OAuth2 Code Grant" is on, so no invite link can add the bot. '
            "Turn it off under Bot in the developer portal."
        )
    in_servers = application.guild_integration_config
    install = in_servers.oauth2_install_params if in_servers else application.install_params
    if application.user_integration_config and not in_servers:
        yield (
            "Guild Install is off, so the bot cannot join a server. "
            "Tick it under Installation in the developer portal."
        )
    elif install and "bot" not in install.scopes and not application.custom_install_url:
        yield (
            "Discord's Add App button adds the commands without the bot, which then cannot show "
            "timeouts, reminders or daily puzzles. Under Installation in the developer portal, "
            'add the scope "bot" to Guild Install.'
        )


def user_install_url(application: discord.AppInfo | None) -> str | None:
    """The link that adds the app to a person's account, if the portal allows that."""
    if application is None or application.user_integration_config is None:
        return None
    url = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
    return f"{url}&integration_type=1"


def offer_everywhere(tree: app_commands.CommandTree[Any]) -> None:
    """For the commands that do not say otherwise. Discord refuses it unless User Install is on."""
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=True
    )
