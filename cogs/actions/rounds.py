"""What is done for a tournament when it is due: the next step, its podium and its card."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.domain.players import ERASED
from bot.domain.tournaments import Stage
from bot.domain.tournaments.event import Event
from cogs.app import App
from cogs.delivery import champion_role
from cogs.delivery.background import report
from cogs.delivery.failures import Undelivered
from cogs.screens.tournaments import podium_screen


async def tend(app: App, event_id: int) -> None:
    """Runs once a sweep at most, which gathers many results into one edit of the card."""
    lock, rounds = app.cards.lock(event_id), app.services.rounds
    if lock.locked():
        return
    async with lock:
        if not (event := await rounds.advance(event_id)):
            return
        try:
            if event.stage is Stage.FINISHED and not event.podium_posted:
                await _announce_podium(app, event, await _pass_role(app, event))
            # Last, because Discord may put off the edits of an old message for a long time.
            with _unless_refused(app, event):
                await app.cards.show(event)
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
    if not await app.services.champions.claim_podium(event):
        screen = replace(screen, pings=())
    with _unless_refused(app, event):
        app.cards.require_member(event)
        await app.channels.send(event.venue, screen)
    await app.services.champions.podium_posted(event)


async def _pass_role(app: App, event: Event) -> int | None:
    """The id of the role, if the champion now holds it."""
    client, champions, champion = app.client, app.services.champions, event.champion
    wanted = (await app.services.guilds.settings(event.guild_id)).champion_role_id
    role = champion_role.within_reach(client, event.guild_id, wanted)
    if not role or champion_role.moderates(role) or not champion or champion == ERASED:
        return None
    for user_id, role_id in await champions.role_holders(event.guild_id) - {(champion.id, role.id)}:
        if held := champion_role.within_reach(client, event.guild_id, role_id):
            with _unless_refused(app, event):  # They may have left the server.
                await champion_role.take(client, held, user_id)
            await champions.took_role(user_id, role_id)
    with _unless_refused(app, event):
        await champion_role.give(client, role, champion.id)
        await champions.gave_role(event, champion, role.id)
        return role.id
    return None
