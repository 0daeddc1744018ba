"""``nttbot copy``."""

import click

from bot.cli.setup import complete


@click.command("copy")
@click.argument("source")
@click.argument("target")
def command(source: str, target: str) -> None:
    """Copy a database into an empty one, and verify the copy.

    SOURCE and TARGET are each a SQLite file or a postgresql:// URL. Stop the bot first, or what
    is played meanwhile stays behind.
    """
    from db.copying import copy

    counts = complete(copy(_located(source, "SOURCE"), _located(target, "TARGET")))
    for table, rows in counts.items():
        click.echo(f"{rows:>10,}  {table}")
    click.echo("Copied and verified.")


def _located(url: str, name: str) -> str:
    from bot.config_urls import locate_database

    try:
        return locate_database(url.strip())
    except ValueError as error:
        raise click.UsageError(f"{name} {error}.") from None
