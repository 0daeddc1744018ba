"""Taps on a keypad that belongs to no match."""

from typing import Any, NamedTuple

from bot.games.notation import read_count
from bot.games.rules import AnyRules
from cogs.delivery.reply import Reply
from cogs.features.matches.screens import questions
from cogs.kit.controls import Control, KitVerb, Verb


class Press(NamedTuple):
    subject: str
    verb: Verb
    argument: str

    @classmethod
    def read(cls, control: Control) -> "Press":
        verbs = "|".join((KitVerb.PICK, KitVerb.MOVE, KitVerb.ASK, KitVerb.TYPED))
        subject, verb, argument = control.fields(r"\S+", verbs, ".*")
        return cls(subject, KitVerb(verb), argument)


async def move_of(reply: Reply, control: Control, rules: AnyRules, position: Any) -> str | None:
    """The move of a key that is no first tap; ``None`` if a form has to ask for the rest."""
    subject, verb, argument = Press.read(control)
    if verb is KitVerb.MOVE:
        return argument
    if verb is KitVerb.TYPED:
        most = max((move.take for move in rules.moves(position)), default=1)
        return f"{argument}{read_count(reply.entered, 'count', 1, most)}"
    typed = control._replace(argument=f"{subject} {KitVerb.TYPED} {argument}")
    if not await reply.ask(questions.take_form(rules, position, typed)):
        await reply.send(questions.no_form_screen(rules.game), private=True)
    return None
