"""A match on the ladder, a person's rung, and the news that they have reached the top."""

from functools import partial

from bot.features.ladder.emblems import emblem
from bot.features.ladder.opponents import NAMES, RUNGS, opponent
from bot.features.ladder.rules import Climb, Rung, climbs
from bot.features.ladder.service import Slip
from bot.features.matches.match import Match
from bot.games import GAMES
from bot.text import Text, msg, sentences
from cogs.features.ladder.verbs import LadderVerb
from cogs.features.lessons.verbs import LessonVerb
from cogs.features.matches.screens.board import board_screen
from cogs.features.matches.screens.buttons import on
from cogs.kit.controls import Control
from cogs.kit.markup import bold, marked_up
from cogs.kit.screen import Button, Card, Field, Row, Screen, Style


def _heading(rung: int) -> Text:
    # Translators: a rung is a step of the ladder, {rungs} is 8, and {name} is such as "Fox".
    return msg("Rung {rung} of {rungs}: {name}", rung=rung, rungs=RUNGS, name=NAMES[rung - 1])


def progress(climb: Climb) -> Text:
    return msg("Every opponent beaten") if climb.topped else _heading(climb.rung)


def rung_screen(match: Match, rung: Rung, picked: str, slip: Slip | None) -> Screen:
    term: Text | None = None
    if not match.outcome:
        helped = msg("After a hint or an undo, a win climbs no rung")
        term = helped if match.assisted else msg("Win with no hint or undo to climb")
    screen = board_screen(match, picked, term=term, again=_again(match, rung, slip))
    (card,) = screen.cards
    card.emblem = partial(emblem, rung.number)
    if match.outcome:
        card.fields.insert(0, _verdict(match, rung, slip))
    else:
        card.fields.insert(0, _character(match.game, rung.number))
    return screen


def _character(game: str, rung: int) -> Field:
    # Translators: {words} is what an opponent says of itself. Use your language's quotation marks.
    return Field(_heading(rung), msg("“{words}”", words=opponent(game, rung).says))


def _verdict(match: Match, rung: Rung, slip: Slip | None) -> Field:
    if climbs(match) and rung.is_top:
        topped = msg("You have beaten every opponent, and the last one plays perfectly.")
        return Field(marked_up("🎉 ", msg("You have topped the ladder!")), topped)
    if climbs(match):
        # Translators: a rung is a step of the ladder, and {rungs} is 8.
        beaten = msg("You have climbed rung {rung} of {rungs}!", rung=rung.number, rungs=RUNGS)
        # Translators: {name} is an opponent, such as "Fox".
        return Field(beaten, msg("{name} waits on the next rung.", name=NAMES[rung.number]))
    if match.won_by_host:
        return Field(_heading(rung.number), msg("To climb, win once with no hint or undo."))
    return Field(
        _heading(rung.number), sentences(_slipped(match, slip), msg("You keep your rung."))
    )


def _slipped(match: Match, slip: Slip | None) -> Text | None:
    if slip is None:
        return None
    if slip.move is None:
        return msg("You could still have won, with `{better}`.", better=str(slip.better))
    if match.outcome and match.outcome.winner is not None:
        said = msg("The move that lost was `{move}`; `{better}` was better.")
    else:
        said = msg("Your chance went with `{move}`; `{better}` was better.")
    return said(move=str(slip.move), better=str(slip.better))


def _again(match: Match, rung: Rung, slip: Slip | None) -> Row:
    play = Control(LadderVerb.PLAY, match.game)
    if climbs(match) and rung.is_top:
        share = on(match, msg("Share"), LadderVerb.SHARE, style=Style.primary)
        return [share, Button(msg("Play again"), play)]
    if climbs(match):
        return [Button(msg("Next opponent"), play, Style.primary)]
    row = [Button(msg("Try again"), play, Style.primary)]
    if slip and slip.lesson:
        row.append(Button(msg("Open the lesson"), Control(LessonVerb.LEARN, slip.lesson.id)))
    elif not match.won_by_host:
        row.append(Button(msg("Learn"), Control(LessonVerb.LEARN, match.game)))
    return row


def topped_screen(match: Match) -> Screen:
    title = msg("The top of the {game} ladder", game=GAMES[match.game].title)
    said = msg("{player} has beaten every opponent, with no hint or undo. How far can you climb?")
    card = Card(marked_up("🎉 ", title), said(player=bold(match.player(match.host))))
    card.emblem = partial(emblem, RUNGS)
    play = Button(msg("Play the ladder"), Control(LadderVerb.PLAY, match.game), Style.primary)
    return Screen(cards=[card], rows=[[play]])
