"""A scene in sentences, for a screen reader."""

from bot.render import words
from bot.render.boards import ARTISTS
from bot.render.scene import Scene
from bot.text import Text


def prose(scene: Scene) -> list[Text]:
    """The last move, the position, what may be played, and whatever is marked on the board."""
    artist = ARTISTS[scene.rules.game]
    now, position = words.status(scene, artist.ending(scene)), artist.recite(scene)
    mover = words.side(scene, scene.position.turn.other)
    last = artist.tell(mover, scene.moves[-1]) if scene.moves else ""
    marked = [words.picked(scene), words.hint(scene), *words.about_values(scene)]
    return [last, *position, now.headline, now.detail, *marked]
