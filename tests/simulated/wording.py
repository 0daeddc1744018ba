"""Words every screen that a test shows in the pseudo-language too, to find English that escaped,
and in every real language, to find what outgrows Discord's limits."""

import re
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from bot.games import GAMES
from bot.games.shapes import SHAPES
from bot.render.theme import PRESETS, ROLES
from bot.text import Joined, Message, catalogues
from cogs.delivery import payload
from cogs.kit.screen import Button
from tests.loopback.limits import message_problems
from tests.pseudo import PSEUDO, escaped_words

# What people type, which is the same in every language.
TYPED = " ".join(
    [
        *GAMES,
        *SHAPES,
        *PRESETS,
        *ROLES,
        *map(catalogues.own_name, catalogues.codes()),
        "game classic dice random help matches tournament preferences theme privacy number count",
    ]
)


def words_of(composed):
    parts = [composed.content]
    for embed in composed.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    for item in (item for row in composed.rows for item in row):
        parts += [item.get("label"), item.get("placeholder")]
        parts += [o.get(key) for o in item.get("options", ()) for key in ("label", "description")]
    return "\n".join(filter(None, parts))


_measured = set()


def outgrown(compose, screen, look):
    """What Discord would refuse, or the bot would have to cut short, in each language."""
    for code in catalogues.codes()[1:]:
        say = catalogues.language(code)
        composed = compose(screen, replace(look, say=say, pictures=False))
        embeds = [embed.to_dict() for embed in composed.embeds]
        body = {"content": composed.content, "embeds": embeds}
        yield from (
            (code, problem)
            for problem in message_problems(body, edit=True)
            if problem.rule != "allowed_mentions"
        )
        for item in (item for row in screen.rows for item in row):
            if isinstance(item, Button):
                room = [(item.label, 80)]
            else:
                entries = (text for e in item.entries for text in (e.label, e.description))
                room = [(item.placeholder, 150), *((text, 100) for text in entries)]
            yield from ((code, say(text)) for text, most in room if len(say(text)) > most)


# Where a player stands beside other words, and in no sentence.
_AS_A_LABEL = re.compile(r"\{\w+\}:| vs |: \{(players?|host)\}|\{first\} against \{second\}")


def _is_no_name(text):
    if isinstance(text, Joined):
        return any(map(_is_no_name, text.parts))
    return isinstance(text, Message) and (
        text.context == "a player" or text.template == "Computer ({level})"
    )


def labels_in_sentences(text):
    """The sentences that take the computer, the crowd or a former player as if by name."""
    if isinstance(text, Message):
        for name, gap in dict(text.gaps).items():
            used = f"{{{name}}}" in text.template
            if used and _is_no_name(gap) and not _AS_A_LABEL.search(text.template):
                yield text.template
            if used:
                yield from labels_in_sentences(gap)
    elif isinstance(text, Joined):
        for part in text.parts:
            yield from labels_in_sentences(part)


def texts_of(screen):
    yield screen.content
    for card in screen.cards:
        yield from (card.title, card.description, card.footer)
        yield from (text for field in card.fields for text in field[:2])


@contextmanager
def checked_wording(users_text):
    """``users_text()`` gives what people have typed or are called."""
    compose, said, too_long, bent = payload.compose, set(), set(), set()

    def compose_twice(screen, look):
        disguised = compose(screen, replace(look, say=PSEUDO, pictures=False))
        bent.update(each for text in texts_of(screen) for each in labels_in_sentences(text))
        said.update(escaped_words(words := words_of(disguised)))
        # Screens that differ only in their numbers, cells and board count as one.
        if (outline := hash(re.sub(r"```[^`]*```|[a-h]?\d", "", words))) not in _measured:
            _measured.add(outline)
            too_long.update(outgrown(compose, screen, look))
        return compose(screen, look)

    with patch.object(payload, "compose", compose_twice):
        yield
    assert not too_long
    assert not bent, f"These need sentences of their own, by markup.about: {sorted(bent)}"
    known = set(re.findall("[A-Za-z]+", f"{TYPED} {users_text()}"))
    # A text board of Nim marks taken chips with F and S, and colours are written in hex.
    escaped = {word for word in said - known if not re.fullmatch("[fsFS]+|[a-f]{2}", word)}
    assert not escaped, f"These words are in no message: {sorted(escaped)}"
