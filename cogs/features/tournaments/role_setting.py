"""The champion's role in ``/ntt-admin settings``."""

from collections.abc import Mapping
from typing import Any

from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.features.servers.sections import SECTIONS, RoleId, Section, Shown
from cogs.features.tournaments import champion_role
from cogs.kit.option import Option

_ROLE = Option(
    "champion_role",
    RoleId,
    msg("A role for the latest champion; @everyone for none"),
    label=msg("Champion's role"),
)
ROLE_OUT_OF_REACH = msg(
    "I cannot give the champion's role; give me Manage Roles, and a role above that one."
)


async def _read(app: App, reply: Reply, given: Mapping[str, Any]) -> dict[str, Any]:
    if not (role_id := given.get("champion_role")):
        return {}
    if role_id == reply.caller.guild_id:  # The id of @everyone.
        return {"champion_role_id": None}
    champion_role.require_fit(reply.interaction.user, role_id)
    return {"champion_role_id": role_id}


async def _show(app: App, reply: Reply) -> Shown:
    if not (role_id := reply.settings.champion_role_id):
        return Shown(None)
    line = msg("Champion's role: {role}", role=f"<@&{role_id}>")
    if not (role := champion_role.within_reach(app.client, reply.caller.guild_id, role_id)):
        return Shown(line, ROLE_OUT_OF_REACH)
    objection = champion_role.objection(role)
    return Shown(line, objection.words if objection else None)


SECTIONS.append(Section([_ROLE], _read, _show))
