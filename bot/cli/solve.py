"""``nttbot solve``: the value and the best moves of a position."""

import io
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

import click

if TYPE_CHECKING:
    from bot.engine.solvers import Solvers
    from bot.games.rules import AnyRules, Options

LONGEST_LINE = 2**20
_EXAMPLE = '{"game": "nim", "board": "3 5 7"}'


@click.command("solve")
@click.argument("game", required=False)
@click.argument("board", nargs=-1)
@click.option("--rules", metavar="NAME", help="game-1, game-2, game-3 or classic.")
@click.option("--last", metavar="wins|loses", help="What taking the last chip means.")
@click.option("--limit", metavar="N", help="In games 2 and 3, the most the mover may take now.")
@click.option("--jsonl", is_flag=True, help="Answer each JSON line of standard input with one.")
def command(game: str | None, board: tuple[str, ...], jsonl: bool, **options: str | None) -> None:
    """Give the value and the best moves of a position.

    \b
      nttbot solve ntt ". 1 ./. . ./. . ."
      nttbot solve tactix oooo/..o./oo../o.oo --rules classic --last loses
      nttbot solve nim "3 5 7"
      nttbot solve tactix "5x5: a1-b1, c3"
    """
    from bot.engine.solvers import Solvers
    from bot.games.errors import Refusal

    if jsonl and (game is not None or any(options.values())):
        raise click.UsageError("With --jsonl, the game, board and options go in each line.")
    if not jsonl and game is None:
        raise click.UsageError("Give a game and a board, or --jsonl.")
    if jsonl:
        # When the reader closes the pipe, click ends the program quietly.
        sys.exit(0 if _answer_lines(Solvers(), sys.stdin.buffer) else 1)
    try:
        rules, position = _read({"game": game, "board": " ".join(board) or None, **options})
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
    for line in _describe(Solvers(), rules, position):
        click.echo(line)


def _read(options: "Options") -> tuple["AnyRules", Any]:
    from bot.games import GAMES
    from bot.games.errors import Unreadable
    from bot.games.notation import tidy
    from bot.text import ENGLISH, one_of

    name = tidy(options.get("game") or "", "game")
    if name not in GAMES:
        raise Unreadable(f"The game must be {ENGLISH(one_of(GAMES))}.")
    return GAMES[name].read_position(options)


def _describe(solvers: "Solvers", rules: "AnyRules", position: Any) -> Iterator[str]:
    from random import Random
    from textwrap import fill

    from bot.domain.analysis import Value
    from bot.engine.coach import hint
    from bot.text import ENGLISH

    yield f"{ENGLISH(rules.title)}\n\n{_aligned(rules.write_board(position))}\n"
    solver = solvers.solver(rules)
    solution = solver.solve(position)
    if rules.result(position):
        yield f"Value: {solution.value} for the player whose turn it would be; play is over."
        return
    yield f"To move: {ENGLISH(rules.prompt(position))}"
    if not solution.exact:
        yield "Value: unknown; the search ended without a proof."
        yield f"Best guess: {' '.join(map(str, solution.best))}"
        return
    yield f"Value: {solution.value} for the player to move."
    if solution.value is not Value.LOSS:
        best = " ".join(sorted(map(str, solution.best)))
        yield fill(f"Best moves: {best}", 79, subsequent_indent="  ", break_on_hyphens=False)
    advice = hint(solver, position, Random(0))
    reason = advice.explanation
    yield fill(f"Try {advice.move}: {ENGLISH(reason.text)}", 79, break_on_hyphens=False)
    if reason.working:
        yield f"\n{ENGLISH(reason.working)}"


def _aligned(board: str) -> str:
    rows = [row.split() for row in board.split("/")]
    width = max(len(cell) for row in rows for cell in row)
    return "\n".join("  " + " ".join(cell.rjust(width) for cell in row) for row in rows)


def _answer_lines(solvers: "Solvers", source: BinaryIO) -> bool:
    """Whether every line was readable."""
    from bot.games.errors import Refusal
    from bot.games.move_lines import START_REQUIRED

    sound = True
    for line in _lines(source):
        answer: dict[str, object]
        try:
            rules, position = _read({**_parse(line), START_REQUIRED: True})
        except Refusal as refusal:
            answer, sound = {"error": str(refusal)}, False
        else:
            solution = solvers.solver(rules).solve(position)
            best = sorted(map(str, solution.best))
            answer = {"value": solution.value, "exact": solution.exact, "best": best}
        click.echo(json.dumps(answer))
    return sound


def _lines(source: Any) -> Iterator[str]:
    """The lines that are not blank, each as soon as it ends. One that is too long is cut."""
    buffered = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    text = io.TextIOWrapper(buffered, encoding, errors="replace")
    while line := text.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(LONGEST_LINE)
        if len(line) <= LONGEST_LINE:
            line = line.lstrip("\ufeff").strip()  # Files that were joined keep their BOMs.
        if line:
            yield line


def _parse(line: str) -> "Options":
    from bot.games.errors import Unreadable

    if len(line) > LONGEST_LINE:
        raise Unreadable(f"The line is too long; the limit is {LONGEST_LINE} characters.")
    try:
        request = json.loads(line)
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise Unreadable(f"The line is not JSON: {reason} at column {error.colno}.") from None
    except (RecursionError, ValueError):
        raise Unreadable("The line holds a value that is too long or too deeply nested.") from None
    if not isinstance(request, dict):
        raise Unreadable(f"Each line must be one JSON object, such as {_EXAMPLE}.")
    return request
