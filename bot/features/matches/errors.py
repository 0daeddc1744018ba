"""Why a request about a match is refused, and the one failure that is no refusal."""

from dataclasses import dataclass

from bot.games.errors import Refusal
from bot.games.players import Computer, Player
from bot.text import Text, msg, plural


class NoSuchMatch(Refusal):
    """Also for a match of another server, whose existence is nobody's business here."""

    template = msg("There is no such match here; a match's number stands under its board.")


class NotStarted(Refusal):
    template = msg("That challenge has not been accepted yet; its buttons accept or cancel it.")


class NotFinished(Refusal):
    template = msg("That match has not been played to its end; try again once it is over.")


class Outdated(Refusal):
    template = msg("That button is out of date, so nothing changed; look and tap again.")


class WrongTry(Refusal):
    """A legal move that its kind of match does not play."""


class TooLate(Refusal):
    template = msg("Time had run out before that arrived, so it did not count.")


class ChallengeClosed(Refusal):
    template = msg("That challenge is no longer open; send a new one.")


class AlreadyAccepted(Refusal):
    template = msg("That challenge has already been accepted; play on its board.")


class OwnChallenge(Refusal):
    template = msg("This is your own challenge; wait for an answer, or tap Withdraw.")


class NothingToEnd(Refusal):
    template = msg("That match or challenge is over already, so there is nothing to end.")


class AlreadyShared(Refusal):
    template = msg("That has just been shared in this channel, so I did not post it again.")


class NotInRatedMatch(Refusal):
    template = msg(
        "Rated matches have no hints or undo; tap Review afterwards, or challenge with"
        " `rated:False`."
    )


class NotInSeries(Refusal):
    template = msg("A series of two matches has no hints or undo; tap Review once both are over.")


class SeriesUnderWay(Refusal):
    template = msg(
        "The second match has the same start, so that must wait; try again once it is over."
    )


class NothingToUndo(Refusal):
    template = msg("You have no move to take back yet; make one first.")


class UndoPending(Refusal):
    template = msg("You have asked to undo; wait for your opponent to accept.")


class RatedPosition(Refusal):
    template = msg(
        "That position belongs to a rated match that you are playing; analyse it once the match "
        "is over."
    )


@dataclass(eq=False)
class RefusalInGame(Refusal):
    """One whose advice names the game's commands."""

    game: str


class NoLiveMatch(RefusalInGame):
    template = msg(
        "You have no match under way here; start one with `/{game} challenge` or `/{game} ai`."
    )


class NothingToReview(RefusalInGame):
    template = msg("You have no finished match here yet; play one with `/{game} ai`.")


class NotAPlayer(RefusalInGame):
    template = msg("You are not playing in this match; start your own with `/{game} challenge`.")


class MatchOver(RefusalInGame):
    template = msg("That match is over; start another with `/{game} challenge`.")


class OtherGame(RefusalInGame):
    template = msg("That is a match of another game; use the same command under `/{game}`.")


class NotInvited(RefusalInGame):
    template = msg("This challenge is not addressed to you; send your own with `/{game} open`.")


class NeedsServer(RefusalInGame):
    template = msg(
        "That works only in a server; here you can use `/{game} ai` or `/{game} puzzle`."
    )


@dataclass(eq=False)
class NotYourTurn(Refusal):
    mover: Player

    @property
    def words(self) -> Text:
        if isinstance(self.mover, Computer):
            return msg(
                "This is not your turn: the computer is thinking; move once it has answered."
            )
        return msg("This is not your turn; wait for your opponent to move.")


@dataclass(eq=False)
class NotTheChallenger(Refusal):
    invited: bool

    @property
    def words(self) -> Text:
        if self.invited:
            return msg("Only the challenger can withdraw; tap Decline if you do not want to play.")
        return msg("Only the challenger can withdraw; you can leave it to expire.")


@dataclass(eq=False)
class TooManyMatches(Refusal):
    player: Player
    count: int
    template = plural(
        "You have {count} match under way here, which is the limit; it must be finished or "
        "resigned first.",
        "You have {count} matches under way here, which is the limit; one must be finished or "
        "resigned first.",
    )


@dataclass(eq=False)
class TooFast(Refusal):
    count: int
    seconds: int
    template = plural(
        "You have used {count} command in a minute, which is the limit; try again in {seconds} s.",
        "You have used {count} commands in a minute, which is the limit; try again in {seconds} s.",
    )
