"""Where an arena's boards go, and how each leads to the next."""

from bot.features.matches.boards import BoardService
from bot.features.matches.match import Match
from bot.features.matches.venue import Venue
from bot.features.tournaments import owed
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules.crosstable import Stage
from bot.games.players import ERASED
from bot.outbox import Row
from bot.text import Text, msg
from cogs.delivery.app import App
from cogs.delivery.worker import delivers
from cogs.features.matches.threads import NAMES
from cogs.features.matches.views import FORFEITS, WAYS_ON
from cogs.features.tournaments import screens
from cogs.kit.markup import dotted, link, mention
from cogs.kit.screen import Button, Screen


def is_table(app: App, venue: Venue, channel_id: int) -> bool:
    guild, table = app.client.get_guild(venue.guild_id), Venue.server(venue.guild_id, channel_id)
    thread = guild.get_thread(channel_id) if guild else None
    under = thread is not None and thread.parent_id == venue.channel_id
    return under and app.threads.is_own(table) and not app.channels.missing(table)


async def _table_name(app: App, match: Match) -> Text | None:
    found = await app[RoundService].round_of(match)
    if not found or found[0].crosstable.format.has_rounds:
        return None
    # Translators: the name of a thread in which one pair after another plays.
    return dotted(msg("Table {number}", number=found[1].order), screens.offer(found[0]))


async def _way_on(app: App, match: Match) -> list[Button] | None:
    found = await app[RoundService].round_of(match) if match.by_lot else None
    if not found or found[0].crosstable.format.has_rounds or found[0].stage is not Stage.RUNNING:
        return None
    return screens.arena_buttons(found[0])


async def _is_paired(app: App, match: Match) -> bool:
    return await app[RoundService].round_of(match) is not None


FORFEITS.append(_is_paired)
NAMES.append(_table_name)
WAYS_ON.append(_way_on)


@delivers(owed.SIGNPOST)
async def point_to_next_board(app: App, row: Row) -> None:
    """Without a ping, which the board itself has given."""
    match_id, seat = map(int, row.subject.split())
    match = await app[BoardService].load(match_id)
    if match and not match.outcome and (url := link(match)):
        said = msg("{player}, [go to your next board]({url}).")
        screen = Screen(said(player=mention(match.people[seat]), url=url))
        await app.channels.send(Venue.server(row.guild_id, row.channel_id), screen, row.nonce())


@delivers(owed.PAUSED)
async def tell_no_show(app: App, row: Row) -> None:
    match = await app[BoardService].load(row.id)
    found = await app[RoundService].round_of(match) if match else None
    arena = await app[RoundService].load(found[0].id) if found else None
    if not (match and arena and arena.stage is Stage.RUNNING) or match.absent is None:
        return
    person = match.people[match.absent]
    entrant = arena.entrant(person) if person != ERASED else None
    if entrant and not entrant.withdrawn and arena.sits_out(entrant):
        # Translators: {player} mentions a person, and Join is a button.
        said = msg("{player}, you did not move, so I have paused you; tap Join to play again.")
        rows = [screens.come_back_button(arena)]
        screen = Screen(said(player=mention(person)), rows=[rows], pings=[person])
        await app.channels.send(match.venue, screen, row.nonce())
