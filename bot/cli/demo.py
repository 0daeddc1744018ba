"""``nttbot demo``."""

import webbrowser
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import click

from bot.cli.setup import serve_until_stopped, start_logging

_PLAYERS = ("Player 1", "Player 2")
_WELCOME = "Tap Play now. For a command, such as /play, type / and pick from the menu."


@click.command("demo")
@click.option("--port", type=click.IntRange(1, 65535), help="On 127.0.0.1. By default a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(port: int | None, no_browser: bool) -> None:
    """Play in a local browser page, with no token."""
    try:
        import_module("simcord")  # Before the log starts: it warns about a client of its own.
    except ModuleNotFoundError:
        raise click.ClickException(
            'The demo needs the "demo" extra: pip install ".[demo]" in the checkout.'
        ) from None
    start_logging("warning")
    serve_until_stopped(lambda: _serve(port, open_browser=not no_browser))


async def _always_heard(client: object, shard_id: int) -> bool:
    """The simulator has no socket that could go silent."""
    return True


async def _serve(port: int | None, open_browser: bool) -> None:
    import asyncio

    import simcord

    from bot.cli.demo_simulator import adapt, follow_real_time, lag
    from bot.client import MANAGE_SERVER, NttBot
    from bot.config import DatabaseSettings, Settings
    from bot.engine.solvers import Solvers

    solvers = Solvers()
    await asyncio.to_thread(solvers.warm_up)
    with TemporaryDirectory(prefix="nttbot-demo-") as folder:
        settings = Settings(database=DatabaseSettings(url=str(Path(folder, "demo.sqlite3"))))
        bot = NttBot(settings, shard_count=1, solvers=solvers, is_heard=_always_heard)
        simulator = simcord.run(bot, settle_timeout=120, check_errors=False)
        # To today's date before the bot starts, or it would sweep through every day between.
        simulator._env.backend.advance_clock(lag(simulator._env))
        try:
            async with simulator as env:
                if bot.user:
                    await bot.user.edit(username="nttbot")
                guild = env.create_guild("nttbot demo")
                channel = guild.create_text_channel("games", topic=_WELCOME)
                role = guild.create_role("Players", permissions=MANAGE_SERVER)
                players = [guild.add_member(env.create_user(n), roles=[role]) for n in _PLAYERS]
                await env.settle()
                # The page cannot open a thread, so a tournament's boards must stay in the channel.
                for seen in bot.guilds[0].text_channels:
                    await seen.set_permissions(seen.guild.default_role, create_public_threads=False)
                for player in players:
                    await player.slash(channel, "play")
                await env.settle()
                preview = env.preview(channel, viewers=players, layout="channel", port=port)
                adapt(preview)
                try:
                    await preview.__aenter__()
                except (OSError, simcord.SetupError) as error:
                    raise click.ClickException(f"Cannot serve the demo page: {error}") from None
                click.echo(
                    f"\nThe demo is at {preview.url}\n"
                    "Tap the buttons, type / and pick a command from the menu, and switch between "
                    "the two players at the top.\nNothing is kept. Ctrl-C stops it."
                )
                if open_browser:
                    Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
                await follow_real_time(env, preview)
        finally:
            await bot.close()
