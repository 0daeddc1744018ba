"""Why a request about a tournament is refused."""

from dataclasses import dataclass

from bot.games.errors import Refusal
from bot.text import msg, plural


@dataclass(eq=False)
class RoundsOutOfRange(Refusal):
    most: int
    template = msg(
        "That number of rounds is not possible; choose from 1 to {most}, or leave it out."
    )


class RoundsAreFixed(Refusal):
    template = msg("Only a Swiss tournament takes a number of rounds; leave it out for this one.")


class MinutesNeedArena(Refusal):
    template = msg("Only an arena takes `minutes`; leave it out, or choose the format `arena`.")


@dataclass(eq=False)
class MinutesOutOfRange(Refusal):
    fewest: int
    most: int
    template = msg("An arena cannot last that long; choose `minutes` from {fewest} to {most}.")


class CannotBeLeague(Refusal):
    template = msg("Only a Swiss or a round robin takes `every`; leave it out for this one.")


class NoRoundToSkip(Refusal):
    template = msg(
        "All rounds are paired, so there is none left to skip; finish your match if you can."
    )


class JoinFirst(Refusal):
    template = msg("You are not playing in this tournament; tap Join on its card to take part.")


class AlreadyWeekly(Refusal):
    template = msg("This server already has a weekly tournament; `/tournament show` shows it.")


@dataclass(eq=False)
class TournamentFull(Refusal):
    count: int
    template = plural(
        "This tournament is full, with {count} player; join the next one.",
        "This tournament is full, with {count} players; join the next one.",
    )


@dataclass(eq=False)
class TooFewPlayers(Refusal):
    count: int
    template = plural(
        "A tournament needs at least {count} player; start it when more have joined.",
        "A tournament needs at least {count} players; start it when more have joined.",
    )


class TooLateToJoin(Refusal):
    template = msg("All places in this tournament's rounds are settled; join the next one.")


class TournamentStarted(Refusal):
    template = msg("This tournament has already started; its rounds follow by themselves.")


class TournamentOver(Refusal):
    template = msg("This tournament is over; look out for the next one.")


class AlreadyEntered(Refusal):
    template = msg("You have already joined; I will ping you when your board is ready.")


class NotEntered(Refusal):
    template = msg("You are not playing in this tournament, so there is nothing to leave.")


class NoWayBack(Refusal):
    template = msg("You are withdrawn from this tournament; join the next one.")


class NoSuchTournament(Refusal):
    template = msg("I know no such tournament here; `/tournament create` opens one.")


class QuestionClosed(Refusal):
    template = msg("That question is answered or too old; `/tournament create` starts afresh.")


class WhichTournament(Refusal):
    template = msg("There are several tournaments here; pick one with the option `tournament`.")


@dataclass(eq=False)
class TooManyTournaments(Refusal):
    count: int
    template = plural(
        "This server has {count} unfinished tournament, which is the limit; cancel it first.",
        "This server has {count} unfinished tournaments, which is the limit; cancel one first.",
    )
