"""Why a request about a match is refused. These carry facts; ``cogs.refusals`` has the words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.domain.players import Player
from bot.games.errors import Refusal

if TYPE_CHECKING:
    from bot.domain.match import Match


class NoSuchMatch(Refusal):
    """Also for a match of another server, whose existence is nobody's business here."""


@dataclass(eq=False)
class NoLiveMatch(Refusal):
    game: str


@dataclass(eq=False)
class NothingToReview(Refusal):
    game: str


@dataclass(eq=False)
class NotAPlayer(Refusal):
    game: str


@dataclass(eq=False)
class NotYourTurn(Refusal):
    mover: Player


@dataclass(eq=False)
class MatchOver(Refusal):
    game: str


class NotStarted(Refusal):
    """Still a challenge."""


class NotFinished(Refusal):
    pass


class Outdated(Refusal):
    """The match has changed since the control was drawn."""


class ChallengeClosed(Refusal):
    pass


class AlreadyAccepted(Refusal):
    pass


@dataclass(eq=False)
class NotInvited(Refusal):
    game: str


class OwnChallenge(Refusal):
    pass


@dataclass(eq=False)
class NotTheChallenger(Refusal):
    invited: bool


@dataclass(eq=False)
class ChallengedSelf(Refusal):
    game: str


@dataclass(eq=False)
class AlreadyChallenged(Refusal):
    match: "Match"


@dataclass(eq=False)
class RematchUnderWay(Refusal):
    match: "Match"


class OpponentGone(Refusal):
    """They erased their data, so nobody is left to challenge."""


@dataclass(eq=False)
class TooManyChallenges(Refusal):
    limit: int


@dataclass(eq=False)
class TooManyMatches(Refusal):
    player: Player
    limit: int


@dataclass(eq=False)
class TooFast(Refusal):
    limit: int
    seconds: int


class NotInRatedMatch(Refusal):
    """Hints and undo."""


class NothingToUndo(Refusal):
    pass


class UndoPending(Refusal):
    """The caller has asked, and only the opponent can answer."""


class RatedPosition(Refusal):
    """Analysing it would be help in the caller's own rated match."""


@dataclass(eq=False)
class Slipped(Refusal):
    """The move gives a puzzle's win away."""

    answer: str | None
    """The computer's refutation; ``None`` if the move itself ends the match."""
    draws: bool


@dataclass(eq=False)
class HintCostsStreak(Refusal):
    puzzle: "Match"


class AlreadyShared(Refusal):
    pass


class NothingToEnd(Refusal):
    pass


@dataclass(eq=False)
class PuzzleOver(Refusal):
    game: str


@dataclass(eq=False)
class OtherGame(Refusal):
    game: str


@dataclass(eq=False)
class NeedsServer(Refusal):
    game: str


@dataclass(eq=False)
class NoSuchSeason(Refusal):
    current: int


@dataclass(eq=False)
class StorageFailed(Refusal):
    uncertain: bool = False
    """The connection broke during the commit, so the change may or may not be stored."""
