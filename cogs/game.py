"""The commands that every game has. A game's own cog adds those that take its options."""

from asyncio import to_thread
from typing import Any, ClassVar, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.domain.match import Match, Status
from bot.domain.players import Computer, Level
from bot.domain.standings import Table
from bot.games import GAMES
from bot.games.rules import Options
from bot.services.challenges import Terms
from bot.services.requests import Ref
from cogs.actions import browsing, coaching, commanding, starting
from cogs.desk import DeskCog, answered, suggest
from cogs.face import Face
from cogs.options import ClockName, Difficulty, MatchId, clock_named, describe, seat_named
from cogs.reply import Interaction, Reply, caller_of, human
from cogs.screens.help import help_screen
from cogs.words import versus


class GameCog(DeskCog, commands.GroupCog):
    game: ClassVar[str]
    face: ClassVar[Face]

    def terms(
        self,
        options: Options,
        side: str,
        clock: ClockName | None = None,
        rated: bool = True,
        mark: str = "x",
    ) -> Terms:
        rules = GAMES[self.game].variant(options, self.desk.services.rng)
        return Terms(rules, seat_named(side), mark, clock_named(clock), rated)

    async def play_computer(self, reply: Reply, difficulty: Difficulty, terms: Terms) -> None:
        await starting.start(self.desk, reply, Computer(Level(difficulty)), terms)

    async def legal_moves(self, interaction: Interaction) -> tuple[Any, ...]:
        """For autocomplete: those of the match that the command would pick."""
        caller, typed = caller_of(interaction), interaction.namespace.match
        match_id = typed if isinstance(typed, int) and 0 < typed < 10**15 else None
        matches = await self.desk.services.matches.candidates(caller, self.game, match_id, True)
        mine = [
            m for m in matches if m.status is Status.LIVE and m.players[m.turn] == caller.player
        ]
        return tuple(dict.fromkeys(move for m in mine for move in m.rules.moves(m.position)))

    async def suggest_match(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        async def offers() -> list[tuple[str, int]]:
            matches = await self.desk.services.matches.unfinished(caller_of(interaction), self.game)
            return [offer_of(match) for match in matches]

        return await suggest(offers(), typed)

    async def suggest_finished(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        async def offers() -> list[tuple[str, int]]:
            history = await self.desk.services.standings.history(caller_of(interaction), self.game)
            return [offer_of(match) for match in history.matches]

        return await suggest(offers(), typed)

    @app_commands.command(description="Bring a match's board back to the bottom of this channel")
    @describe("match")
    @app_commands.autocomplete(match=suggest_match)
    @answered(private=False)
    async def board(self, reply: Reply, match: MatchId | None = None) -> None:
        await commanding.command(self.desk, reply, self.game, "board", match)

    @app_commands.command(description="Give up a match; you are asked to confirm")
    @describe("match")
    @app_commands.autocomplete(match=suggest_match)
    @answered(private=True)
    async def resign(self, reply: Reply, match: MatchId | None = None) -> None:
        await commanding.command(self.desk, reply, self.game, "resign", match)

    @app_commands.command(description="A best move and the reason for it, in an unrated match")
    @describe("match")
    @app_commands.autocomplete(match=suggest_match)
    @answered(private=True)
    async def hint(self, reply: Reply, match: MatchId | None = None) -> None:
        await commanding.command(self.desk, reply, self.game, "hint", match)

    @app_commands.command(description="Take back your last move, in an unrated match")
    @describe("match")
    @app_commands.autocomplete(match=suggest_match)
    @answered(private=False)
    async def undo(self, reply: Reply, match: MatchId | None = None) -> None:
        await commanding.command(self.desk, reply, self.game, "undo", match)

    @app_commands.command(description="See where a finished match was won and lost")
    @describe(match="Which match (default: your last)")
    @app_commands.autocomplete(match=suggest_finished)
    @answered(private=True)
    async def review(self, reply: Reply, match: MatchId | None = None) -> None:
        if match:
            named = await self.desk.services.matches.get(reply.caller, Ref(match))
            commanding.require_sight(reply, named)
        match = match or (await self.desk.services.coach.last_match(reply.caller, self.game)).id
        await coaching.review(self.desk, reply, Ref(match))

    @app_commands.command(description="Today's puzzle, or one for practice")
    @describe(difficulty="Practise at this difficulty, instead of today's puzzle")
    @answered(private=True)
    async def puzzle(self, reply: Reply, difficulty: Difficulty | None = None) -> None:
        level = Level(difficulty) if difficulty else None
        await starting.puzzle(self.desk, reply, self.game, level, {})

    @app_commands.command(description="This server's best players")
    @describe(view="Which table (default: ratings)", season="Which season (default: this one)")
    @answered(private=False)
    async def leaderboard(
        self,
        reply: Reply,
        view: Literal["ratings", "computer", "puzzles"] = "ratings",
        season: app_commands.Range[int, 1, 999_999] | None = None,
    ) -> None:
        screen = await browsing.leaderboard(self.desk, reply, self.game, Table(view), season, 0)
        await reply.send(screen, private=False)

    @app_commands.command(description="A player's rating, record and rivals")
    @describe(player="Whose (default: yours)")
    @answered(private=False)
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        whose = human(player) if player else reply.caller.player
        await browsing.stats(self.desk, reply, self.game, whose)

    @app_commands.command(description="Your finished matches")
    @answered(private=True)
    async def history(self, reply: Reply) -> None:
        await reply.send(await browsing.history(self.desk, reply, self.game, 0), private=True)

    @app_commands.command(description="The rules, the commands and the game's history")
    @answered(private=True)
    async def help(self, reply: Reply) -> None:
        screen = await to_thread(help_screen, self.game, self.face, reply.look)
        await reply.send(screen, private=True)


def offer_of(match: Match) -> tuple[str, int]:
    """A match as an autocomplete suggestion."""
    return f"{versus(match)}: {match.rules.title}", match.id
