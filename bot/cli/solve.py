"""``nttbot solve``: the value and the best moves of a position."""

import io
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

import click

if TYPE_CHECKING:
    from bot.engine.solver import AnySolver
    from bot.engine.solvers import Solvers
    from bot.games.rules import AnyRules, Options

LONGEST_LINE = 2**20
_EXAMPLE = '{"game": "nim", "board": "3 5 7"}'
_ANSWER_KEYS = ("value", "exact", "chance", "best", "error")
_DIGITS = 6


@click.command("solve")
@click.argument("game", required=False)
@click.argument("board", nargs=-1)
@click.option("--rules", metavar="NAME", help="game-1, game-2, game-3, classic or dice.")
@click.option("--last", metavar="wins|loses", help="What taking the last chip means.")
@click.option(
    "--limit", metavar="N", help="In games 2 and 3, the most to take now; with dice, the roll."
)
@click.option("--all", "every_move", is_flag=True, help="Also value every legal move.")
@click.option("--jsonl", is_flag=True, help="Answer each JSON line of standard input with one.")
@click.option(
    "--keep", metavar="KEY", multiple=True, help="Copy this key of each line into its answer."
)
def command(
    game: str | None,
    board: tuple[str, ...],
    every_move: bool,
    jsonl: bool,
    keep: tuple[str, ...],
    **options: str | None,
) -> None:
    """Give the value and the best moves of a position.

    \b
      nttbot solve ntt ". 1 ./. . ./. . ."
      nttbot solve tactix oooo/..o./oo../o.oo --rules classic --last loses
      nttbot solve nim "3 5 7"
      nttbot solve tactix "5x5: a1-b1, c3"
      nttbot solve nim "3 5 7" --rules dice --limit 2 --all
    """
    from bot.engine.solvers import Solvers
    from bot.games.errors import Refusal

    if jsonl and (game is not None or any(options.values())):
        raise click.UsageError("With --jsonl, the game, board and options go in each line.")
    if not jsonl and game is None:
        raise click.UsageError("Give a game and a board, or --jsonl.")
    if keep and not jsonl:
        raise click.UsageError("--keep goes with --jsonl.")
    for key in keep:
        if key in _ANSWER_KEYS or (key == "moves" and every_move):
            raise click.UsageError(
                f'The answers have a "{key}" of their own, so it cannot be kept.'
            )
    if jsonl:
        # When the reader closes the pipe, click ends the program quietly.
        sys.exit(0 if _answer_lines(Solvers(), sys.stdin.buffer, every_move, keep) else 1)
    try:
        rules, position = _read({"game": game, "board": " ".join(board) or None, **options})
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
    from bot.terminal.report import report

    for line in report(Solvers().solver(rules), rules, position, every_move):
        click.echo(line)


def _read(options: "Options") -> tuple["AnyRules", Any]:
    from bot.games import GAMES
    from bot.games.errors import Unreadable
    from bot.games.notation import tidy
    from bot.games.records import read_record
    from bot.text import ENGLISH, one_of

    if options.get("board") is None and options.get("variant") is not None:
        return read_record(options)
    name = tidy(options.get("game") or "", "game")
    if name not in GAMES:
        raise Unreadable(f"The game must be {ENGLISH(one_of(GAMES))}.")
    return GAMES[name].read_position(options)


def _answer_lines(
    solvers: "Solvers", source: BinaryIO, every_move: bool, keep: tuple[str, ...]
) -> bool:
    """Whether every line was readable."""
    from bot.games.errors import Refusal
    from bot.games.move_lines import START_REQUIRED

    sound = True
    for line in _lines(source):
        answer: dict[str, object] = {}
        try:
            question = _parse(line)
            answer |= {key: _as_json(question[key]) for key in keep if key in question}
            rules, position = _read({**question, START_REQUIRED: True})
        except Refusal as refusal:
            answer["error"], sound = str(refusal), False
        else:
            answer |= _answer(solvers.solver(rules), position, every_move)
        click.echo(json.dumps(answer))
    return sound


def _as_json(value: object) -> object:
    """Python reads and writes NaN and Infinity, which JSON lacks. They become null."""
    return json.loads(json.dumps(value), parse_constant=lambda _: None)


def _answer(solver: "AnySolver", position: Any, every_move: bool) -> dict[str, object]:
    solution = solver.solve(position)
    answer: dict[str, object] = {"value": solution.value, "exact": solution.exact}
    if solution.chance is not None:
        answer["chance"] = round(solution.chance, _DIGITS)
    answer["best"] = sorted(map(str, solution.best))
    if every_move:
        chances = {move: round(c, _DIGITS) for move, c in solution.chances.items()}
        answer["moves"] = {str(m): v for m, v in (chances or solver.score(position)).items()}
    return answer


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
