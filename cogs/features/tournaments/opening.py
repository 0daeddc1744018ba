"""Tournaments for those who type no command: opened by a tap, and listed for a player."""

from dataclasses import replace
from datetime import timedelta

from bot.features.servers.days import at_hour, day_of
from bot.features.tournaments.rules import ARENA, FORMATS, errors
from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.tournament import Plan, Tournament
from bot.features.tournaments.service import TournamentService
from bot.games import GAMES
from bot.games.fairness import fair_rules
from bot.text import Text, msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.features.tournaments import actions, screens
from cogs.kit.markup import dotted, relative, strong
from cogs.kit.screen import Button

_FRIDAY, _EVENING = 4, 19


async def open_weekly(app: App, reply: Reply, game: str) -> None:
    """An arena on every Friday evening, unless the server has a weekly tournament."""
    actions.require_organiser(reply)
    unfinished = await app[TournamentService].unfinished(reply.caller.guild_id)
    if any(each.plan.weekly for each in unfinished):
        raise errors.AlreadyWeekly
    now, zone, crosstable = app.services.now(), reply.settings.zone, Crosstable.create(ARENA)
    days = (day_of(now, zone) + timedelta(days=ahead) for ahead in range(8))
    evenings = (at_hour(day, _EVENING, zone) for day in days if day.weekday() == _FRIDAY)
    plan = replace(_usual_plan(app, game, crosstable), weekly=True)
    await actions.create(app, reply, crosstable, plan, next(at for at in evenings if at > now))


async def open_new(app: App, reply: Reply, game: str, format: str) -> None:
    """With the format's defaults, to begin at a tap on Start."""
    actions.require_organiser(reply)
    crosstable = Crosstable.create(FORMATS[format])
    await actions.create(app, reply, crosstable, _usual_plan(app, game, crosstable), None)


async def own_tournaments(app: App, reply: Reply) -> list[tuple[Text, Button]]:
    """Those that the caller is in, and then those that they can join, soonest first."""
    unfinished = await app[TournamentService].unfinished(reply.caller.guild_id)
    unfinished.sort(key=lambda each: each.began_at or each.starts_at or each.created_at)
    entered = await app[TournamentService].entered(reply.caller) if unfinished else set()
    shown = [each for each in unfinished if each.id in entered]
    for each in unfinished:
        joinable = each.stage is Stage.OPEN or not each.crosstable.format.has_rounds
        wanted = joinable and each.id not in entered
        if wanted and await reply.can_view(each.venue.channel_id):
            shown.append(each)
    return [(_line(each), screens.own_copy_button(each, screens.offer(each))) for each in shown]


def _usual_plan(app: App, game: str, crosstable: Crosstable) -> Plan:
    return Plan.usual(fair_rules(GAMES[game].variant({}, app.services.rng)).key, crosstable)


def _line(tournament: Tournament) -> Text:
    state = msg("Under way") if tournament.stage is Stage.RUNNING else msg("Open to join")
    if tournament.stage is Stage.OPEN and tournament.starts_at:
        state = msg("Starts {when}", when=relative(tournament.starts_at))
    return dotted(strong(screens.title(tournament)), tournament.crosstable.format.title, state)
