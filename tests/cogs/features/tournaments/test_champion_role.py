"""A role may moderate in a channel that Discord hides from the bot."""

import discord

from cogs.features.tournaments import champion_role
from tests.simulated import internals, text


async def test_no_role_is_fit_while_a_channel_is_hidden_from_the_bot(world):
    allowed = discord.Permissions(manage_guild=True, manage_roles=True)
    manager = world.add_member("Mia", roles=[world.guild.create_role("Top", permissions=allowed)])
    role = world.guild.create_role("Champion", permissions=discord.Permissions.none())
    await world.env.settle()
    guild = world.bot.get_guild(world.guild.id)

    def choose():
        return world.slash(manager, "ntt-admin settings", champion_role=role)

    assert f"<@&{role.id}>" in text(await choose())
    assert not champion_role.objection(guild.get_role(role.id))

    concealed = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden = world.guild.create_text_channel("___hidden___", overwrites=concealed)
    await world.env.settle()
    assert f"View Channel in <#{hidden.id}>" in await world.refusal(choose())
    assert champion_role.objection(guild.get_role(role.id))
    assert f"<#{hidden.id}>" in (await world.slash(manager, "ntt-admin settings")).content

    internals.delete_channel(world.env, hidden)
    await world.env.settle()
    assert f"<@&{role.id}>" in text(await choose())
