"""``nttbot book``: rebuilds a game's opening books with the project's own solver."""

import logging
from importlib import import_module
from pathlib import Path

import click

_FOLDER = click.Path(file_okay=False, writable=True, path_type=Path)
_BUILDERS = {
    "tactix": "bot.engine.tactix.build",
    "ntt": "bot.engine.ntt.build",
    "ntt-starts": "bot.engine.ntt.build_starts",
}


@click.command("book")
@click.argument("game", type=click.Choice(list(_BUILDERS)))
@click.option("--out", type=_FOLDER, help="Where the books go. Default: over the installed ones.")
@click.option("--work", type=_FOLDER, help="Where progress is kept. Default: your cache folder.")
def command(game: str, out: Path | None, work: Path | None) -> None:
    """Rebuild a game's opening books, or NTT's book of fresh starts.

    The books ship with nttbot, so only a check of their contents needs this. TacTix takes 9 GB of
    memory. A build that was stopped goes on from its work folder; empty that to start afresh.
    """
    from platformdirs import user_cache_path
    from rich.logging import RichHandler
    from rich.progress import Progress, TimeElapsedColumn

    from bot.engine.books import FOLDER

    out = out or FOLDER
    work = work or user_cache_path("nttbot") / "books" / game
    builder = import_module(_BUILDERS[game])
    bar = Progress(*Progress.get_default_columns(), TimeElapsedColumn())
    task = bar.add_task(f"Building the {game} books", total=None)
    log = logging.getLogger("bot.engine")
    level, handler = log.level, RichHandler(console=bar.console, show_path=False, show_level=False)
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        for folder in (out, work):
            folder.mkdir(parents=True, exist_ok=True)
        with bar:
            builder.build(
                out, work, lambda done, total: bar.update(task, completed=done, total=total)
            )
    except OSError as error:
        raise click.ClickException(f"Cannot write the books: {error}") from error
    except MemoryError as error:
        raise click.ClickException("There is not enough memory to build the books.") from error
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
    click.echo(f"The books are in {out}.")
