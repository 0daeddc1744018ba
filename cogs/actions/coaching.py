"""Hints, reviews and analysis."""

from dataclasses import replace
from typing import Any

from bot.domain.errors import NotFinished
from bot.games import GAMES
from bot.games.rules import AnyRules, Options
from bot.services.coach import HintCostsStreak
from bot.services.requests import Ref
from cogs.actions.routes import on_tap
from cogs.actions.sight import require_in_sight
from cogs.app import App
from cogs.delivery.reply import Reply
from cogs.screens.coaching import analysis_screen, hint_screen
from cogs.screens.controls import COUNT, ROW_ID, SLOT, Control, Verb
from cogs.screens.crowd import best_voters_field
from cogs.screens.lessons import advised_move, with_idea
from cogs.screens.positions import analysis_rows
from cogs.screens.questions import ASSISTED, hint_question_screen
from cogs.screens.review import replay_screen, review_screen
from cogs.screens.screen import Screen


async def hint(app: App, reply: Reply, ref: Ref) -> None:
    try:
        screen = await _hint_page(app, reply, ref)
    except HintCostsStreak as warning:
        screen = hint_question_screen(warning.puzzle)
    await reply.send(screen, private=True)


@on_tap(Verb.HINT, private=True)
async def tap_hint(app: App, reply: Reply, control: Control) -> None:
    await hint(app, reply, control.ref.latest)


@on_tap(Verb.CONFIRM_HINT)
async def confirm_hint(app: App, reply: Reply, control: Control) -> None:
    await reply.update(await _hint_page(app, reply, control.ref.latest, sure=True))


async def _hint_page(app: App, reply: Reply, ref: Ref, sure: bool = False) -> Screen:
    match, found = await app.services.coach.hint(reply.caller, ref, sure)
    lesson = await app.services.lessons.behind(match.rules, match.position, found.move)
    return with_idea(hint_screen(match, found), lesson)


async def analyse(app: App, reply: Reply, game: str, options: Options) -> None:
    rules, position = GAMES[game].read_position(options)
    await reply.send(await analysis_page(app, reply, rules, position), private=True)


async def analysis_page(app: App, reply: Reply, rules: AnyRules, position: Any) -> Screen:
    found = await app.services.coach.analyse(reply.caller, rules, position)
    screen = analysis_screen(rules, position, found.solution, found.values)
    content = ASSISTED if found.helped else ""
    return replace(screen, content=content, rows=analysis_rows(rules, position))


async def _review_page(app: App, reply: Reply, ref: Ref, page: int = 0) -> Screen:
    reply.match_id = ref.id
    found = await app.services.coach.review(reply.caller, ref)
    await app.services.problems.reviewed(reply.caller, found.match)
    advised = advised_move(found, page)
    lesson = await app.services.lessons.behind(found.match.rules, *advised) if advised else None
    screen = with_idea(review_screen(found, page, reply.caller.player), lesson)
    if found.match.poll and not page:
        voters = await app.services.crowds.best_voters(found.match)
        screen.cards[0].fields.append(best_voters_field(voters, reply.caller.player))
    return screen


async def review(app: App, reply: Reply, game: str, match_id: int | None) -> None:
    """Of the match that the caller names, or else of their last."""
    if match_id is None:
        match = await app.services.coach.last_match(reply.caller, game)
    else:
        match = await app.services.matches.get(reply.caller, Ref(match_id))
    require_in_sight(reply, match)
    await reply.send(await _review_page(app, reply, Ref(match.id)), private=True)


@on_tap(Verb.REVIEW, private=True)
async def tap_review(app: App, reply: Reply, control: Control) -> None:
    await reply.send(await _review_page(app, reply, control.ref.latest), private=True)


@on_tap(Verb.REVIEW_PAGE)
async def turn_review_page(app: App, reply: Reply, control: Control) -> None:
    page, _ = control.fields(COUNT, SLOT)
    await reply.update(await _review_page(app, reply, control.ref.latest, int(page)))


@on_tap(Verb.REVIEW_CHOSEN)
async def review_chosen(app: App, reply: Reply, control: Control) -> None:
    """From the menu under a history."""
    await reply.reset_menu()
    (match_id,) = Control(control.verb, reply.entered).fields(ROW_ID)
    await reply.send(await _review_page(app, reply, Ref(int(match_id))), private=True)


@on_tap(Verb.SHARE_REPLAY, private=False)
async def share_replay(app: App, reply: Reply, control: Control) -> None:
    match = await app.services.matches.get(reply.caller, control.ref.latest)
    match.require_finished()
    if match.policy.private:
        raise NotFinished
    with app.services.matches.sharing(reply.caller, match):
        await reply.send(replay_screen(match), private=False)
