"""Nim: a pile, then a count."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.games.nim import NimMove, NimPosition, NimRules
from bot.games.notation import LETTERS
from bot.render.scene import Picked
from bot.text import Language, Text, msg, plural
from cogs.kit.controls import KitVerb
from cogs.kit.keypads.keypad import HalfMove, Key, Keypad, in_rows
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import LAST, LIMIT, RULE_SETS, GameOptions


def _piles(moves: Sequence[NimMove], given: Mapping[str, Any], say: Language) -> Offers:
    return [(pile, pile) for pile in sorted({LETTERS[move.pile] for move in moves})]


def _takes(moves: Sequence[NimMove], given: Mapping[str, Any], say: Language) -> Offers:
    pile = str(given.get("pile")).strip().lower()
    from_pile = [move for move in moves if LETTERS[move.pile] == pile] or moves
    return [(str(take), take) for take in sorted({move.take for move in from_pile})]


_RULES = Option(
    "rules",
    str,
    msg("How many chips a move may take (default: classic)"),
    choices=RULE_SETS,
)
_PILES = msg(
    "Up to 5 piles of up to 25 (default: 3 5 7). Games 1 to 3 also take one of up to 100 "
    "(default: 20)"
)

_OPTIONS = GameOptions(
    game="nim",
    description=msg("Nim and the pile games"),
    variant=(_RULES, LAST, Option("piles", str, _PILES)),
    move_description=msg("Take chips from a pile"),
    move=(
        Option("pile", str, msg("The pile's letter"), REQUIRED, from_moves=_piles),
        Option("take", int, msg("How many chips"), REQUIRED, from_moves=_takes),
    ),
    read_move=lambda rules, given, _: rules.read_move(f"{given['pile']}:{given['take']}"),
    position=(Option("board", str, msg("The piles, such as 3 5 7"), REQUIRED), _RULES, LAST, LIMIT),
)


class NimKeypad(Keypad):
    options = _OPTIONS
    how_to_play = msg(
        "Tap a pile and then a count, or type `/nim move pile:b take:3`.\n"
        "With `rules:dice`, a roll of 1 to 3 limits each take. "
        "The other `rules` limit each take: in **game-1** take 1 to 3, in **game-2** at most as "
        "many as your opponent just took, in **game-3** at most twice as many. With `last:loses`, "
        "avoid the last chip."
    )
    history = msg(
        "Games of taking from piles are centuries old. Charles Bouton of Harvard named this one "
        "and solved it in 1901: write the piles in binary, and leave every column even. "
        "Game 3 is known as Fibonacci Nim, after the piles on which the first player loses."
    )

    def keys(self, rules: NimRules, position: NimPosition, picked: str) -> list[list[Key]]:
        several = len(position.piles) > 1
        pile = _chosen(position, picked) if several else 0
        legal = rules.moves(position)
        counts = [
            Key.move(str(take), NimMove(pile, take))
            if pile is not None and NimMove(pile, take) in legal
            else Key.pick(str(take), take, enabled=False)
            for take in sorted({move.take for move in legal})
        ]
        # Translators: a button that takes so many chips.
        counts = [key.read_as(msg("Take {number}", number=key.label)) for key in counts]
        room = 15 if several else 20
        if len(counts) > room:
            wanted = counts[room - 1].enabled
            counts[room - 1 :] = [
                Key(msg("More…"), KitVerb.ASK, f"{LETTERS[pile or 0]}:", enabled=wanted)
            ]
        piles = [
            _pile_key(letter, chips, picked)
            for letter, chips in zip(LETTERS, position.piles, strict=False)
        ]
        return [piles, *in_rows(counts)] if several else in_rows(counts)

    def half_move(self, rules: NimRules, position: NimPosition, picked: str) -> HalfMove | None:
        pile = _chosen(position, picked)
        if pile is None:
            return None
        return HalfMove(
            Picked(pile=pile),
            msg("Pile **{pile}** is chosen. Now tap how many to take.", pile=picked),
        )

    def how_to_tap(self, rules: NimRules) -> Text:
        if len(rules.piles) > 1:
            return msg("Tap a pile's letter, and then how many chips to take.")
        return msg("Tap how many chips to take.")


def _pile_key(letter: str, chips: int, picked: str) -> Key:
    key = Key.lit(letter) if letter == picked and chips else Key.pick(letter, letter, chips > 0)
    return key.read_as(
        plural("Pile {pile} has {count} chip", "Pile {pile} has {count} chips", chips, pile=letter)
    )


def _chosen(position: NimPosition, picked: str) -> int | None:
    piles = enumerate(position.piles)
    return next((pile for pile, chips in piles if chips and LETTERS[pile] == picked), None)
