"""``nttbot init``."""

import os
from pathlib import Path

import click

_EXAMPLE = "config.example.toml"


@click.command("init")
@click.argument("path", required=False, type=click.Path(path_type=Path))
def command(path: Path | None) -> None:
    """Write a settings file that explains every setting.

    PATH is a new file or a folder. By default it is config.toml in the working folder.
    """
    from bot import config_file

    # A new file here would hide the one in the user's config folder, and with it the database.
    if path is None and (found := config_file.find(None)):
        raise click.ClickException(f"The settings are already in {found}; edit that file.")
    path = config_file.absolute(path or config_file.NAME)
    if path.is_dir():
        path /= config_file.NAME
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Only its owner may read it, because the token goes in it.
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(_example())
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
    option = "" if config_file.find(None) == path else f' --config "{path}"'
    click.echo(f"Wrote {path}\nPut your token in it, and then run: nttbot check{option}")


def _example() -> bytes:
    """A wheel has it inside the package, and a checkout beside it."""
    package = Path(__file__).parents[1]
    packaged = package / _EXAMPLE
    return (packaged if packaged.exists() else package.parent / _EXAMPLE).read_bytes()
