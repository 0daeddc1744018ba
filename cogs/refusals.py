"""One sentence for each refusal: what is wrong, and what would work."""

from dataclasses import dataclass

from bot.domain import errors
from bot.domain.players import Computer, Human
from bot.games.errors import Refusal, counted
from cogs.controls import UnknownControl
from cogs.words import bold, whereabouts


@dataclass(eq=False)
class ChallengedBot(Refusal):
    game: str


class NeedsManageServer(Refusal):
    pass


class CannotPostThere(Refusal):
    pass


class CannotAttach(Refusal):
    pass


class Restarting(Refusal):
    pass


_FIXED: dict[type[Refusal], str] = {
    errors.NoSuchMatch: "There is no such match here; a match's number stands under its board.",
    errors.NotStarted: "That challenge has not been accepted yet; its buttons accept or cancel it.",
    errors.NotFinished: "That match has not been played to its end; try again once it is over.",
    errors.Outdated: "That button is out of date, so nothing changed; look and tap again.",
    errors.ChallengeClosed: "That challenge is no longer open; send a new one.",
    errors.AlreadyAccepted: "That challenge has already been accepted; play on its board.",
    errors.OwnChallenge: "This is your own challenge; wait for an answer, or tap Withdraw.",
    errors.NothingToEnd: "That match or challenge is over already, so there is nothing to end.",
    errors.AlreadyShared: "That has just been shared in this channel, so I did not post it again.",
    errors.OpponentGone: "Your opponent has erased their data; challenge someone else.",
    errors.NotInRatedMatch: (
        "Rated matches have no hints or undo; tap Review afterwards, "
        "or challenge with `rated:False`."
    ),
    errors.NothingToUndo: "You have no move to take back yet; make one first.",
    errors.UndoPending: "You have asked to undo; wait for your opponent to accept.",
    errors.RatedPosition: (
        "That position belongs to a rated match that you are playing; "
        "analyse it once the match is over."
    ),
    UnknownControl: "That button is not one I know, so nothing changed; run the command again.",
    NeedsManageServer: "That needs the Manage Server permission; ask someone who has it.",
    CannotPostThere: (
        "I cannot post in that channel; add me to the server as a member, and let me view it, "
        "send messages and embed links there."
    ),
    CannotAttach: "I may not attach files here; ask again in a direct message to me.",
    Restarting: "I am restarting, so nothing changed; try again in a few seconds.",
}


def explain(refusal: Refusal, caller: Human) -> str:
    match refusal:
        case errors.NoLiveMatch(game):
            return (
                f"You have no match under way here; start one with `/{game} challenge` "
                f"or `/{game} ai`."
            )
        case errors.NothingToReview(game):
            return f"You have no finished match here yet; play one with `/{game} ai`."
        case errors.NotAPlayer(game):
            return f"You are not playing in this match; start your own with `/{game} challenge`."
        case errors.NotYourTurn(Computer()):
            return "It is not your turn: the computer is thinking; move once it has answered."
        case errors.NotYourTurn(mover):
            return f"It is not your turn; wait for {bold(mover)} to move."
        case errors.MatchOver(game):
            return f"That match is over; start another with `/{game} challenge`."
        case errors.PuzzleOver(game):
            return f"That puzzle is over; `/{game} puzzle` with a `difficulty` gives a new one."
        case errors.OtherGame(game):
            return f"That is a match of another game; use the same command under `/{game}`."
        case errors.NotTheChallenger(invited=True):
            return "Only the challenger can withdraw; tap Decline if you do not want to play."
        case errors.NotTheChallenger():
            return "Only the challenger can withdraw; you can leave it to expire."
        case errors.Slipped(None):
            return "That move lets the win slip at once, so it was not played; try another."
        case errors.Slipped(answer, draws):
            return (
                f"That move lets the win slip, as I would answer `{answer}` and "
                f"{'hold a draw' if draws else 'win'}, so it was not played; try another."
            )
        case errors.NotInvited(game):
            return f"This challenge is not addressed to you; send your own with `/{game} open`."
        case errors.ChallengedSelf(game):
            return f"You cannot challenge yourself; choose a friend, or play me with `/{game} ai`."
        case ChallengedBot(game):
            return f"Other bots cannot play; choose a person, or play me with `/{game} ai`."
        case errors.AlreadyChallenged(match):
            return f"You have already sent that challenge; {whereabouts(match)}."
        case errors.RematchUnderWay(match):
            return f"The rematch is already set up; {whereabouts(match)}."
        case errors.TooManyChallenges(limit):
            return (
                f"You have {counted(limit, 'open challenge')}, which is the limit; "
                "withdraw one, or wait for an answer."
            )
        case errors.TooManyMatches(player, limit):
            who = "You have" if player == caller else f"{bold(player)} has"
            return (
                f"{who} {counted(limit, 'match', 'matches')} under way here, which is the limit; "
                "one must be finished or resigned first."
            )
        case errors.TooFast(limit, seconds):
            return (
                f"You have used {counted(limit, 'command')} in a minute, which is the limit; "
                f"try again in {counted(seconds, 'second')}."
            )
        case errors.NeedsServer(game):
            return (
                f"That works only in a server; here you can use `/{game} ai` or `/{game} puzzle`."
            )
        case errors.NoSuchSeason(current):
            return f"This server is in season {current}; choose that or an earlier one."
        case errors.StorageFailed(uncertain=True):
            return (
                "I lost my database while saving, so that may or may not have counted; "
                "the `board` command shows how the match stands."
            )
        case errors.StorageFailed():
            return (
                "My database is not available, so that did not count and nothing changed; "
                "try again in a moment."
            )
    return _FIXED.get(type(refusal)) or str(refusal)
