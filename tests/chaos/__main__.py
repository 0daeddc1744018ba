import asyncio
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

import click

from bot.features.tournaments.rules import SWISS
from tests.chaos import tournament as cup
from tests.chaos.audit import audit
from tests.chaos.storm import run
from tests.chaos.timed import KINDS


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--kills", default=400, show_default=True, help="SIGKILLs during play.")
@click.option("--moves", default=30_000, show_default=True, help="At least this many.")
@click.option("--database", metavar="URL", help="An empty one. By default a new SQLite file.")
@click.option(
    "--tournament", metavar="PLAYERS", type=click.IntRange(4, 256), help="Hold one instead."
)
@click.option("--kind", type=click.Choice(list(KINDS)), default="swiss", help="Of that tournament.")
def main(seed, kills, moves, database, tournament, kind):
    """Play matches on a bot that is killed, cut off and refused, and audit what it stored."""

    def progress(killed, seen):
        if killed % 10 == 0:
            click.echo(f"{time.monotonic() - began:.0f} s: {killed} kills, {seen} moves", err=True)

    def round_over(round, killed):
        click.echo(f"{killed} kills, round {round} is over", err=True)

    began, folder = time.monotonic(), tempfile.mkdtemp(prefix="nttbot-chaos-")
    click.echo(f"The logs and the database are in {folder}, kept if the run fails.", err=True)
    holder, checks = KINDS[kind]
    if tournament:
        rounds, legs = SWISS.rounds(tournament), 2 if kind == "swiss" else 1
        storm = cup.run(folder, seed, tournament, rounds, legs, database, round_over, kind=holder)
    else:
        storm = run(folder, seed, kills, moves, database, progress)
    evidence, figures = asyncio.run(storm)
    for title, counts in figures.items():
        click.echo(f"{title}: " + ", ".join(f"{name} {n:,}" for name, n in counts.items()))
    findings = cup.audit(evidence, checks) if tournament else audit(evidence)
    for check, found in findings.items():
        click.echo(f"{check.replace('_', ' ')}: {len(found)}")
        for finding in found[:10]:
            click.echo(f"    {finding}")
    click.echo(f"It took {time.monotonic() - began:.0f} s.")
    if any(findings.values()):
        Path(folder, "findings.json").write_text(json.dumps(findings, indent=1))
        click.echo(f"Every finding, and the logs, are in {folder}.", err=True)
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
