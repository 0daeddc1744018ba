"""What a picture, its alt text and a text board all say about how a match stands."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.games.analysis import Value, by_chance
from bot.games.notation import LETTERS
from bot.games.outcome import Outcome, Reason
from bot.games.rules import Seat
from bot.render.endings import ending
from bot.render.scene import Scene
from bot.text import Joined, Language, Text, msg, msg_in

LONGEST_ALT = 1024
VALUE_NAMES = {
    Value.WIN: msg_in("what a move does", "Wins"),
    Value.DRAW: msg_in("what a move does", "Draws"),
    Value.LOSS: msg_in("what a move does", "Loses"),
    Value.UNKNOWN: msg_in("what a move does", "Unknown"),
}
CHANCE_NAMES = {
    Value.WIN: msg_in("what a move is", "Best"),
    Value.LOSS: msg_in("what a move is", "Worse"),
}
VALUE_LISTS = {
    # Translators: {moves} is a list of moves.
    Value.WIN: msg("Wins: {moves}"),
    # Translators: {moves} is a list of moves.
    Value.DRAW: msg("Draws: {moves}"),
    # Translators: {moves} is a list of moves.
    Value.LOSS: msg("Loses: {moves}"),
    # Translators: {moves} is a list of moves.
    Value.UNKNOWN: msg("Unknown: {moves}"),
}
_EVERY_MOVE = {
    Value.WIN: msg("Every move wins"),
    Value.DRAW: msg("Every move draws"),
    Value.LOSS: msg("Every move loses"),
    Value.UNKNOWN: msg("No move's result is known"),
}
_EVERY_OTHER_MOVE = {
    Value.WIN: msg("Every other move wins"),
    Value.DRAW: msg("Every other move draws"),
    Value.LOSS: msg("Every other move loses"),
    Value.UNKNOWN: msg("No other move's result is known"),
}
_STOPS = tuple(".!?。！？")


class Status(NamedTuple):
    headline: Text
    detail: Text
    """The prompt, or how the board was won or filled. Other endings have none."""
    seat: Seat | None
    """The player to move, or the winner."""
    outcome: Outcome | None


def status(scene: Scene, last_move_did: Text) -> Status:
    """``last_move_did`` says how the match was decided, supposing that it was played out."""
    outcome = scene.outcome
    if outcome is None and (result := scene.rules.result(scene.position)):
        outcome = Outcome(Reason.PLAYED_OUT, result.winner)
    if outcome is None:
        turn, prompt = scene.position.turn, scene.rules.prompt(scene.position)
        return Status(msg("{side} to move", side=side(scene, turn)), prompt, turn, None)
    winner = outcome.winner or Seat.FIRST
    headline = ending(outcome, side(scene, winner), side(scene, winner.other))
    detail = last_move_did if outcome.reason is Reason.PLAYED_OUT else ""
    return Status(headline, detail, outcome.winner, outcome)


def side(scene: Scene, seat: Seat) -> Text:
    return scene.rules.side(seat, scene.first_mark)


def last_chip(scene: Scene) -> Text:
    return msg("{side} took the last chip", side=side(scene, scene.position.turn.other))


def last_move(scene: Scene) -> Text:
    return msg("Last move: {move}", move=scene.moves[-1]) if scene.moves else ""


def roll(scene: Scene) -> int | None:
    """What the die shows, while the match goes on."""
    live = scene.rules.dice and not scene.outcome and not scene.rules.result(scene.position)
    return scene.position.limit if live else None


def hint(scene: Scene) -> Text:
    return "" if scene.hint is None else msg("Hint: {move}", move=scene.hint)


def picked(scene: Scene) -> Text:
    """The half-made move, if there is one."""
    cells, number, pile = scene.half_move.cells, scene.half_move.number, scene.half_move.pile
    if pile is not None:
        return msg("Picked pile {pile}", pile=LETTERS[pile])
    if len(cells) > 1 and cells[0].row == cells[-1].row:
        return msg("Picked row {row}", row=cells[0].row + 1)
    if len(cells) > 1:
        return msg("Picked column {column}", column=LETTERS[cells[0].column])
    choice = notation([*cells, *([number] if number else [])], "=")
    # Translators: the choice is a cell such as b2, or a number. {choice} is a cell or a number.
    return msg("Picked {choice}", choice=choice) if choice else ""


def notation(items: Iterable[object], separator: str = ", ") -> str:
    """Moves, cells or numbers, which read the same in every language."""
    return separator.join(map(str, items))


def by_value(scene: Scene) -> dict[Value, list[Any]]:
    """The legal moves under each value that occurs, best value first."""
    if scene.values is None:
        return {}
    groups: dict[Value, list[Any]] = {value: [] for value in VALUE_NAMES}
    for move in scene.rules.moves(scene.position):
        groups[scene.values.get(move, Value.UNKNOWN)].append(move)
    return {value: moves for value, moves in groups.items() if moves}


def lists(scene: Scene, separator: str) -> list[Text]:
    """The moves of each value or chance."""
    if scene.chances:
        groups = by_chance(scene.chances).items()
        return [Joined((chance, notation(moves, separator)), ": ") for chance, moves in groups]
    return [
        VALUE_LISTS[v](moves=notation(moves, separator)) for v, moves in by_value(scene).items()
    ]


def about_values(scene: Scene) -> list[Text]:
    """Lists the moves of each value, but for the commonest."""
    if scene.chances:
        return lists(scene, ", ")
    groups = by_value(scene)
    if not groups:
        return []
    commonest = max(groups, key=lambda value: len(groups[value]))
    del groups[commonest]
    others = [VALUE_LISTS[value](moves=notation(moves)) for value, moves in groups.items()]
    return [*others, (_EVERY_OTHER_MOVE if groups else _EVERY_MOVE)[commonest]]


def with_stop(words: str, say: Language) -> str:
    if not words or words.endswith(_STOPS):
        return words
    # Translators: puts a full stop after a label, so that a screen reader pauses. {label} is a
    # phrase.
    return say(msg("{label}.", label=words))


def alt_text(sentences: Iterable[Text], say: Language) -> str:
    """What matters most should go first, since a long list is cut short."""
    whole = say.join((with_stop(say(each), say) for each in sentences if each), " ")
    if len(whole) <= LONGEST_ALT:
        return whole
    # Translators: {list} is a list that was cut short.
    cut_short = msg("{list} and more.")
    start = whole[: LONGEST_ALT - len(say(cut_short(list="")))]
    return say(cut_short(list=start.rpartition(",")[0] or start))
