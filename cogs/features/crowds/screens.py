"""A crowd's match: what it adds to a board, a voter's private keypad, and the best voters."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.crowds.rules import Poll, Tally, Voter, VoteTime
from bot.features.crowds.service import Ballot, CrowdService, Votes
from bot.features.matches.match import Match
from bot.games.players import Human
from bot.text import Text, lines, msg, msg_in, plural
from cogs.delivery.app import App
from cogs.features.coach.actions import REVIEW_FIELDS
from cogs.features.crowds.verbs import VOTING_KEYS, CrowdVerb
from cogs.features.matches.screens.board import board_screen, half_move
from cogs.features.matches.screens.buttons import match_keypad, on, rules_button
from cogs.features.matches.screens.questions import confirmation
from cogs.features.matches.views import View
from cogs.kit.controls import Control
from cogs.kit.markup import bold, marked_up, relative
from cogs.kit.screen import Button, Field, Screen, Style

VOTE_TIMES = {
    VoteTime.FIFTEEN_SECONDS: msg("15 seconds"),
    VoteTime.ONE_MINUTE: msg("1 minute"),
    VoteTime.ONE_HOUR: msg("1 hour"),
    VoteTime.ONE_DAY: msg("1 day"),
}
MOVED_ON = msg("The board has moved on, so this is the new position.")
TOO_LATE = msg("That turn was over, so your vote did not count.")
HOW_TO_VOTE = Field(
    msg("Voting"),
    msg(
        "Tap Vote for a keypad that only you see. You have one vote, which you can change. When "
        "the time is up the most popular move is played, and a tie is settled at random."
    ),
)
AWAY_FROM_THE_BOARD = "away"
"""The argument of a Vote button on a message that is not the board."""
_NAMED = 5
"""How many moves lead, and how many voters are the best."""


def _crowd_board(match: Match, votes: Votes) -> Screen:
    """With the state of the vote, and with Vote in place of a keypad."""
    board = board_screen(match, again=())
    if match.outcome:
        return board
    card = board.cards[0]
    card.description = lines(_chosen(votes), card.description, _time_left(match))
    if not match.computer_to_move:
        card.fields.insert(0, _leading(votes.now))
    end = on(match, msg_in("button", "End"), CrowdVerb.END_CROWD, style=Style.danger)
    return replace(board, rows=[[_vote_button(match), rules_button(match), end]])


def _vote_button(match: Match, argument: str = "") -> Button:
    return on(match, msg_in("button", "Vote"), CrowdVerb.VOTE, argument, Style.primary)


def keypad_screen(ballot: Ballot, picked: str = "", note: Text | None = None) -> Screen:
    """``picked`` is the first half of a move."""
    match, thinking = ballot.match, ballot.match.computer_to_move
    if match.outcome:
        return replace(board_screen(match, again=()), content=note or "")
    picked = picked if half_move(match, picked) else ""
    cards, rows = board_screen(match, picked).cards, match_keypad(match, picked, VOTING_KEYS)
    cards[0].description = lines(cards[0].description, _time_left(match))
    label, argument = (msg("Back"), "back") if picked else (msg("Refresh"), "refresh")
    rows.append([on(match, label, CrowdVerb.VOTE_PICK, argument), rules_button(match)])
    own = None if thinking or (note and not ballot.move) else _own_vote(ballot.move)
    return Screen(lines(note, own), cards, rows)


def end_screen(match: Match) -> Screen:
    question = msg("End match #{number} for everyone?", number=match.id)
    control = Control.on(match, CrowdVerb.CONFIRM_END_CROWD)
    return confirmation(question, msg_in("button", "End"), control, msg("Keep playing"))


def _best_voters_field(ranked: Sequence[Voter], viewer: Human) -> Field:
    """The first few, and the viewer wherever they stand."""
    named = [voter for voter in ranked[:_NAMED] if voter.best]
    named += [voter for voter in ranked if voter.player == viewer and voter not in named]
    scores = (
        # Translators: {best} is a number of votes.
        plural(
            "{player}: a best move in {best} of {count} vote",
            "{player}: a best move in {best} of {count} votes",
            voter.judged,
            player=bold(voter.player),
            best=voter.best,
        )
        for voter in named
    )
    nobody = None if ranked and ranked[0].best else msg("No vote was for a proved best move.")
    return Field(msg("Best voters"), lines(nobody, *scores))


def _own_vote(move: str | None) -> Text:
    if move is None:
        return msg("Tap the move that you vote for.")
    return msg("Your vote is `{move}`. Tap another move to change it.", move=move)


def _time_left(match: Match) -> Text | None:
    assert isinstance(match.kind, Poll) and match.deadline is not None
    if match.computer_to_move:
        return None
    if match.kind.waiting:
        # Translators: {time} is a span of time, such as "15 seconds".
        return msg("The vote ends {time} after the first vote.", time=VOTE_TIMES[match.kind.time])
    return msg("The vote ends {when}.", when=relative(match.deadline))


def _leading(tally: Tally) -> Field:
    if not tally.total:
        return Field(msg("Votes"), msg_in("votes", "None yet"))
    leading = tally.ranked[:_NAMED]
    others = tally.total - sum(votes for _, votes in leading)
    rest = plural("{count} vote for another move", "{count} votes for other moves", others)
    counted = (
        marked_up(f"`{move}` ", plural("{count} vote", "{count} votes", votes))
        for move, votes in leading
    )
    return Field(msg("Votes"), lines(*counted, rest if others else None))


def _chosen(votes: Votes) -> Text | None:
    """Nothing, if an erasure has since taken away the votes that chose it."""
    last, move = votes.last, votes.played
    if move is None or move not in last.leaders:
        return None
    if len(last.leaders) > 1:
        return msg("The vote was tied, and `{move}` was picked at random.", move=move)
    return plural(
        "The crowd chose `{move}`, with {votes} of {count} vote.",
        "The crowd chose `{move}`, with {votes} of {count} votes.",
        last.total,
        move=move,
        votes=last.counts[move],
    )


class CrowdView(View, kind=Poll):
    name = msg("The crowd's match #{number}")

    async def screen(self, app: App, match: Match, picked: str) -> Screen:
        return _crowd_board(match, await app[CrowdService].votes(match))

    def way_in(self, match: Match) -> Button:
        return _vote_button(match, AWAY_FROM_THE_BOARD)

    async def listeners(self, app: App, match: Match) -> list[int]:
        return await app[CrowdService].prose_readers(match)


async def _best_voters(app: App, match: Match, viewer: Human) -> Field | None:
    if not Poll.of(match):
        return None
    return _best_voters_field(await app[CrowdService].best_voters(match), viewer)


REVIEW_FIELDS.append(_best_voters)
