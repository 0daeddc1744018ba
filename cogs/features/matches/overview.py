"""The list of a person's matches."""

from bot.features.matches.overview import OverviewService
from bot.features.matches.venue import VenueKind
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.delivery.slash import AnyCommand, at_the_top, slash_command
from cogs.features.matches.screens.overview import overview_screen
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import COUNT, SLOT, Control
from cogs.kit.screen import Screen


@at_the_top
def matches_command(app: App) -> AnyCommand:
    async def show(reply: Reply) -> None:
        await reply.send(await _page(app, reply, 0), private=True)

    description = msg("List your matches and challenges in all games")
    return slash_command(app, "matches", description, (), show, private=True)


@on_tap(MatchVerb.MATCHES)
async def turn_page(app: App, reply: Reply, control: Control) -> None:
    page, _ = control.fields(COUNT, SLOT)
    await reply.update(await _page(app, reply, int(page)))


async def _page(app: App, reply: Reply, page: int) -> Screen:
    caller = reply.caller
    matches = await app[OverviewService].unfinished(caller)
    return overview_screen(matches, caller.player, page, caller.venue.kind is VenueKind.DIRECT)
