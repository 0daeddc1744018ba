"""``Watch``: what is being played in the channels that the reader can see."""

from collections.abc import Sequence

from bot.features.home.service import HomeService
from bot.features.matches.match import Match, Status
from bot.games import GAMES
from bot.text import Text, lines, msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.home.verbs import HomeVerb
from cogs.kit.controls import COUNT, GAME, SLOT, Control
from cogs.kit.markup import bold, dotted, link, marked_up
from cogs.kit.pager import pager
from cogs.kit.screen import Button, Card, Screen

_PAGE = 8
_HEADINGS = {Status.PENDING: msg("Open challenges"), Status.LIVE: msg("Being played")}
_NOTHING = msg("Nobody is playing just now. Go back and start the first match!")


@on_tap(HomeVerb.WATCH)
async def watch(app: App, reply: Reply, control: Control) -> None:
    game, page, _ = control.fields(GAME, COUNT, SLOT)
    venue = reply.caller.venue
    found = await app[HomeService].under_way(venue.guild_id) if venue.in_server else []
    channels = {match.venue.channel_id for match in found}
    seen = {channel for channel in channels if await reply.can_view(channel)}
    listed = [match for match in found if match.venue.channel_id in seen and link(match)]
    await reply.update(watch_screen(listed, game, int(page)))


def watch_screen(matches: Sequence[Match], game: str, page: int) -> Screen:
    """It lists every game. ``game`` is that of the door to which it leads back."""
    pages = max(1, -(-len(matches) // _PAGE))
    page = min(page, pages - 1)
    shown = matches[page * _PAGE : (page + 1) * _PAGE]
    said: list[Text] = []
    for status, heading in _HEADINGS.items():
        if entries := [_entry(match) for match in shown if match.status is status]:
            said += marked_up("### ", heading), *entries
    card = Card(msg("Watch"), lines(*said) if said else _NOTHING)
    if pages > 1:
        card.footer = msg("Page {page} of {pages}", page=page + 1, pages=pages)
    turns = pager(page, pages, lambda to, slot: Control(HomeVerb.WATCH, f"{game} {to} {slot}"))
    return Screen(cards=[card], rows=[[Button(msg("Back"), Control(HomeVerb.GAME, game)), *turns]])


def _entry(match: Match) -> Text:
    who, guest = bold(match.player(match.host)), match.players[match.host.other]
    if guest:
        who = msg("{host} vs {guest}", host=who, guest=bold(guest))
    title = marked_up(f"[#{match.id} ", GAMES[match.game].title, f"]({link(match)})")
    return marked_up("- ", dotted(title, who))
