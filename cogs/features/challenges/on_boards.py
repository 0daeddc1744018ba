"""What this feature adds to boards: ways to another match, and word of outgrowing."""

from bot.features.challenges.kinds import FromPosition, Retry
from bot.features.challenges.rematches import RematchUnderWay
from bot.features.challenges.service import AlreadyChallenged
from bot.features.matches.match import Match, Status
from bot.games.players import ERASED, Human
from bot.text import Text, msg
from cogs.delivery.app import App
from cogs.delivery.refusals import explain
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.features.matches.screens.board import board_screen
from cogs.features.matches.screens.buttons import Spot, add_button, on
from cogs.features.matches.screens.terms import REMARKS
from cogs.features.matches.views import View
from cogs.kit.markup import board_command, bold, link
from cogs.kit.screen import Screen, Style

add_button(Spot.AGAIN, msg("Rematch"), ChallengeVerb.REMATCH, Style.primary)
add_button(Spot.AGAIN, msg("Fair rematch"), ChallengeVerb.FAIR_REMATCH)


def _about_outgrowing(match: Match) -> Text | None:
    if match.status is Status.PENDING and match.auto_format and (match.fresh or match.leg):
        said = msg("{host} has outgrown the standard start, so the terms are fairer.")
        return said(host=bold(match.player(match.host)))
    if (
        match.outgrew
        and match.outcome
        and match.outcome.winner is not None
        and ERASED not in match.players
    ):
        said = msg(
            "🎓 {player} has outgrown the standard start, by winning from this side twice running!"
            " Their rated challenges now get a new position, played from both sides."
        )
        return said(player=bold(match.player(match.outcome.winner)))
    return None


REMARKS.append(_about_outgrowing)


class RetryView(View, kind=Retry):
    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        return board_screen(match, picked, term=msg("From a review, so it is not counted"))


class PositionView(View, kind=FromPosition):
    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        term = msg("From a chosen position, so it is not counted")
        again = [on(match, msg("Try again"), ChallengeVerb.PLAY_AGAIN, style=Style.primary)]
        return board_screen(match, picked, term=term, again=again)


@explain.register
def _with_a_link(refusal: AlreadyChallenged | RematchUnderWay, caller: Human) -> Text:
    if isinstance(refusal, AlreadyChallenged):
        said = msg("You have already sent that challenge; [open it]({url}) or use {command}.")
    else:
        said = msg("The rematch is already set up; [open it]({url}) or use {command}.")
    url = link(refusal.match)
    return said(url=url, command=board_command(refusal.match)) if url else refusal.words
