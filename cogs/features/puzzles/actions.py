"""Opening a puzzle, sharing its result, and a server's daily post."""

import re
from datetime import date

import discord

from bot.features.matches.errors import NotFinished
from bot.features.matches.service import MatchService
from bot.features.matches.venue import Venue
from bot.features.puzzles.attempt import Attempt
from bot.features.puzzles.daily_posts import DailyPostService
from bot.features.puzzles.service import PuzzleService
from bot.features.ratings.service import StandingService
from bot.features.servers.service import GuildService
from bot.features.servers.settings import GuildSettings
from bot.games.players import Level
from bot.games.rules import Options
from cogs.delivery.app import App
from cogs.delivery.channels import look_up
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.matches.changing import post_new
from cogs.features.puzzles.daily_post import daily_post_screen
from cogs.features.puzzles.screens import shared_result_screen
from cogs.features.puzzles.verbs import PuzzleVerb
from cogs.kit.controls import DAY, GAME, LEVEL, Control, UnknownControl
from cogs.kit.keypads import options_in


async def daily(app: App, reply: Reply, game: str, day: str | None = None) -> None:
    try:
        wanted = date.fromisoformat(day) if day else None
    except ValueError:
        raise UnknownControl from None
    await post_new(app, reply, await app[PuzzleService].daily(reply.caller, game, wanted))


async def practice(app: App, reply: Reply, game: str, level: Level, options: Options) -> None:
    match = await app[PuzzleService].practice(reply.caller, game, level, options)
    await post_new(app, reply, match)


@on_tap(PuzzleVerb.PUZZLE, private=True)
async def tap_puzzle(app: App, reply: Reply, control: Control) -> None:
    game, level = control.fields(GAME, f"daily|{LEVEL}")
    if level != "daily":
        await practice(app, reply, game, Level(level), {})
        return
    # A post from before there was PuzzleVerb.DAILY has its day only in its text.
    message = reply.interaction.message
    dated = re.search(f"puzzles? of ({DAY})", message.content if message else "")
    await daily(app, reply, game, dated[1] if dated else None)


@on_tap(PuzzleVerb.DAILY, private=True)
async def tap_daily(app: App, reply: Reply, control: Control) -> None:
    await daily(app, reply, *control.fields(GAME, DAY))


@on_tap(PuzzleVerb.PRACTISE, private=True)
async def practise(app: App, reply: Reply, control: Control) -> None:
    """Another puzzle of the same level, on a board of the same size."""
    old = await app[MatchService].get(reply.caller, control.ref.latest)
    level = (isinstance(old.kind, Attempt) and old.kind.level) or Level.MEDIUM
    await practice(app, reply, old.game, level, options_in(old.variant))


@on_tap(PuzzleVerb.SHARE_PUZZLE, private=False)
async def share(app: App, reply: Reply, control: Control) -> None:
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    if not (isinstance(match.kind, Attempt) and match.outcome):
        raise NotFinished
    streak = await app[StandingService].streak(match)
    with app[MatchService].sharing(reply.caller, match):
        await reply.send(shared_result_screen(match, match.kind, streak), private=False)


async def post_daily(app: App, guild_id: int) -> None:
    posts = app[DailyPostService]
    post = await posts.compose(guild_id)
    if app.channels.is_unavailable(guild_id) or not await posts.claim(guild_id, post):
        return
    settings = await app[GuildService].settings(guild_id)
    if post and settings.puzzle_channel_id:
        venue = Venue.server(guild_id, settings.puzzle_channel_id)
        if app.channels.is_member(venue):
            role = _role(app, settings, guild_id)
            await app.channels.send(venue, daily_post_screen(post, role.id if role else None))


async def posting_rights(app: App, guild_id: int, channel_id: int) -> discord.Permissions | None:
    """The bot's permissions in that channel, or ``None`` if no post would go out there."""
    channel = await look_up(app.client, guild_id, channel_id)
    if channel is None:
        return None
    allowed = channel.permissions_for(channel.guild.me)
    sends = allowed.send_messages
    if isinstance(channel, discord.Thread):
        sends = allowed.send_messages_in_threads and (allowed.manage_threads or not channel.locked)
    return allowed if sends and allowed.view_channel else None


def can_ping(app: App, settings: GuildSettings, guild_id: int) -> bool:
    """Whether the daily post would notify the role that the server chose."""
    role, channel_id = _role(app, settings, guild_id), settings.puzzle_channel_id
    if role is None:
        return False
    allowed = app.channels.permissions(Venue.server(guild_id, channel_id)) if channel_id else None
    return role.mentionable or (allowed or role.guild.me.guild_permissions).mention_everyone


def _role(app: App, settings: GuildSettings, guild_id: int) -> discord.Role | None:
    guild = app.client.get_guild(guild_id)
    return guild.get_role(settings.puzzle_role_id) if guild and settings.puzzle_role_id else None
