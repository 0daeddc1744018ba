"""The ``nttbot`` command. Each subcommand is ``command`` in the module of the same name."""

import io
import re
import sys
from importlib import import_module

import click

COMMANDS = (
    "run",
    "demo",
    "play",
    "solve",
    "init",
    "check",
    "backup",
    "restore",
    "forget",
    "copy",
    "book",
)
_NEED_THE_BOOKS = ("run", "demo", "play", "solve", "check")
_MAY_HOLD_A_PASSWORD = re.compile(r"(?i)postgres\S*:/|://[^/]*[:@]|password\s*=")


class _LazyGroup(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A character that the code page lacks is shown as "?", and ends no command.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        _refuse_misplaced_url([word for word in args if word != "--"])
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


def _refuse_misplaced_url(words: list[str]) -> None:
    """Any other message about a wrong argument would quote it, password and all."""
    copying = len(words) == 3 and words[0] == "copy" and not any(w[:1] == "-" for w in words)
    if not copying and any(map(_MAY_HOLD_A_PASSWORD.search, words)):
        raise click.UsageError(
            'Only nttbot copy "SOURCE" "TARGET" takes a URL, in quotes. '
            "The other commands read database.url from the settings."
        )


@click.group("nttbot", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nttbot", prog_name="nttbot")
@click.pass_context
def main(context: click.Context) -> None:
    """Numerical Tic-Tac-Toe, TacTix and Nim, on Discord and in the terminal."""
    from bot.engine.books import unusable_books

    if context.invoked_subcommand in _NEED_THE_BOOKS and (unusable := unusable_books()):
        raise click.ClickException(
            f"The opening book {unusable[0]} is missing or damaged, so the computer would play "
            "and judge wrongly. Install nttbot again; your settings and database stay as they are."
        )
