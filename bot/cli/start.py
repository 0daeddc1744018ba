"""What ``make run`` runs: the bot if there is a token, and otherwise the demo."""

import sys

import click

from bot.cli import main
from bot.cli.setup import NO_TOKEN, settings_from

if __name__ == "__main__":
    try:
        has_token = settings_from(None, warn=False).discord.token is not None
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    if not has_token:
        click.echo(f"{NO_TOKEN}\nMeanwhile, here is the same bot in a local browser page.\n")
    main(["run" if has_token else "demo"], prog_name="nttbot")
