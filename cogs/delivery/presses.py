"""The one way from a tap on a keypad to a move, whatever the keypad stands under."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.games.notation import read_count
from bot.games.rules import AnyRules
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.kit.controls import KEY_VERBS, Control, KitVerb, Verb
from cogs.kit.screen import Form


@dataclass
class Pad(ABC):
    """A tap on a keypad. A subclass says what it does there."""

    app: App
    reply: Reply
    control: Control
    key: Verb
    """One of ``KEY_VERBS``."""
    subject: str = ""
    """What the keypad stands under, where that is no match."""

    @abstractmethod
    async def position(self) -> tuple[AnyRules, Any] | None:
        """With its rules. ``None`` if it has gone, and the tap has been answered."""

    @abstractmethod
    async def pick(self, picked: str) -> None:
        """Shows half a move."""

    @abstractmethod
    async def move(self, move: str) -> None: ...


def on_keypad(*verbs: Verb) -> Callable[[type[Pad]], type[Pad]]:
    """A match's keypad has a verb for each of ``KEY_VERBS``. Any other has one for all, whose
    argument is a subject and then the key's own two parts."""

    def register(pad: type[Pad]) -> type[Pad]:
        async def press(app: App, reply: Reply, control: Control) -> None:
            if len(verbs) == 1:
                subject, key, argument = control.fields(r"\S+", "|".join(KEY_VERBS), ".*")
                form = control._replace(argument=f"{subject} {KitVerb.TYPED} {argument}")
            else:
                subject, key, argument = "", KEY_VERBS[verbs.index(control.verb)], control.argument
                form = control._replace(verb=verbs[-1])
            await _press(pad(app, reply, control, KitVerb(key), subject), argument, form)

        for verb in verbs:
            on_tap(verb)(press)
        return pad

    return register


async def _press(pad: Pad, argument: str, form: Control) -> None:
    """A count that has no button is asked for in a form. The argument is the move without it."""
    if pad.key is KitVerb.PICK:
        await pad.pick(argument)
    elif pad.key is KitVerb.MOVE:
        await pad.move(argument)
    elif found := await pad.position():
        (rules, position), reply = found, pad.reply
        if pad.key is KitVerb.TYPED:
            most = sum(str(move).startswith(argument) for move in rules.moves(position)) or 1
            await pad.move(f"{argument}{read_count(reply.entered, 'count', 1, most)}")
        elif not await reply.ask(
            Form(msg("Take how many?"), form, msg("Chips"), rules.prompt(position))
        ):
            busy = msg("I was too busy to open the form; tap again, or use `/{game} move`.")
            await reply.tell(busy(game=rules.game))
