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
    words = msg("Only a Swiss tournament takes a number of rounds; leave it out for this one.")


class MinutesNeedArena(Refusal):
    words = msg("Only an arena takes `minutes`; leave it out, or choose the format `arena`.")


@dataclass(eq=False)
class MinutesOutOfRange(Refusal):
    fewest: int
    most: int

    @property
    def words(self) -> Text:
        # Translators: both gaps are numbers of minutes.
        said = msg("An arena cannot last that long; choose `minutes` from {fewest} to {most}.")
        return said(fewest=self.fewest, most=self.most)


class CannotBeLeague(Refusal):
    words = msg("Only a Swiss or a round robin takes `every`; leave it out for this one.")


class NoRoundToSkip(Refusal):
    words = msg(
        "All rounds are paired, so there is none left to skip; finish your match if you can."
    )


class JoinFirst(Refusal):
    words = msg("You are not playing in this tournament; tap Join on its card to take part.")


class AlreadyWeekly(Refusal):
    words = msg("This server already has a weekly tournament; `/tournament show` shows it.")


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
    words = msg("All places in this tournament's rounds are settled; join the next one.")


class TournamentStarted(Refusal):
    words = msg("This tournament has already started; its rounds follow by themselves.")


class TournamentOver(Refusal):
    words = msg("This tournament is over; look out for the next one.")


class AlreadyEntered(Refusal):
    words = msg("You have already joined; I will ping you when your board is ready.")


class NotEntered(Refusal):
    words = msg("You are not playing in this tournament, so there is nothing to leave.")


class NoWayBack(Refusal):
    words = msg("You are withdrawn from this tournament; join the next one.")


class NoSuchTournament(Refusal):
    words = msg("I know no such tournament here; `/tournament create` opens one.")


class QuestionClosed(Refusal):
    words = msg("That question is answered or too old; `/tournament create` starts afresh.")


class WhichTournament(Refusal):
    words = msg("There are several tournaments here; pick one with the option `tournament`.")


@dataclass(eq=False)
class TooManyTournaments(Refusal):
    most: int

    @property
    def words(self) -> Text:
        return plural(
            "This server has {count} unfinished tournament, which is the limit; cancel it first.",
            "This server has {count} unfinished tournaments, which is the limit; cancel one first.",
            self.most,
        )
