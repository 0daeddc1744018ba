"""Starting and ending a crowd's match."""

from dataclasses import dataclass
from functools import partial

from bot.features.challenges.positions import PositionService
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.terms import Terms
from bot.features.crowds.rules import Poll, VoteTime
from bot.features.crowds.service import CrowdService
from bot.features.matches.requests import Ref
from bot.features.matches.setups import Setup
from bot.games.errors import Refusal
from bot.games.players import Computer
from bot.games.rules import Seat
from bot.text import Text, all_of, msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.crowds.screens import end_screen
from cogs.features.crowds.verbs import CrowdVerb
from cogs.features.matches import changing
from cogs.features.matches.playing import end_on_yes
from cogs.features.matches.screens.challenge import PERMISSIONS
from cogs.features.matches.typed import on_typed
from cogs.features.moderation.screens import ended_screen
from cogs.features.servers.actions import manages
from cogs.kit.controls import Control


class NoCrowdHere(Refusal):
    template = msg(
        "A crowd needs a server that I am a member of, so that I can update its board; here you "
        "can use `ai`."
    )


@dataclass(eq=False)
class CannotShowVotes(Refusal):
    missing: list[str]

    @property
    def words(self) -> Text:
        return msg(
            "I lack {permissions} here, so I cannot update a crowd's board; use another channel.",
            permissions=all_of(PERMISSIONS[name] for name in self.missing),
        )


async def start(
    app: App, reply: Reply, opponent: Computer, terms: Terms | tuple[Setup, Seat], time: VoteTime
) -> None:
    """In place of ``terms`` there may be a typed position and the crowd's seat in it."""
    caller, venue = reply.caller, reply.caller.venue
    if not (venue.in_server and app.channels.is_member(venue)):
        raise NoCrowdHere
    if missing := app.channels.missing_to_edit(venue):
        raise CannotShowVotes(missing)
    if isinstance(terms, Terms):
        draft = await app[ChallengeService].draft(caller, opponent, terms)
    else:
        setup, seat = terms
        draft = await app[PositionService].draft(caller, setup, opponent, seat)
    await changing.post_new(app, reply, await app[CrowdService].start(caller, draft, time))


@on_tap(CrowdVerb.END_CROWD, private=True)
async def end(app: App, reply: Reply, control: Control) -> None:
    await ask_to_end(app, reply, control.ref, "")


@on_typed("resign", Poll)
async def ask_to_end(app: App, reply: Reply, ref: Ref, move: str) -> None:
    match = await app[CrowdService].may_end(reply.caller, ref, manages(reply.interaction))
    await reply.send(end_screen(match), private=True)


@on_tap(CrowdVerb.CONFIRM_END_CROWD)
async def confirm_end(app: App, reply: Reply, control: Control) -> None:
    stop = partial(app[CrowdService].end, moderates=manages(reply.interaction))
    await end_on_yes(app, reply, control.ref.latest, stop, ended_screen(control.match_id))
