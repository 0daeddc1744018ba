"""A game's rules, commands and history."""

from random import Random

from bot import render
from bot.games import GAMES
from cogs.face import Face
from cogs.screen import Look, Screen

_COMMANDS = """\
`/{game} challenge` a friend
`/{game} open` lets anyone accept
`/{game} ai` plays me, at three levels
`/{game} board` brings a match back
`/{game} hint`, `undo`, `resign`
`/{game} review` shows why you lost
`/{game} analyse` values any position
`/{game} puzzle` is new every day
`/{game} leaderboard`, `stats`, `history`"""


def help_screen(game: str, face: Face, look: Look) -> Screen:
    embed = look.embed(
        f"How to play {GAMES[game].title}", GAMES[game].variant({}, Random()).summary
    )
    embed.add_field(name="Making a move", value=face.how_to_play, inline=False)
    embed.add_field(name="Commands", value=_COMMANDS.format(game=game), inline=False)
    embed.add_field(name="History", value=face.history, inline=False)
    others = ", ".join(f"/{name} help" for name in GAMES if name != game)
    embed.set_footer(text=f"See also {others}, /theme and /ntt privacy")
    return Screen().add(embed, look, lambda: render.rules_picture(game, look.theme))
