"""``nttbot play``: a match in the terminal."""

import sys

import click

_INTERRUPTED = 130


class _Games(click.Choice[str]):
    """Loads the games only when they are asked for, so that ``nttbot --help`` stays quick."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from bot.games import GAMES

        return tuple(GAMES)


@click.command("play")
@click.argument("game", type=_Games())
@click.option(
    "--level",
    type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
    help="How well the computer plays.  [default: medium]",
)
@click.option("--friend", is_flag=True, help="Play a friend at the same keyboard instead.")
@click.option("--side", metavar="SIDE", help="odd or even in ntt, else first or second; or random.")
@click.option("--size", metavar="3|4", help="ntt: the side of the board.")
@click.option(
    "--rules", metavar="NAME", help="tactix, nim: game-1, game-2, game-3, classic or dice."
)
@click.option("--last", metavar="wins|loses", help="tactix, nim: what taking the last chip means.")
@click.option("--board", metavar="BOARD", help="tactix: such as 5x5, cross, random or oo.o/oooo.")
@click.option("--mark", metavar="x|o", help="tactix: your mark. Without it, you are asked.")
@click.option("--piles", metavar="SIZES", help="nim: such as 3,5,7.")
@click.option("--position", metavar="BOARD", help="Start here; typed as for nttbot solve.")
@click.option("--limit", metavar="N", help="With --position: the most to take first, or the roll.")
@click.option("--seed", type=int, help="Repeat the same lots, rolls and computer moves.")
def command(
    game: str, level: str | None, friend: bool, seed: int | None, **options: str | None
) -> None:
    """Play in the terminal, against the computer or a friend.

    \b
      nttbot play ntt --level hard
      nttbot play tactix --board cross --last loses
      nttbot play nim --friend --piles 1,3,5,7
      nttbot play ntt --position "b1=1, c3=2"
    """
    if friend and level:
        raise click.UsageError("Choose either --level or --friend.")
    try:
        _play(game, None if friend else level or "medium", seed, options)
    except KeyboardInterrupt:
        click.echo()
        sys.exit(_INTERRUPTED)


def _play(game: str, level: str | None, seed: int | None, options: dict[str, str | None]) -> None:
    from random import Random

    from bot.games.errors import Refusal
    from bot.games.players import Level
    from bot.terminal.screen import Screen
    from bot.terminal.series import Series

    try:
        series = Series(game, options, Level(level) if level else None, Random(seed))
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None
    series.play(Screen())
