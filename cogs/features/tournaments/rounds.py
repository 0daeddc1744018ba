"""What is done for a tournament when it is due: the next step, its news and its card."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.features.servers.service import GuildService
from bot.features.tournaments.champions import ChampionService
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules import Stage
from bot.features.tournaments.rules.event import Event
from bot.features.tournaments.rules.news import News
from cogs.delivery.app import App
from cogs.delivery.background import report
from cogs.delivery.failures import Undelivered
from cogs.features.tournaments import champion_role
from cogs.features.tournaments.cards import Cards
from cogs.features.tournaments.news import news_screen, podium_screen
from cogs.kit.screen import Screen


async def tend(app: App, event_id: int) -> None:
    """Runs once a sweep at most, which gathers many results into one edit of the card."""
    lock, rounds = app[Cards].lock(event_id), app[RoundService]
    if lock.locked():
        return
    async with lock:
        if not (event := await rounds.advance(event_id)):
            return
        try:
            if event.stage is Stage.FINISHED and not event.podium_posted:
                await _announce_podium(app, event, await _pass_role(app, event))
            if event.news:
                role_id = await _pass_role(app, event) if event.news is News.CORRECTED else None
                if screen := news_screen(event, role_id):
                    await _post(app, event, screen)
                await rounds.told(event)
            # Last, because Discord may put off the edits of an old message for a long time.
            with _unless_refused(app, event):
                await app[Cards].show(event)
        except Undelivered:
            await rounds.try_later(event)
            raise
        await rounds.rest(event)


@contextmanager
def _unless_refused(app: App, event: Event) -> Iterator[None]:
    """Goes on without what Discord will never take. What it may take later is tried again."""
    try:
        yield
    except Undelivered as failure:
        if failure.passing:
            raise
        report(failure, f"Tournament {event.id}", app.services.metrics)


async def _announce_podium(app: App, event: Event, role_id: int | None) -> None:
    screen = podium_screen(event, role_id)
    if not await app[ChampionService].claim_podium(event):
        screen = replace(screen, pings=())
    await _post(app, event, screen)
    await app[ChampionService].podium_posted(event)


async def _post(app: App, event: Event, screen: Screen) -> None:
    with _unless_refused(app, event):
        app[Cards].require_member(event)
        await app.channels.send(event.venue, screen)


async def _pass_role(app: App, event: Event) -> int | None:
    """To the server's latest champions. Returns its id if they are this tournament's."""
    client, champions, guild_id = app.client, app[ChampionService], event.guild_id
    wanted = (await app[GuildService].settings(guild_id)).champion_role_id
    if not (role := champion_role.within_reach(client, guild_id, wanted)):
        return None
    titles = await champions.latest(guild_id)
    rightful = {(title.player.id, role.id) for title in titles}
    for user_id, role_id in await champions.role_holders(guild_id) - rightful:
        if held := champion_role.within_reach(client, guild_id, role_id):
            with _unless_refused(app, event):  # They may have left the server.
                await champion_role.take(client, held, user_id)
            await champions.took_role(user_id, role_id)
    given = None
    for title in () if champion_role.moderates(role) else titles:
        with _unless_refused(app, event):
            await champion_role.give(client, role, title.player.id)
            await champions.gave_role(title, role.id)
            given = role.id if title.event_id == event.id else None
    return given
