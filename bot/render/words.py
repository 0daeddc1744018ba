"""What a picture, its alt text and a text board all say about how a match stands."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.domain.analysis import Value
from bot.domain.outcome import Outcome, Reason
from bot.games.notation import LETTERS
from bot.games.rules import Seat
from bot.render.scene import Scene

LONGEST_ALT = 1024
VALUE_NAMES = {
    Value.WIN: "Wins",
    Value.DRAW: "Draws",
    Value.LOSS: "Loses",
    Value.UNKNOWN: "Unknown",
}

_VOID = {
    Reason.ABORTED: "Time ran out before both had moved",
    Reason.ABANDONED: "Closed after lying idle",
    Reason.ENDED: "Ended by a moderator",
    Reason.DECLINED: "The challenge was declined",
    Reason.WITHDRAWN: "The challenge was withdrawn",
    Reason.EXPIRED: "The challenge expired",
}
_GAVE_UP = {Reason.RESIGNED: "resigned", Reason.TIMED_OUT: "ran out of time"}


class Status(NamedTuple):
    headline: str
    detail: str
    seat: Seat | None
    """The player to move, or the winner."""
    finished: bool


def status(scene: Scene, ending: str) -> Status:
    """``ending`` says how the match was decided, if it was played out."""
    outcome = scene.outcome
    if outcome is None and (result := scene.rules.result(scene.position)):
        outcome = Outcome(Reason.PLAYED_OUT, result.winner)
    if outcome is None:
        turn, prompt = scene.position.turn, scene.rules.prompt(scene.position)
        return Status(f"{side(scene, turn)} to move", prompt[0].upper() + prompt[1:], turn, False)
    winner, detail = outcome.winner, _VOID.get(outcome.reason, ending)
    if outcome.reason in _GAVE_UP:
        loser = "Both" if winner is None else side(scene, winner.other)
        detail = f"{loser} {_GAVE_UP[outcome.reason]}"
    if winner is None:
        return Status("Draw" if outcome.reason.decides else "No result", detail, None, True)
    return Status(f"{side(scene, winner)} wins", detail, winner, True)


def side(scene: Scene, seat: Seat) -> str:
    return scene.rules.side(seat, scene.first_mark)


def last_chip(scene: Scene) -> str:
    return f"{side(scene, scene.position.turn.other)} took the last chip"


def picked(scene: Scene) -> str:
    """The half-made move, if there is one."""
    cells, number, pile = scene.half_move.cells, scene.half_move.number, scene.half_move.pile
    if pile is not None:
        return f"Picked pile {LETTERS[pile]}"
    if len(cells) > 1 and cells[0].row == cells[-1].row:
        return f"Picked row {cells[0].row + 1}"
    if len(cells) > 1:
        return f"Picked column {LETTERS[cells[0].column]}"
    parts = [*cells, *([number] if number else [])]
    return f"Picked {'='.join(map(str, parts))}" if parts else ""


def by_value(scene: Scene) -> dict[Value, list[Any]]:
    """The legal moves under each value that occurs, best value first."""
    if scene.values is None:
        return {}
    groups: dict[Value, list[Any]] = {value: [] for value in VALUE_NAMES}
    for move in scene.rules.moves(scene.position):
        groups[scene.values.get(move, Value.UNKNOWN)].append(move)
    return {value: moves for value, moves in groups.items() if moves}


def alt_text(scene: Scene, now: Status, board: str) -> str:
    sentences = [scene.rules.title, now.headline, now.detail, board]
    if half_move := picked(scene):
        sentences.append(half_move)
    if scene.moves:
        sentences.append(f"Last move: {scene.moves[-1]}")
    if scene.hint is not None:
        sentences.append(f"Hint: {scene.hint}")
    if groups := by_value(scene):
        commonest = max(groups, key=lambda value: len(groups[value]))
        sentences += [
            f"{VALUE_NAMES[value]}: {', '.join(map(str, moves))}"
            for value, moves in groups.items()
            if value is not commonest
        ]
        which = "every other move" if len(groups) > 1 else "every move"
        sentences.append(f"{VALUE_NAMES[commonest]}: {which}")
    return paragraph(sentences)


def paragraph(sentences: Sequence[str]) -> str:
    """Sentences as alt text. What matters most goes first, since a long list is cut short."""
    whole, more = ". ".join(sentences) + ".", " and more."
    if len(whole) <= LONGEST_ALT:
        return whole
    return whole[: LONGEST_ALT - len(more)].rpartition(",")[0] + more
