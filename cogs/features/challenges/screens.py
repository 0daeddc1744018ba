"""The "Challenge" command on a person's name, and play where the bot is only a guest."""

from bot.games import GAMES
from bot.games.players import Human
from bot.text import msg
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.kit.controls import Control
from cogs.kit.markup import bold
from cogs.kit.screen import Button, Screen, Style

NOBODY_WOULD_SEE = Screen(
    msg(
        "Discord shows my answers here to you alone, so nobody could accept; challenge them in a "
        "direct message, or ask a moderator for the Use External Apps permission."
    )
)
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
