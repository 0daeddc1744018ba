"""Words every screen that a test shows in the pseudo-language too, to find English that escaped."""

import re
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from bot.domain.theme import PRESETS, ROLES
from bot.games import GAMES
from bot.games.shapes import SHAPES
from cogs.delivery import payload
from tests.pseudo import PSEUDO, escaped_words

# What people type, which is the same in every language.
TYPED = " ".join(
    [
        *GAMES,
        *SHAPES,
        *PRESETS,
        *ROLES,
        "game classic dice random help theme privacy number count",
    ]
)


def words_of(composed):
    parts = [composed.content]
    for embed in composed.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    for item in (item.to_component_dict() for item in composed.items):
        parts += [item.get("label"), item.get("placeholder")]
        parts += [o[key] for o in item.get("options", ()) for key in ("label", "description")]
    return "\n".join(filter(None, parts))


@contextmanager
def checked_wording(users_text):
    """``users_text()`` gives what people have typed or are called."""
    compose, said = payload.compose, set()

    def compose_twice(screen, look):
        disguised = compose(screen, replace(look, say=PSEUDO, pictures=False))
        said.update(escaped_words(words_of(disguised)))
        return compose(screen, look)

    with patch.object(payload, "compose", compose_twice):
        yield
    known = set(re.findall("[A-Za-z]+", f"{TYPED} {users_text()}"))
    # A text board of Nim marks taken chips with F and S, and colours are written in hex.
    escaped = {word for word in said - known if not re.fullmatch("[fsFS]+|[a-f]{2}", word)}
    assert not escaped, f"These words are in no message: {sorted(escaped)}"
