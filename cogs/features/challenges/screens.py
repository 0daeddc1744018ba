"""The "Challenge" command on a person's name, and play where the bot is only a guest."""

from bot.features.challenges.terms import Terms
from bot.games import GAMES
from bot.games.players import Human
from bot.text import msg
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.kit.controls import Control
from cogs.kit.markup import LEVELS, bold
from cogs.kit.screen import Button, Screen, Style

ONLY_BY_DM = msg(
    "I cannot ping you here; to hear of your turns by direct message, use {command}.",
    command="`/preferences set turns:dm`",
)


def which_game_screen(opponent: Human) -> Screen:
    row = [
        Button(game.title, Control(ChallengeVerb.CHALLENGE, f"{name} {opponent.id}"), Style.primary)
        for name, game in GAMES.items()
    ]
    return Screen(
        msg("Which game do you want to play with {opponent}?", opponent=bold(opponent)), rows=[row]
    )


def levels_screen(wanted: Terms) -> Screen:
    seat = "-" if wanted.seat is None else int(wanted.seat)
    asked = f"{seat} {wanted.mark} {wanted.rules.key}"
    verb = ChallengeVerb.FRESH_LEVEL if wanted.fresh else ChallengeVerb.LEVEL
    row = [
        Button(label, Control(verb, f"{level} {asked}"), Style.primary)
        for level, label in LEVELS.items()
    ]
    return Screen(msg("Gladly! How hard shall I try?"), rows=[row])
