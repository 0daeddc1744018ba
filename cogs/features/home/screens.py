"""The front door, and the small questions that it asks."""

from collections.abc import Iterator, Sequence
from random import Random

from discord import ComponentType

from bot.features.home.picture import games_picture
from bot.features.home.service import Door
from bot.features.matches.match import Status
from bot.features.matches.requests import Caller
from bot.features.matches.venue import Venue
from bot.features.tournaments.rules import FORMATS
from bot.games import GAMES
from bot.text import Text, lines, msg, plural
from cogs.features.home.verbs import HomeVerb
from cogs.features.ladder.screens import progress
from cogs.features.ladder.verbs import LadderVerb
from cogs.features.lessons.verbs import LessonVerb
from cogs.features.matches.screens.copies import show_board_button
from cogs.features.matches.verbs import MatchVerb
from cogs.features.puzzles.verbs import PuzzleVerb
from cogs.kit.controls import Control
from cogs.kit.markup import about, bold, dotted
from cogs.kit.screen import Button, Card, Figure, Menu, MenuEntry, Row, Screen, Style

PLAY_NOW = msg("Play now")
MORE_TO_PLAY = msg("More to play")
_PAGES = {
    "standing": (msg("Your standing"), msg("Your rating, your record and your rivals")),
    "leaderboards": (msg("Leaderboards"), msg("This server's best players")),
    "preferences": (msg("Preferences"), msg("Notices, the look of boards, and your language")),
    "settings": (msg("Settings"), msg("Show or change this server's settings")),
    "tournament": (msg("New tournament"), msg("Open one in this channel")),
}

Waiting = tuple[Text, Button | None]
"""A line about something that waits for the reader, and the way to it."""


def games_figure(chosen: str | None = None) -> Figure:
    """A screen reader has the games' names from the words and the buttons."""
    return Figure(lambda theme, say: games_picture(chosen, theme, say), prose=tuple)


def play_button(game: str, label: Text = PLAY_NOW) -> Button:
    return Button(label, Control(LadderVerb.PLAY, game), Style.success)


def door_screen(
    door: Door, caller: Caller, tournaments: Sequence[tuple[Text, Button]], manages: bool
) -> Screen:
    game, venue = door.game, caller.venue
    waiting = list(_matches(door, caller))
    for line, button in tournaments[:2]:
        short = button._replace(label=msg("Tournament"))
        waiting.append((line, short if len(tournaments) == 1 else button))
    if door.puzzle_waits:
        waiting.append((msg("Today's puzzle is waiting for you."), None))
    told = lines(
        GAMES[game].variant({}, Random(0)).goal, dotted(msg("Ladder"), progress(door.climb))
    )
    friend = Menu(
        msg("Challenge a friend…"), Control(HomeVerb.FRIEND, game), kind=ComponentType.user_select
    )
    return Screen(
        lines(*(line for line, _ in waiting)),
        [Card(GAMES[game].title, told, figure=games_figure(game))],
        [
            [button for _, button in waiting if button],
            _ways_to_play(game, venue),
            _other_games(game),
            [friend] if venue.has_opponents else [],
            [_more(game, venue, manages)],
        ],
    )


def _matches(door: Door, caller: Caller) -> Iterator[Waiting]:
    """The most urgent turn, the most urgent challenge, and a count of the rest."""
    turn = msg("Your turn against {opponent} in {game}."), msg("Your turn")
    challenge = msg("{opponent} challenges you to {game}."), msg("See challenge")
    rest = len(door.waiting)
    for status, (line, label) in ((Status.LIVE, turn), (Status.PENDING, challenge)):
        if match := next((m for m in door.waiting if m.status is status), None):
            opponent = match.player(match.seat_of(caller.player).other)
            rest -= 1
            said = about(opponent, line, msg("Your turn against **the computer** in {game}."))
            yield (
                said(opponent=bold(opponent), game=GAMES[match.game].title),
                show_board_button(match, label),
            )
    if rest:
        more = plural(
            "{count} more match waits for you.", "{count} more matches wait for you.", rest
        )
        yield more, Button(msg("All matches"), Control(MatchVerb.MATCHES, "0 all"))


def _ways_to_play(game: str, venue: Venue) -> Row:
    find = Button(msg("Find opponent"), Control(HomeVerb.FIND_OPPONENT, game), Style.primary)
    watch = Button(msg("Watch"), Control(HomeVerb.WATCH, f"{game} 0 open"))
    return [
        play_button(game),
        *([find] if venue.has_opponents else []),
        Button(msg("Puzzle"), Control(PuzzleVerb.PUZZLE, f"{game} daily")),
        Button(msg("Learn"), Control(LessonVerb.LEARN, game)),
        *([watch] if venue.in_server else []),
    ]


def _other_games(chosen: str) -> Row:
    switch = msg("Switch to {game}")
    return [
        Button(game.title, Control(HomeVerb.GAME, name), spoken=switch(game=game.title))
        for name, game in GAMES.items()
        if name != chosen
    ]


def _more(game: str, venue: Venue, manages: bool) -> Menu:
    pages = ["standing", "preferences"]
    if venue.in_server:
        pages.insert(1, "leaderboards")
        pages += ["settings", "tournament"] if manages else []
    entries = [MenuEntry(_PAGES[page][0], page, _PAGES[page][1]) for page in pages]
    return Menu(msg("Standing, settings and more…"), Control(HomeVerb.MORE, game), entries)


def meanwhile_screen(game: str) -> Screen:
    said = msg("Your challenge is open to anyone. You can play the computer while you wait.")
    return Screen(said, rows=[[play_button(game, msg("Play the computer"))]])


def formats_screen(game: str) -> Screen:
    question = msg(
        "Which kind of {game} tournament shall I open in this channel? People can join until you "
        "tap Start."
    )
    entries = [MenuEntry(each.title, name, each.suits) for name, each in FORMATS.items()]
    menu = Menu(msg("Choose a format…"), Control(HomeVerb.TOURNAMENT_FORMAT, game), entries)
    return Screen(question(game=GAMES[game].title), rows=[[menu]])
