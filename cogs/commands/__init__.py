"""Slash commands and their options. Each reads its input and calls an action."""

from bot.text import msg
from cogs.app import App
from cogs.commands import browsing, playing, starting, studying, teaching
from cogs.commands.admin import admin_group
from cogs.commands.nim import NIM
from cogs.commands.ntt import NTT
from cogs.commands.options import GameOptions
from cogs.commands.overview import matches_command
from cogs.commands.preferences import preferences_group
from cogs.commands.slash import AnyCommand, Group
from cogs.commands.tactix import TACTIX
from cogs.commands.theme import theme_group
from cogs.commands.tournament import tournament_group
from cogs.delivery.reply import Reply
from cogs.screens.privacy import privacy_screen

GAME_OPTIONS = (NTT, TACTIX, NIM)


def all_commands(app: App) -> list[Group | AnyCommand]:
    games = [_game_group(app, game) for game in GAME_OPTIONS]

    @games[0].subcommand(
        "privacy", msg("What is stored about you; export it or erase it"), private=True
    )
    async def privacy(reply: Reply) -> None:
        await reply.send(privacy_screen(), private=True)

    return [
        *games,
        matches_command(app),
        preferences_group(app),
        tournament_group(app),
        theme_group(app),
        admin_group(app),
    ]


def _game_group(app: App, game: GameOptions) -> Group:
    group = Group(app, game.game, game.description)
    for commands in (starting, playing, studying, teaching, browsing):
        commands.add_to(group, game)
    return group
