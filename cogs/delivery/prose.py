"""Cards as a message's own text, which is what a screen reader reads first and most surely."""

from collections.abc import Iterator

from discord.utils import escape_markdown

from bot.render.theme import Theme
from bot.render.words import with_stop
from bot.text import Language, lines
from cogs.kit.screen import Card, Screen

LONGEST_CONTENT = 2000


def read_out(screen: Screen, theme: Theme, say: Language) -> tuple[str, str]:
    """The content, and the lines for which it has no room."""
    parts = [part for card in screen.cards for part in _parts(card, theme, say)]
    whole = say(lines(screen.content, *parts))
    if len(whole) <= LONGEST_CONTENT:
        return whole, ""
    start = whole[:LONGEST_CONTENT]
    content = start.rpartition("\n")[0] or start.rpartition(" ")[0] or start
    return content, whole[len(content) :].strip()


def _parts(card: Card, theme: Theme, say: Language) -> Iterator[str]:
    description, figure = say(card.description), card.figure
    yield with_stop(say(card.title), say)
    yield description
    if figure and figure.prose:
        new = (words for words in map(say, figure.prose()) if words not in description)
        yield say.join((with_stop(words, say) for words in new), " ")
    elif figure:
        yield escape_markdown(figure.draw(theme, say).alt)
    for name, value, _ in card.fields:
        yield say(lines(f"**{say(name)}**", value))
    # A footer is written for where Markdown is not read.
    labels = escape_markdown(say(card.footer), ignore_links=False).split(" · ")
    yield say.join((with_stop(label, say) for label in labels), " ")
