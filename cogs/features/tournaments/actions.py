"""Creating, joining, sitting out, leaving, starting, cancelling and looking at a tournament."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from bot.engine.executor import Lane
from bot.features.servers.time_zones import read_zone
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules import errors
from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.tournament import Plan, Tournament
from bot.features.tournaments.service import TournamentRef, TournamentService
from bot.games.errors import Refusal
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.refusals import CannotPostThere
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.servers.actions import manages
from cogs.features.tournaments import questions, screens
from cogs.features.tournaments.couriers import poster_of
from cogs.features.tournaments.verbs import TournamentVerb
from cogs.kit.controls import COUNT, ROW_ID, SLOT, Control
from cogs.kit.screen import Screen


class NeedsOrganiser(Refusal):
    template = msg("That needs Manage Events or Manage Server; ask someone who has either.")


def require_organiser(reply: Reply) -> None:
    if not (manages(reply.interaction) or reply.interaction.permissions.manage_events):
        raise NeedsOrganiser


async def create(
    app: App, reply: Reply, crosstable: Crosstable, plan: Plan, starts_at: datetime | None
) -> None:
    _require_channel(app, reply)
    tournament = await app[TournamentService].create(reply.caller, crosstable, plan, starts_at)
    reply.saved = True
    message_id = await reply.send(await poster_of(app, tournament), private=False)
    await app[RoundService].place(tournament, message_id)


async def ask_which_time(
    app: App, reply: Reply, crosstable: Crosstable, plan: Plan, readings: Sequence[datetime]
) -> None:
    _require_channel(app, reply)
    hidden = replace(crosstable, stage=Stage.DRAFT)
    draft = await app[TournamentService].create(reply.caller, hidden, plan)
    await reply.send(questions.time_question_screen(draft, readings), private=True)


@on_tap(TournamentVerb.CHOOSE_TIME)
async def choose_time(app: App, reply: Reply, control: Control) -> None:
    require_organiser(reply)
    _require_channel(app, reply)
    tournament_id, stamp, seconds, zone = control.fields(ROW_ID, ROW_ID, "[0-9]{10}", "[!-~]+")
    tournament = await app[TournamentService].open_draft(
        reply.caller,
        TournamentRef(int(tournament_id), int(stamp)),
        datetime.fromtimestamp(int(seconds), UTC),
        None if zone == "-" else str(read_zone(zone)),
    )
    reply.saved = True
    await reply.update(questions.opened_screen(tournament))


async def show(app: App, reply: Reply, tournament_id: int | None) -> None:
    if tournament_id is None:
        listed = await app[TournamentService].listed(reply.caller.guild_id)
        entered = await app[TournamentService].entered(reply.caller)
        seen = [e for e in listed if e.id in entered or await reply.can_view(e.venue.channel_id)]
        if not seen:
            raise errors.NoSuchTournament
        here = reply.caller.venue
        best = max(seen, key=lambda e: (e.id in entered, not e.stage.is_over, e.venue == here))
        tournament_id = best.id
    await reply.send(await _own_copy(app, reply, TournamentRef(tournament_id), 0), private=True)


async def leave(app: App, reply: Reply, tournament_id: int | None) -> None:
    if tournament_id is None:
        entered = await app[TournamentService].entered(reply.caller)
        listed = await app[TournamentService].listed(reply.caller.guild_id)
        tournament_id = _the_one(reply, [e for e in listed if e.id in entered], errors.NotEntered)
    if tournament := await _leave_or_ask(app, reply, TournamentRef(tournament_id)):
        await reply.send(questions.left_screen(tournament), private=True)


async def cancel(app: App, reply: Reply, tournament_id: int | None) -> None:
    require_organiser(reply)
    if tournament_id is None:
        unfinished = await app[TournamentService].unfinished(reply.caller.guild_id)
        tournament_id = _the_one(reply, unfinished, errors.NoSuchTournament)
    tournament = await app[TournamentService].get(reply.caller, TournamentRef(tournament_id))
    if tournament.stage.is_over:
        raise errors.TournamentOver
    await reply.send(questions.cancel_question_screen(tournament), private=True)


@on_tap(TournamentVerb.CONFIRM_CANCEL)
async def confirm_cancel(app: App, reply: Reply, control: Control) -> None:
    require_organiser(reply)
    tournament = await app[TournamentService].cancel(reply.caller, _ref_of(control))
    reply.saved = True
    await reply.update(questions.cancelled_screen(tournament))


@on_tap(TournamentVerb.JOIN_TOURNAMENT)
async def join(app: App, reply: Reply, control: Control) -> None:
    tournament = await app[TournamentService].join(reply.caller, _ref_of(control))
    await _redraw_tapped(app, reply, tournament)
    await reply.tell(screens.JOINED)


@on_tap(TournamentVerb.LEAVE_TOURNAMENT)
async def leave_by_tap(app: App, reply: Reply, control: Control) -> None:
    if tournament := await _leave_or_ask(app, reply, _ref_of(control)):
        await _redraw_tapped(app, reply, tournament)
        await reply.send(questions.left_screen(tournament), private=True)


@on_tap(TournamentVerb.CONFIRM_LEAVE)
async def confirm_leave(app: App, reply: Reply, control: Control) -> None:
    tournament = await app[TournamentService].leave(reply.caller, _ref_of(control))
    reply.saved = True
    await reply.update(questions.left_screen(tournament))


@on_tap(TournamentVerb.SIT_OUT)
async def sit_out(app: App, reply: Reply, control: Control) -> None:
    await app[TournamentService].sit_out(reply.caller, _ref_of(control))
    reply.saved = True
    await say_what_is_next(app, reply, control)


@on_tap(TournamentVerb.COME_BACK)
async def come_back(app: App, reply: Reply, control: Control) -> None:
    with suppress(errors.AlreadyEntered):
        await app[TournamentService].join(reply.caller, _ref_of(control))
        reply.saved = True
    await say_what_is_next(app, reply, control)


@on_tap(TournamentVerb.NEXT_BOARD)
async def say_what_is_next(app: App, reply: Reply, control: Control) -> None:
    caller = reply.caller
    tournament = await app[TournamentService].get(caller, _ref_of(control))
    match = await app[TournamentService].match_of(caller, tournament)
    entrant, row = tournament.entrant(caller.player), []
    if tournament.stage.is_over:
        if not match:
            raise errors.TournamentOver
    elif not entrant or entrant.withdrawn:
        raise errors.NoWayBack if entrant else errors.JoinFirst
    elif tournament.sits_out(entrant):
        row = [screens.come_back_button(tournament)]
    elif not tournament.crosstable.format.has_rounds:
        row = screens.arena_buttons(tournament)
    said = screens.whereabouts(tournament, caller.player, match) or screens.JOINED
    screen = Screen(said, rows=[row] if row else [])
    if reply.tapped_id in reply.private_ids:
        await reply.update(screen)
    else:
        await reply.send(screen, private=True)


@on_tap(TournamentVerb.START_TOURNAMENT)
async def start(app: App, reply: Reply, control: Control) -> None:
    require_organiser(reply)
    ref = _ref_of(control)
    tournament = await app[TournamentService].get(reply.caller, ref)
    if tournament.is_early(app.services.now()):
        tournament.crosstable.require_enough()
        await reply.send(questions.start_question_screen(tournament), private=True)
        return
    await app[TournamentService].start(reply.caller, ref)
    reply.saved = True
    await app[RoundService].advance(ref.id)
    await _redraw_tapped(app, reply, await app[TournamentService].get(reply.caller, ref))


@on_tap(TournamentVerb.CONFIRM_START)
async def confirm_start(app: App, reply: Reply, control: Control) -> None:
    require_organiser(reply)
    tournament = await app[TournamentService].start(reply.caller, _ref_of(control))
    reply.saved = True
    await reply.update(questions.started_screen(tournament))


@on_tap(TournamentVerb.TOURNAMENT_PAGE)
async def turn_page(app: App, reply: Reply, control: Control) -> None:
    tournament_id, stamp, page, slot = control.fields(ROW_ID, ROW_ID, COUNT, SLOT)
    screen = await _own_copy(app, reply, TournamentRef(int(tournament_id), int(stamp)), int(page))
    await (reply.send(screen, private=True) if slot == "own" else reply.update(screen))


def _require_channel(app: App, reply: Reply) -> None:
    venue = reply.caller.venue
    if not app.channels.is_member(venue) or app.channels.missing(venue):
        raise CannotPostThere


async def _leave_or_ask(app: App, reply: Reply, ref: TournamentRef) -> Tournament | None:
    """After the start there is no way back, so it asks instead, and returns ``None``."""
    tournament = await app[TournamentService].get(reply.caller, ref)
    if tournament.stage is Stage.RUNNING:
        tournament.left(reply.caller.player)  # Refuses whoever has nothing to leave.
        await reply.send(questions.leave_question_screen(tournament), private=True)
        return None
    tournament = await app[TournamentService].leave(reply.caller, ref)
    reply.saved = True
    return tournament


def _ref_of(control: Control) -> TournamentRef:
    tournament_id, stamp = control.fields(ROW_ID, ROW_ID)
    return TournamentRef(int(tournament_id), int(stamp))


def _the_one(reply: Reply, tournaments: Sequence[Tournament], if_none: type[Refusal]) -> int:
    """The only one, or else the only one in this channel."""
    found = [each for each in tournaments if each.venue == reply.caller.venue] or tournaments
    if len(found) != 1:
        raise errors.WhichTournament if found else if_none
    return found[0].id


async def _own_copy(app: App, reply: Reply, ref: TournamentRef, page: int) -> Screen:
    caller = reply.caller
    tournament = await app[TournamentService].get(caller, ref)
    if not (tournament.entrant(caller.player) or await reply.can_view(tournament.venue.channel_id)):
        raise errors.NoSuchTournament
    match = await app[TournamentService].match_of(caller, tournament)
    ranked = partial(screens.own_screen, tournament, caller.player, match, page)
    return await app.services.executor.run(Lane.QUICK, ranked)


async def _redraw_tapped(app: App, reply: Reply, tournament: Tournament) -> None:
    """Taps may overtake each other, but each also owes the poster, which puts it right."""
    reply.saved = True
    tapped = reply.interaction.message
    if tapped and tapped.flags.ephemeral:
        await reply.update(await _own_copy(app, reply, TournamentRef(tournament.id), 0))
    else:
        await reply.update(await poster_of(app, tournament))
