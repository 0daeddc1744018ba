"""A game's rules, commands and history."""

from random import Random

from bot import render
from bot.features.crowds.rules import Poll
from bot.features.matches.match import Match
from bot.games import GAMES
from bot.text import lines, msg
from cogs.features.crowds.screens import HOW_TO_VOTE
from cogs.features.home.screens import MORE_TO_PLAY, play_button
from cogs.features.home.verbs import HomeVerb
from cogs.features.lessons.verbs import LessonVerb
from cogs.features.matches.screens.buttons import Spot, buttons_at
from cogs.kit.controls import Control
from cogs.kit.keypads import KEYPADS
from cogs.kit.screen import Button, Card, Field, Figure, Screen, Style

_COMMANDS = (
    msg("`/play` leads to everything, by taps"),
    msg("`/{game} learn` teaches you to win"),
    msg("`/{game} challenge` a friend"),
    msg("`/{game} open` lets anyone accept"),
    msg("`/{game} ai` plays me, at a level or on the ladder"),
    msg("`/{game} crowd` is this channel against me"),
    msg("`/{game} board` brings a match back"),
    msg("`/{game} hint`, `undo`, `resign`"),
    msg("`/{game} review` shows why you lost"),
    msg("`/{game} analyse` values any position"),
    msg("`/{game} problem` posts one to solve"),
    msg("`/{game} puzzle` is daily, rated or against the clock"),
    msg("`/{game} leaderboard`, `stats`, `history`"),
)
_ELSEWHERE = ("/matches", "/tournament", "/preferences", "/theme", "/ntt privacy")
_MOVING = msg("Making a move")


def help_screen(game: str) -> Screen:
    others = [*(f"/{name} help" for name in GAMES if name != game), *_ELSEWHERE]
    card = Card(
        msg("How to play {game}", game=GAMES[game].title),
        GAMES[game].variant({}, Random()).summary,
        [
            Field(_MOVING, KEYPADS[game].how_to_play),
            Field(msg("Commands"), lines(*(line(game=game) for line in _COMMANDS))),
            Field(msg("History"), KEYPADS[game].history),
        ],
        msg("See also {commands}", commands=", ".join(others)),
        Figure(lambda theme, say: render.rules_picture(game, theme, say)),
    )
    more = Button(MORE_TO_PLAY, Control(HomeVerb.DOOR, game))
    return Screen(cards=[card], rows=[[play_button(game), _learn(game), more]])


def rules_screen(match: Match) -> Screen:
    card = Card(
        msg("Rules: {variant}", variant=match.rules.title),
        match.rules.summary,
        [Field(_MOVING, KEYPADS[match.game].how_to_tap(match.rules))],
        msg("There is more in {command}", command=f"/{match.game} help"),
    )
    if isinstance(match.kind, Poll):
        card.fields.append(HOW_TO_VOTE)
    return Screen(cards=[card], rows=[[_learn(match.game), *buttons_at(Spot.RULES, match)]])


def _learn(game: str) -> Button:
    return Button(msg("Learn to win"), Control(LessonVerb.LEARN, game), Style.primary)
