"""The ``nttbot`` command. Each subcommand is ``command`` in the module of the same name."""

from importlib import import_module

import click

COMMANDS = ("run", "demo", "play", "solve", "check", "backup", "copy", "book")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group("nttbot", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nttbot", prog_name="nttbot")
def main() -> None:
    """Numerical Tic-Tac-Toe, TacTix and Nim, on Discord and in the terminal."""
