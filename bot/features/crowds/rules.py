"""What votes and time do to the match of a crowd. Like a match's own, each transition is pure."""

from dataclasses import replace
from datetime import datetime
from random import Random

from bot.features.crowds.polls import Poll, Tally
from bot.features.matches.clocks.rules import IDLE_LIMIT
from bot.features.matches.match import Match
from bot.games.players import CROWD


def legal_vote(match: Match, text: str) -> str:
    """The move in its one notation, so that votes for it add up."""
    match.require_turn(CROWD)
    move = match.rules.read_move(text)
    match.rules.play(match.position, move)
    return str(move)


def after_a_vote(match: Match, now: datetime) -> Match:
    """The version stays, so that the other voters' keypads go on working."""
    assert isinstance(match.kind, Poll)
    if not match.kind.waiting:
        return replace(match, changed_at=now)
    poll = replace(match.kind, waiting=False)
    return replace(match, changed_at=now, kind=poll, deadline=now + poll.time.length)


def at_the_deadline(match: Match, tally: Tally, rng: Random, now: datetime) -> Match:
    assert isinstance(match.kind, Poll)
    if tally.total:
        return match.play(CROWD, tally.choose(rng), now)
    if match.kind.waiting:
        return match.run_out(now)
    poll = replace(match.kind, waiting=True)
    return replace(match, changed_at=now, kind=poll, deadline=now + IDLE_LIMIT)
