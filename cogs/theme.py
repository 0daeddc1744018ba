"""``/theme``: a server's colours."""

from asyncio import to_thread
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot import render
from bot.domain.colours import write_colour
from bot.domain.theme import DEFAULT_THEME, PRESETS, ROLES, Theme
from bot.games.errors import Unreadable, listing
from cogs.admin import managed_guild
from cogs.desk import DeskCog, answered
from cogs.reply import Reply
from cogs.screen import Look, Screen


def theme_screen(heading: str, look: Look) -> Screen:
    theme = look.theme
    name = next((name for name, preset in PRESETS.items() if preset == theme), "custom")
    colours = "\n".join(f"`{write_colour(getattr(theme, role))}` {role}" for role in ROLES)
    embed = look.embed(f"{heading}: {name}", colours)
    embed.set_footer(text=f"Presets: {', '.join(PRESETS)}")
    return Screen().add(embed, look, lambda: render.sample(theme))


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.default_permissions(manage_guild=True)
class ThemeCog(DeskCog, commands.GroupCog, group_name="theme", group_description="Board colours"):
    async def _show(self, reply: Reply, heading: str, theme: Theme) -> None:
        screen = await to_thread(theme_screen, heading, replace(reply.look, theme=theme))
        await reply.send(screen, private=True)

    async def _apply(self, reply: Reply, theme: Theme) -> None:
        await self.desk.services.guilds.set(managed_guild(reply), theme=theme)
        await self._show(reply, "New theme", theme)

    @app_commands.command(description="This server's colours, on a sample board")
    @answered(private=True)
    async def show(self, reply: Reply) -> None:
        await self._show(reply, "Theme", reply.look.theme)

    @app_commands.command(description="Use a ready-made theme")
    @app_commands.describe(name="Which one")
    @app_commands.choices(name=[app_commands.Choice(name=name, value=name) for name in PRESETS])
    @answered(private=True)
    async def preset(self, reply: Reply, name: str) -> None:
        await self._apply(reply, PRESETS[name])

    @app_commands.command(description="Choose your own colours: #ff8800, orange or rgb(255,136,0)")
    @app_commands.describe(
        accent="The stripe of the embed",
        board="The background",
        first="The pieces of whoever moves first",
        second="The pieces of whoever moves second",
        highlight="The last move, the winning line and hints",
    )
    @answered(private=True)
    async def set(
        self,
        reply: Reply,
        accent: str | None = None,
        board: str | None = None,
        first: str | None = None,
        second: str | None = None,
        highlight: str | None = None,
    ) -> None:
        guild_id = managed_guild(reply)
        given = zip(ROLES, (accent, board, first, second, highlight), strict=True)
        colours = {role: colour for role, colour in given if colour is not None}
        if not colours:
            raise Unreadable(f"No colour was given; set at least one of {listing(ROLES, 'or')}.")
        settings = await self.desk.services.guilds.recolour(guild_id, colours)
        await self._show(reply, "New theme", settings.theme)

    @app_commands.command(description="Go back to the default colours")
    @answered(private=True)
    async def reset(self, reply: Reply) -> None:
        await self._apply(reply, DEFAULT_THEME)
