"""Hints, reviews and analysis."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.features.coach.guard import CountsAsHelp
from bot.features.coach.service import CoachService
from bot.features.lessons.service import LessonService
from bot.features.matches.errors import NotFinished
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.match import Match
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.games import GAMES
from bot.games.players import Human
from bot.games.rules import AnyRules, Options
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.presses import Pad, on_keypad
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.features.coach.review_screens import REVIEW, advised_move, replay_screen, review_screen
from cogs.features.coach.screens import (
    analysis_screen,
    help_question_screen,
    hint_screen,
    position_text,
    read_position_text,
    try_move_screen,
)
from cogs.features.coach.verbs import CoachVerb
from cogs.features.lessons.screens import with_idea
from cogs.features.matches.audience import require_visible
from cogs.features.matches.screens.buttons import Spot, add_button
from cogs.features.matches.typed import on_typed
from cogs.features.ratings.verbs import RatingVerb
from cogs.kit.controls import COUNT, ROW_ID, SLOT, Control
from cogs.kit.screen import Field, Screen

REVIEW_FIELDS: list[Callable[[App, Match, Human], Awaitable[Field | None]]] = []
"""What the features above the coach add to the summary of a review, as that person sees it."""


@on_tap(CoachVerb.CONFIRM_HELP)
async def confirm_help(app: App, reply: Reply, control: Control) -> None:
    """It holds a match and a page of its review, or else a position to analyse."""
    if control.match_id:
        (page,) = control.fields(COUNT)
        screen = await _review(app, reply, control.ref.latest, int(page), sure=True)
    else:
        screen = await _analysis(app, reply, *read_position_text(control.argument), sure=True)
    await reply.update(screen)


async def hint(app: App, reply: Reply, ref: Ref) -> None:
    seen = await app[MatchService].get(reply.caller, ref)
    await reply.send(await _hint(app, reply, ref, seen), private=True)


@on_tap(CoachVerb.HINT, private=True)
async def tap_hint(app: App, reply: Reply, control: Control) -> None:
    await hint(app, reply, control.ref.latest)


@on_tap(CoachVerb.CONFIRM_HINT)
async def confirm_hint(app: App, reply: Reply, control: Control) -> None:
    """The yes was for one position, so after a move it is asked for again."""
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    sure = match.version == control.version
    await reply.update(await _hint(app, reply, Ref.to(match), match, sure))


async def _hint(app: App, reply: Reply, ref: Ref, seen: Match, sure: bool = False) -> Screen:
    """Like an analysis and a review, it gives way to a question if it would count as help."""
    try:
        match, found = await app[CoachService].hint(reply.caller, ref, sure)
    except CountsAsHelp as warning:
        return help_question_screen(warning.spoilt, Control.on(seen, CoachVerb.CONFIRM_HINT))
    await app[LastBoards].use(reply.caller, match)
    lesson = await app[LessonService].behind(match.rules, match.position, found.move)
    return with_idea(hint_screen(match, found), lesson)


async def analyse(app: App, reply: Reply, game: str, options: Options) -> None:
    rules, position = GAMES[game].read_position(options)
    await reply.send(await _analysis(app, reply, rules, position), private=True)


async def _analysis(
    app: App, reply: Reply, rules: AnyRules, position: Any, sure: bool = False
) -> Screen:
    try:
        found = await app[CoachService].analyse(reply.caller, rules, position, sure)
    except CountsAsHelp as warning:
        yes = Control(CoachVerb.CONFIRM_HELP, position_text(rules, position))
        return help_question_screen(warning.spoilt, yes)
    return analysis_screen(rules, position, found)


async def _review(app: App, reply: Reply, ref: Ref, page: int = 0, sure: bool = False) -> Screen:
    match = await app[MatchService].get(reply.caller, ref)
    reply.match_id = match.id
    try:
        found = await app[CoachService].review(reply.caller, ref, sure)
    except CountsAsHelp as warning:
        return help_question_screen(warning.spoilt, Control.on(match, CoachVerb.CONFIRM_HELP, page))
    advised = advised_move(found, page)
    lesson = await app[LessonService].behind(found.match.rules, *advised) if advised else None
    screen = with_idea(review_screen(found, page, reply.caller.player), lesson)
    for extra in () if page else REVIEW_FIELDS:
        if field := await extra(app, found.match, reply.caller.player):
            screen.cards[0].fields.append(field)
    return screen


async def review(app: App, reply: Reply, game: str, match_id: int | None) -> None:
    """Of the match that the caller names, or else of their last."""
    if match_id is None:
        match = await app[CoachService].last_match(reply.caller, game)
    else:
        match = await app[MatchService].get(reply.caller, Ref(match_id))
    await require_visible(reply, match)
    await reply.send(await _review(app, reply, Ref(match.id)), private=True)


@on_tap(CoachVerb.REVIEW, private=True)
async def tap_review(app: App, reply: Reply, control: Control) -> None:
    await reply.send(await _review(app, reply, control.ref.latest), private=True)


@on_tap(CoachVerb.REVIEW_PAGE)
async def turn_review_page(app: App, reply: Reply, control: Control) -> None:
    page, _ = control.fields(COUNT, SLOT)
    await reply.update(await _review(app, reply, control.ref.latest, int(page)))


@on_tap(RatingVerb.REVIEW_CHOSEN)
async def review_chosen(app: App, reply: Reply, control: Control) -> None:
    """From the menu under a history."""
    await reply.reset_menu()
    (match_id,) = Control(control.verb, reply.entered).fields(ROW_ID)
    await reply.send(await _review(app, reply, Ref(int(match_id))), private=True)


@on_tap(CoachVerb.SHARE_REPLAY, private=False)
async def share_replay(app: App, reply: Reply, control: Control) -> None:
    match = await app[MatchService].get(reply.caller, control.ref.latest)
    match.require_finished()
    if match.kind.private:
        raise NotFinished
    with app[MatchService].sharing(reply.caller, match):
        await reply.send(replay_screen(match), private=False)


@on_tap(CoachVerb.TRY_MOVE, private=True)
async def try_move(app: App, reply: Reply, control: Control) -> None:
    """In a new message, so that the analysis stays above as the way back."""
    await reply.send(try_move_screen(*read_position_text(control.argument)), private=True)


@on_keypad(CoachVerb.TRY_KEY)
class TrialPad(Pad):
    async def position(self) -> tuple[AnyRules, Any]:
        return read_position_text(self.subject)

    async def pick(self, picked: str) -> None:
        await self.reply.update(try_move_screen(*await self.position(), picked))

    async def move(self, move: str) -> None:
        rules, position = await self.position()
        after = rules.play(position, rules.read_move(move))
        await self.reply.update(await _analysis(self.app, self.reply, rules, after))


add_button(Spot.HELP, msg("Hint"), CoachVerb.HINT)
add_button(Spot.AFTERWARDS, REVIEW, CoachVerb.REVIEW)


@on_typed("hint")
async def typed_hint(app: App, reply: Reply, ref: Ref, move: str) -> None:
    await hint(app, reply, ref.latest)
