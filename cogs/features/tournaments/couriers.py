"""What the bot does for a tournament by itself: its next step, its poster, news and role."""

from datetime import timedelta
from functools import partial

import discord

from bot.engine.executor import Lane
from bot.features.matches.match import Match
from bot.features.servers.service import GuildService
from bot.features.tournaments import owed
from bot.features.tournaments.owed import News
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.service import ChampionService
from bot.outbox import Row
from bot.text import Text
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.worker import delivers, unless_hopeless
from cogs.features.matches.posting import HEADINGS
from cogs.features.tournaments import champion_role
from cogs.features.tournaments.arena_boards import is_table
from cogs.features.tournaments.news import news_screen
from cogs.features.tournaments.screens import board_heading, poster_screen
from cogs.kit.screen import Screen

_POSTED_AGAIN_FOR = timedelta(hours=1)
"""After the end. A correction that comes later does not bring a deleted poster back."""


async def _heading(app: App, match: Match) -> Text | None:
    round = await app[RoundService].round_of(match)
    return board_heading(*round) if round else None


HEADINGS.append(_heading)


@delivers(owed.STEP)
async def step(app: App, row: Row) -> Row | None:
    began = app.services.now()
    tournament = await app[RoundService].advance(row.id, partial(is_table, app))
    due = tournament.next_step_at(began) if tournament else None
    return row.again(due) if due else None


async def poster_of(app: App, tournament: Tournament) -> Screen:
    """Off the event loop, because ranking 256 players takes a while."""
    return await app.services.executor.run(Lane.QUICK, lambda: poster_screen(tournament))


@delivers(owed.POSTER, gathered=True)
async def show_poster(app: App, row: Row) -> None:
    """Edits it, or posts one if it is gone."""
    if not (tournament := await _reachable(app, row.id)):
        return
    crosstable = tournament.crosstable
    if (
        tournament.stage is Stage.RUNNING
        and crosstable.format.has_rounds
        and not crosstable.pairings
    ):
        return  # Its first round owes it again, and an answer may have shown that by then.
    screen, send = await poster_of(app, tournament), app.channels.send
    if tournament.message_id:
        try:
            await app.channels.edit(tournament.venue, tournament.message_id, screen)
            return
        except Undelivered as failure:
            if not (failure.gone or failure.archived):
                raise
            send = app.channels.send_to_archive if failure.archived else send
    past = tournament.ended_at and app.services.now() - tournament.ended_at > _POSTED_AGAIN_FOR
    if not (past or tournament.stage is Stage.CANCELLED):
        message_id = await send(tournament.venue, screen, row.nonce(tournament.message_id))
        await app[RoundService].place(tournament, message_id)


@delivers(owed.NEWS)
async def tell_news(app: App, row: Row) -> None:
    tournament_id, news = row.subject.split()
    if not (tournament := await _reachable(app, int(tournament_id))):
        return
    role = await _role(app, row.guild_id) if tournament.champions else None
    latest = role and await app[ChampionService].latest(row.guild_id)
    passes = role and latest and latest[0].tournament_id == tournament.id
    role_id = role.id if role and passes and not champion_role.objection(role) else None
    if screen := news_screen(tournament, News(news), role_id):
        await app.channels.send(tournament.venue, screen, row.nonce())


@delivers(owed.GIVE_ROLE)
async def pass_role(app: App, row: Row) -> None:
    if not (role := await _role(app, row.guild_id)):
        return
    champions = app[ChampionService]
    titles = await champions.latest(row.guild_id)
    rightful = {(title.player.id, role.id) for title in titles}
    for user_id, role_id in await champions.role_holders(row.guild_id) - rightful:
        if champion_role.within_reach(app.client, row.guild_id, role_id):
            with unless_hopeless(app, row):
                await champion_role.take(app.client, row.guild_id, user_id, role_id)
            await champions.took_role(user_id, role_id)
    for title in () if champion_role.objection(role) else titles:
        await champions.note_role(title, role.id)  # First, since Discord may give it unanswered.
        with unless_hopeless(app, row):
            await champion_role.give(app.client, role, title.player.id)


@delivers(owed.TAKE_ROLE)
async def take_role(app: App, row: Row) -> None:
    await champion_role.take(app.client, row.guild_id, *map(int, row.subject.split()))


async def _reachable(app: App, tournament_id: int) -> Tournament | None:
    tournament = await app[RoundService].load(tournament_id)
    return tournament if tournament and app.channels.is_member(tournament.venue) else None


async def _role(app: App, guild_id: int) -> discord.Role | None:
    wanted = (await app[GuildService].settings(guild_id)).champion_role_id
    return champion_role.within_reach(app.client, guild_id, wanted)
