"""Sending the day's puzzles to a server, with earlier answers and the week's digest."""

from collections.abc import Awaitable, Callable, Sequence

import discord

from bot import render
from bot.features.matches.setups import Setup
from bot.features.matches.venue import Venue
from bot.features.puzzles.daily_posts import (
    DAILY_POST,
    PUZZLE_DAY,
    Answer,
    DailyPost,
    DailyPostService,
    Digest,
    Leader,
)
from bot.features.servers.service import GuildService
from bot.features.servers.settings import GuildSettings
from bot.games import GAMES
from bot.outbox import Row
from bot.render.overviews import text_strip
from bot.render.scene import Scene
from bot.text import Joined, Text, lines, msg, one_of, plural, sentences
from cogs.delivery.app import App
from cogs.delivery.channels import look_up
from cogs.delivery.worker import delivers
from cogs.features.puzzles.screens import play_button
from cogs.kit.markup import dotted, marked_up, name
from cogs.kit.screen import Card, Field, Figure, Screen

DIGEST_LINES: list[Callable[[App, int], Awaitable[Text | None]]] = []
"""What the features above this one add to a server's weekly digest."""


def daily_post_screen(
    post: DailyPost, more_digest: Sequence[Text | None], role_id: int | None
) -> Screen:
    scenes = [_scene(puzzle) for puzzle in post.puzzles.values()]
    figure = Figure(
        lambda theme, say: render.strip(scenes, theme, say),
        lambda say: text_strip(scenes, say),
        slow=False,
    )
    answers = lines(*(_answer(game, answer) for game, answer in post.answers.items()))
    results = Card(msg("The answers of {day}", day=post.answered), answers)
    if post.digest and (digest := lines(_digest(post.digest), *more_digest)):
        results.fields.append(Field(msg("This week"), digest))
    content = sentences(
        f"<@&{role_id}>" if role_id else None, msg("**The puzzles of {day}**", day=post.day)
    )
    buttons = [play_button(game, post.day) for game in post.puzzles]
    return Screen(content, [Card("", figure=figure), results], [buttons], pinged_role=role_id)


def _scene(puzzle: Setup) -> Scene:
    return Scene(puzzle.rules, puzzle.position, puzzle.played)


def _answer(game: str, answer: Answer) -> Text:
    """It is a spoiler, since an old post still opens its puzzle."""
    moves = marked_up("||", one_of(f"`{move}`" for move in answer.moves), "||")
    solved = plural("**{count}** person solved it", "**{count}** people solved it", answer.solvers)
    return dotted(marked_up(GAMES[game].title, ": ", moves), solved)


def _top_rating(leader: Leader) -> Text:
    player, game = name(leader.player), GAMES[leader.game].title
    if leader.ranked:
        return marked_up(player, f" **{leader.figure}** (", game, ")")
    unranked = msg("{player} **{rating}** ({game}, not ranked yet)")
    return unranked(player=player, rating=leader.figure, game=game)


def _digest(digest: Digest) -> Text:
    ratings = tuple(map(_top_rating, digest.ratings))
    streaks = tuple(marked_up(name(player), f" **{run}**") for player, _, run, _ in digest.streaks)
    return lines(
        msg("Top ratings: {players}", players=Joined(ratings, ", ")) if ratings else None,
        msg("Longest streaks: {players}", players=Joined(streaks, ", ")) if streaks else None,
    )


@delivers(PUZZLE_DAY)
async def begin_day(app: App, row: Row) -> Row | None:
    due = await app[DailyPostService].owe(row.guild_id)
    return row.again(due) if due else None


@delivers(DAILY_POST)
async def post_daily(app: App, row: Row) -> None:
    guild_id = row.guild_id
    settings = await app[GuildService].settings(guild_id)
    if not settings.puzzle_channel_id:
        return
    venue = Venue.server(guild_id, settings.puzzle_channel_id)
    if app.channels.is_member(venue) and (
        post := await app[DailyPostService].compose(row, settings)
    ):
        more = [await line(app, guild_id) for line in DIGEST_LINES] if post.digest else []
        role = _role(app, settings, guild_id)
        screen = daily_post_screen(post, more, role.id if role else None)
        await app.channels.send(venue, screen, row.nonce())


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
