"""``/nim``: Nim and the pile games."""

import discord
from discord import app_commands

from bot.games.nim import NimMove, NimPosition, NimRules
from bot.games.notation import LETTERS
from bot.games.rules import Seat
from bot.render.scene import Picked
from cogs.actions import coaching, commanding, starting
from cogs.controls import Verb
from cogs.desk import answered, suggest
from cogs.face import HalfMove, Key, in_rows
from cogs.game import GameCog
from cogs.options import (
    ClockName,
    Difficulty,
    LastName,
    Limit,
    MatchId,
    RuleSetName,
    SeatName,
    describe,
)
from cogs.reply import Interaction, Reply

_RULES = "classic (default): any; game-1: 1 to 3; game-2: up to their take; game-3: up to twice it"
_VARIANT = {
    "rules": _RULES,
    "piles": "Classic: 1 to 5 piles of up to 25 (default: 3 5 7). Others: one of 2 to 100 (20)",
}


class NimFace:
    key_options = ("rules", "last", "piles")
    seats = ("Moving first", "Moving second")
    how_to_play = (
        "Tap a pile and then a count, or type `/nim move pile:b take:3`.\n"
        "The other `rules` use one pile: in **game-1** take 1 to 3, in **game-2** at most as many "
        "as your opponent just took, in **game-3** at most twice as many. With `last:loses`, "
        "avoid the last chip."
    )
    history = (
        "Games of taking from piles are centuries old. Charles Bouton of Harvard named this one "
        "and solved it in 1901: write the piles in binary, and leave every column even. "
        "Game 3 is known as Fibonacci Nim, after the piles on which the first player loses."
    )

    def keys(self, rules: NimRules, position: NimPosition, picked: str) -> list[list[Key]]:
        several = len(position.piles) > 1
        pile = _chosen(position, picked) if several else 0
        legal = rules.moves(position)
        counts = [
            Key.move(take, NimMove(pile, take))
            if pile is not None and NimMove(pile, take) in legal
            else Key.pick(take, enabled=False)
            for take in sorted({move.take for move in legal})
        ]
        room = 15 if several else 20
        if len(counts) > room:
            wanted = counts[room - 1].enabled
            counts[room - 1 :] = [Key("More…", Verb.ASK, f"{LETTERS[pile or 0]}:", enabled=wanted)]
        piles = [
            Key.lit(LETTERS[index]) if index == pile else Key.pick(LETTERS[index], enabled=n > 0)
            for index, n in enumerate(position.piles)
        ]
        return [piles, *in_rows(counts)] if several else in_rows(counts)

    def half_move(self, rules: NimRules, position: NimPosition, picked: str) -> HalfMove | None:
        pile = _chosen(position, picked)
        if pile is None:
            return None
        return HalfMove(
            Picked(pile=pile), f"Pile **{picked}** is chosen. Now tap how many to take."
        )

    def how_to_tap(self, rules: NimRules) -> str:
        if len(rules.piles) > 1:
            return "Tap a pile's letter, and then how many chips to take."
        return "Tap how many chips to take."

    def reminder(self, rules: NimRules) -> str:
        return rules.taking.next_limit

    def caveat(self, rules: NimRules, position: NimPosition, computer: Seat) -> str:
        return ""


def _chosen(position: NimPosition, picked: str) -> int | None:
    piles = enumerate(position.piles)
    return next((pile for pile, chips in piles if chips and LETTERS[pile] == picked), None)


class NimCog(GameCog, group_name="nim", group_description="Nim and the pile games"):
    game = "nim"
    face = NimFace()

    @app_commands.command(description="Challenge someone to Nim")
    @describe("opponent", "last", "side", "clock", "rated", **_VARIANT)
    @answered(private=False)
    async def challenge(
        self,
        reply: Reply,
        opponent: discord.User,
        rules: RuleSetName | None = None,
        last: LastName | None = None,
        piles: str | None = None,
        side: SeatName = "random",
        clock: ClockName | None = None,
        rated: bool = True,
    ) -> None:
        terms = self.terms({"rules": rules, "last": last, "piles": piles}, side, clock, rated)
        await starting.challenge(self.desk, reply, opponent, terms)

    @app_commands.command(description="Offer a match that anyone may accept")
    @describe("last", "side", "clock", "rated", **_VARIANT)
    @answered(private=False)
    async def open(
        self,
        reply: Reply,
        rules: RuleSetName | None = None,
        last: LastName | None = None,
        piles: str | None = None,
        side: SeatName = "random",
        clock: ClockName | None = None,
        rated: bool = True,
    ) -> None:
        terms = self.terms({"rules": rules, "last": last, "piles": piles}, side, clock, rated)
        await starting.start(self.desk, reply, None, terms)

    @app_commands.command(description="Play against the computer")
    @describe("difficulty", "last", "side", **_VARIANT)
    @answered(private=False)
    async def ai(
        self,
        reply: Reply,
        difficulty: Difficulty,
        rules: RuleSetName | None = None,
        last: LastName | None = None,
        piles: str | None = None,
        side: SeatName = "random",
    ) -> None:
        terms = self.terms({"rules": rules, "last": last, "piles": piles}, side)
        await self.play_computer(reply, difficulty, terms)

    async def suggest_pile(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        async def offers() -> list[tuple[str, str]]:
            piles = sorted({LETTERS[move.pile] for move in await self.legal_moves(interaction)})
            return [(pile, pile) for pile in piles]

        return await suggest(offers(), typed)

    async def suggest_take(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        async def offers() -> list[tuple[str, int]]:
            pile = str(interaction.namespace.pile).strip().lower()
            moves: tuple[NimMove, ...] = await self.legal_moves(interaction)
            from_pile = [move for move in moves if LETTERS[move.pile] == pile] or moves
            return [(str(take), take) for take in sorted({move.take for move in from_pile})]

        return await suggest(offers(), typed)

    @app_commands.command(description="Take chips from a pile")
    @describe("match", pile="The pile's letter", take="How many chips")
    @app_commands.autocomplete(pile=suggest_pile)
    @app_commands.autocomplete(take=suggest_take, match=GameCog.suggest_match)
    @answered(private=False)
    async def move(self, reply: Reply, pile: str, take: int, match: MatchId | None = None) -> None:
        await commanding.command(
            self.desk, reply, self.game, "move", match, lambda r: r.read_move(f"{pile}:{take}")
        )

    @app_commands.command(description="Show what every move in a position leads to")
    @describe("last", "limit", rules=_RULES, board="The piles, such as 3 5 7")
    @answered(private=True)
    async def analyse(
        self,
        reply: Reply,
        board: str,
        rules: RuleSetName | None = None,
        last: LastName | None = None,
        limit: Limit | None = None,
    ) -> None:
        options = {"board": board, "rules": rules, "last": last, "limit": limit}
        await coaching.analyse(self.desk, reply, self.game, options)
