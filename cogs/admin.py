"""``/ntt-admin``: a server's settings, stuck matches and seasons."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import LimitSettings
from bot.domain.guild import GuildSettings
from bot.games.errors import Unreadable
from bot.services.requests import Ref
from cogs.controls import COUNT, Control, Verb
from cogs.desk import Desk, DeskCog, answered, suggest
from cogs.game import offer_of
from cogs.options import ClockName, MatchId, clock_named
from cogs.refusals import CannotPostThere, NeedsManageServer
from cogs.reply import Interaction, Reply
from cogs.screen import Look, Screen, Style, button

_TO_POST = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)


class TextChannelId(app_commands.Transformer[Any]):
    """A channel option that needs no cache, which a commands-only server does not fill."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, interaction: Interaction, value: Any) -> int:
        return int(value.id)


def managed_guild(reply: Reply) -> int:
    """The server's id, if the caller may manage it."""
    if not _manages(reply.interaction):
        raise NeedsManageServer
    return reply.caller.guild_id


def _manages(interaction: Interaction) -> bool:
    allowed = interaction.permissions
    return interaction.guild_id is not None and (allowed.manage_guild or allowed.administrator)


def settings_screen(settings: GuildSettings, limits: LimitSettings, look: Look) -> Screen:
    channel = settings.puzzle_channel_id
    embed = look.embed(
        "Server settings",
        f"Default clock: **{settings.clock}** a move\n"
        f"Reminders: **{'on' if settings.reminders else 'off'}**\n"
        f"Boards: **{'picture' if settings.pictures else 'text'}**\n"
        f"Daily puzzles: {f'<#{channel}>, from 00:00 UTC' if channel else '**not posted**'}\n"
        f"Season: **{settings.season}**",
    )
    embed.add_field(
        name="Limits for each player",
        value=f"{limits.open_challenges} open challenges\n"
        f"{limits.live_matches} matches under way\n"
        f"{limits.commands_per_minute} commands a minute\n"
        f"{limits.rated_per_day} rated matches a day with the same opponent",
    )
    return Screen().add(embed, look)


async def confirm_season(desk: Desk, reply: Reply, control: Control) -> None:
    (season,) = control.fields(COUNT)
    settings = await desk.services.guilds.end_season(managed_guild(reply), int(season))
    await reply.update(
        Screen(
            f"Season {settings.season} has begun. "
            f"`/ntt leaderboard season:{season}` shows the last one, and likewise for each game."
        ).to_edit
    )


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.default_permissions(manage_guild=True)
class AdminCog(
    DeskCog, commands.GroupCog, group_name="ntt-admin", group_description="Manage the games here"
):
    @app_commands.command(description="Show or change this server's settings")
    @app_commands.describe(
        clock="The default time for each move",
        reminders="Whether an idle player is pinged, once a turn",
        boards="Whether boards are pictures or text",
        puzzle_channel="Post the day's puzzles in this channel",
        post_puzzles="False stops the posting of puzzles; True posts them in this channel",
    )
    @answered(private=True)
    async def settings(
        self,
        reply: Reply,
        clock: ClockName | None = None,
        reminders: bool | None = None,
        boards: Literal["picture", "text"] | None = None,
        puzzle_channel: app_commands.Transform[int, TextChannelId] | None = None,
        post_puzzles: bool | None = None,
    ) -> None:
        guild_id, services = managed_guild(reply), self.desk.services
        pictures = boards and boards == "picture"
        given = {"clock": clock_named(clock), "reminders": reminders, "pictures": pictures}
        changes: dict[str, Any] = {
            name: value for name, value in given.items() if value is not None
        }
        if post_puzzles is False:
            if puzzle_channel:
                raise Unreadable("Either name a puzzle channel or stop the posts, not both.")
            changes["puzzle_channel_id"] = None
        elif puzzle_channel or post_puzzles:
            channel_id = changes["puzzle_channel_id"] = puzzle_channel or reply.caller.channel_id
            allowed = self.desk.channels.permissions(guild_id, channel_id)
            if allowed is None or not allowed >= _TO_POST:
                raise CannotPostThere
        settings = await services.guilds.set(guild_id, **changes)
        await reply.send(settings_screen(settings, services.limits, reply.look), private=True)

    async def suggest_match(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        async def offers() -> list[tuple[str, int]]:
            if not interaction.guild_id or not _manages(interaction):
                return []
            matches = await self.desk.services.matches.unfinished_in_guild(interaction.guild_id)
            return [offer_of(match) for match in matches]

        return await suggest(offers(), typed)

    @app_commands.command(description="End a match or a challenge, with no result")
    @app_commands.describe(match="Its number, which stands under its board")
    @app_commands.autocomplete(match=suggest_match)
    @answered(private=True)
    async def end(self, reply: Reply, match: MatchId) -> None:
        managed_guild(reply)
        async with self.desk.boards.lock(match):
            ended = await self.desk.services.matches.end(reply.caller, Ref(match))
            reply.saved, reply.match_id = True, match
            await self.desk.boards.redraw(ended)
        await reply.tell(f"Match #{match} is ended, and counts for nobody.")

    @app_commands.command(description="Archive the leaderboards and start a new season")
    @answered(private=True)
    async def season(self, reply: Reply) -> None:
        season = (await self.desk.services.guilds.settings(managed_guild(reply))).season
        row = [
            button("Start a new season", Control(Verb.CONFIRM_SEASON, str(season)), Style.danger),
            button("Cancel", Control(Verb.CANCEL)),
        ]
        question = (
            f"End season {season}? Ratings and results against the computer start afresh in all "
            "games, and the old tables stay readable. Puzzle streaks carry on."
        )
        await reply.send(Screen(question, rows=[row]), private=True)
