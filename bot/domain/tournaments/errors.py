"""Why a request about a tournament is refused."""

from dataclasses import dataclass

from bot.games.errors import Refusal
from bot.text import Text, msg, plural


@dataclass(eq=False)
class RoundsOutOfRange(Refusal):
    most: int

    @property
    def words(self) -> Text:
        return msg(
            "That number of rounds is not possible; choose from 1 to {most}, or leave it out.",
            most=self.most,
        )


class RoundsAreFixed(Refusal):
    @property
    def words(self) -> Text:
        return msg("Only a Swiss tournament takes a number of rounds; leave it out for this one.")


@dataclass(eq=False)
class TournamentFull(Refusal):
    most: int

    @property
    def words(self) -> Text:
        return plural(
            "This tournament is full, with {count} player; join the next one.",
            "This tournament is full, with {count} players; join the next one.",
            self.most,
        )


@dataclass(eq=False)
class TooFewPlayers(Refusal):
    fewest: int

    @property
    def words(self) -> Text:
        return plural(
            "A tournament needs at least {count} player; start it when more have joined.",
            "A tournament needs at least {count} players; start it when more have joined.",
            self.fewest,
        )


class TooLateToJoin(Refusal):
    @property
    def words(self) -> Text:
        return msg("All places in this tournament's rounds are settled; join the next one.")


class TournamentStarted(Refusal):
    @property
    def words(self) -> Text:
        return msg("This tournament has already started; its rounds follow by themselves.")


class TournamentOver(Refusal):
    @property
    def words(self) -> Text:
        return msg("This tournament is over; look out for the next one.")
