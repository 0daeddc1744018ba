"""The champion's role: which may be chosen in the settings, and giving and taking it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord

from bot.games.errors import Refusal
from bot.text import Text, all_of, msg
from cogs.delivery.app import App
from cogs.delivery.failures import delivery
from cogs.delivery.reply import Reply
from cogs.features.servers.sections import SECTIONS, RoleId, Section, Shown
from cogs.kit.option import Option

_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    moderate_members=True,
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)
_ROLE = Option(
    "champion_role",
    RoleId,
    msg("A role for the latest champion; @everyone for none"),
    label=msg("Champion's role"),
)
ROLE_OUT_OF_REACH = msg(
    "I cannot give the champion's role; give me Manage Roles, and a role above that one."
)


class RoleUnknown(Refusal):
    template = msg("I cannot see this server's roles; add me to it as a member first.")


class RoleModerates(Refusal):
    template = msg(
        "That role has a moderating permission; choose one that has none, in any channel."
    )


@dataclass(eq=False)
class ChannelsHidden(Refusal):
    channel_ids: list[int]

    @property
    def words(self) -> Text:
        # Translators: {channels} is a list of up to ten channels.
        return msg(
            "I cannot give the champion's role without seeing what it may do in every channel; "
            "allow me View Channel in {channels}.",
            channels=all_of(f"<#{channel_id}>" for channel_id in self.channel_ids[:10]),
        )


class RoleNotYoursToGive(Refusal):
    template = msg(
        "You could not give that role yourself; choose an ordinary one below your highest, and "
        "have Manage Roles."
    )


def objection(role: discord.Role) -> Refusal | None:
    """Why no champion may be given the role, if it has a moderating permission or might have."""
    guild = role.guild
    granted = (channel.overwrites_for(role).pair()[0] for channel in guild.channels)
    if any((allowed & _MODERATING).value for allowed in (role.permissions, *granted)):
        return RoleModerates()
    # Discord conceals the overwrites of these. A category's count only where a channel copies them.
    hidden = [
        channel.id
        for channel in guild.channels
        if not isinstance(channel, discord.CategoryChannel)
        and not channel.permissions_for(guild.me).view_channel
    ]
    return ChannelsHidden(hidden) if hidden else None


def can_give(member: discord.Member, role: discord.Role) -> bool:
    if role.managed or role.is_default():
        return False
    above = member.guild_permissions.manage_roles and member.top_role > role
    return above or member.id == role.guild.owner_id


def require_fit(manager: discord.User | discord.Member, role_id: int) -> None:
    """Or naming it, and winning, would be a way to a role that the manager may not hand out."""
    if not isinstance(manager, discord.Member) or not (role := manager.guild.get_role(role_id)):
        raise RoleUnknown
    if refusal := objection(role):
        raise refusal
    if not can_give(manager, role):
        raise RoleNotYoursToGive


def within_reach(client: discord.Client, guild_id: int, role_id: int | None) -> discord.Role | None:
    """The role, if the bot may give and take it."""
    guild = client.get_guild(guild_id)
    role = guild.get_role(role_id) if guild and role_id else None
    return role if role and role.guild.me and can_give(role.guild.me, role) else None


async def give(client: discord.Client, role: discord.Role, user_id: int) -> None:
    """By id, because members are not cached."""
    async with delivery(client):
        await client.http.add_role(role.guild.id, user_id, role.id)


async def take(client: discord.Client, guild_id: int, user_id: int, role_id: int) -> None:
    async with delivery(client):
        await client.http.remove_role(guild_id, user_id, role_id)


async def _read(app: App, reply: Reply, given: Mapping[str, Any]) -> dict[str, Any]:
    if not (role_id := given.get("champion_role")):
        return {}
    if role_id == reply.caller.guild_id:  # The id of @everyone.
        return {"champion_role_id": None}
    require_fit(reply.interaction.user, role_id)
    return {"champion_role_id": role_id}


async def _show(app: App, reply: Reply) -> Shown:
    if not (role_id := reply.settings.champion_role_id):
        return Shown(None)
    line = msg("Champion's role: {role}", role=f"<@&{role_id}>")
    if not (role := within_reach(app.client, reply.caller.guild_id, role_id)):
        return Shown(line, ROLE_OUT_OF_REACH)
    refusal = objection(role)
    return Shown(line, refusal.words if refusal else None)


SECTIONS.append(Section([_ROLE], _read, _show))
