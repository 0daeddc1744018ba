"""A scene in sentences, for a screen reader."""

from typing import Any

from bot.games.nim import NimMove
from bot.games.notation import LETTERS
from bot.games.ntt import NttMove
from bot.render import words
from bot.render.boards import ARTISTS
from bot.render.scene import Scene
from bot.text import Text, all_of, msg, plural


def move_in_words(player: Text, move: Any) -> Text:
    if isinstance(move, NttMove):
        put = msg("{player} put {number} on {cell}")
        return put(player=player, number=move.number, cell=move.cell)
    if isinstance(move, NimMove):
        return plural(
            "{player} took {count} chip from pile {pile}",
            "{player} took {count} chips from pile {pile}",
            move.take,
            player=player,
            pile=LETTERS[move.pile],
        )
    return msg("{side} took {cells}", side=player, cells=all_of(move.cells))


def prose(scene: Scene) -> list[Text]:
    """The last move, the position, what may be played, and whatever is marked on the board."""
    artist = ARTISTS[scene.rules.game]
    now, position = words.status(scene, artist.ending(scene)), artist.describe(scene)
    if scene.rules.game == "tactix":  # Who took each chip is long to hear, and decides nothing.
        position = position[:1]
    mover = words.side(scene, scene.position.turn.other)
    last = move_in_words(mover, scene.moves[-1]) if scene.moves else ""
    marked = [words.picked(scene), words.hint(scene), *words.about_values(scene)]
    return [last, *position, now.headline, now.detail, *marked]
