"""Taps on a keypad that belongs to no match."""

from typing import Any, NamedTuple

from bot.games.notation import read_count
from bot.games.rules import AnyRules
from cogs.delivery.reply import Reply
from cogs.features.matches.screens import questions
from cogs.kit.controls import Control, Verb


class Press(NamedTuple):
    subject: str
    verb: Verb
    argument: str

    @classmethod
    def read(cls, control: Control) -> "Press":
        verbs = "|".join((Verb.PICK, Verb.MOVE, Verb.ASK, Verb.TYPED))
        subject, verb, argument = control.fields(r"\S+", verbs, ".*")
        return cls(subject, Verb(verb), argument)


async def move_of(reply: Reply, control: Control, rules: AnyRules, position: Any) -> str | None:
    """The move of a key that is no first tap; ``None`` if a form has to ask for the rest."""
    subject, verb, argument = Press.read(control)
    if verb is Verb.MOVE:
        return argument
    if verb is Verb.TYPED:
        most = max((move.take for move in rules.moves(position)), default=1)
        return f"{argument}{read_count(reply.entered, 'count', 1, most)}"
    typed = control._replace(argument=f"{subject} {Verb.TYPED} {argument}")
    if not await reply.ask(questions.take_form(rules, position, typed)):
        await reply.send(questions.no_form_screen(rules.game), private=True)
    return None
