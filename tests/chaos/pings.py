"""The rules on pings, set against the messages that were shown."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tests.process.boards import buttons, moves

QUIET = 120
"""Seconds."""


class Ping(NamedTuple):
    target: int | str
    kind: str
    """A challenge, an announcement, a notice, a warning, or a stray."""
    match_id: int | None
    version: int | None
    at: float
    unconfirmed: bool = False
    """It was the answer to an interaction, which has no nonce, and a fault hit that."""


class Move(NamedTuple):
    """Made some time between the showing of one board and of the next."""

    match_id: int
    seat: int
    after: float
    before: float


def read_ping(target, message, unconfirmed):
    first = message.versions[0]
    if not (controls := buttons(first)):
        return Ping(target, "stray", None, None, first.shown_at)
    if buttons(first, "accept"):
        kind = "challenge"
    elif buttons(first, "show-board"):
        kind = "warning" if "last warning" in first.content else "notice"
    else:
        kind = "announcement" if "has begun" in first.content else "stray"
    return Ping(
        target, kind, controls[-1].match_id, controls[-1].version, first.shown_at, unconfirmed
    )


def timed_moves(versions):
    first_shown = {}
    for version in sorted(versions, key=lambda version: version.shown_at):
        if moves(version) is not None and (controls := buttons(version, "resign")):
            key = controls[0].match_id, controls[0].version
            first_shown.setdefault(key, (len(moves(version)), version.shown_at))
    return [
        Move(key[0], count % 2, after, before)
        for (key, (count, after)), (later, (grown, before)) in pairwise(sorted(first_shown.items()))
        if later == (key[0], key[1] + 1) and grown == count + 1
    ]


def stray_pings(evidence):
    """A challenge pings its guest. Anything else pings only a player, and only one who is away,
    except the last warning. The end of a first leg is no news."""
    for ping in evidence.pings:
        row = evidence.matches.get(ping.match_id)
        seats = [row["first_id"], row["second_id"]] if row else []
        if ping.kind == "stray" or ping.target not in seats:
            yield f"{ping} is for no player of a match"
        elif ping.kind == "challenge":
            if ping.target == seats[row["host"]]:
                yield f"{ping} is for the challenger"
        elif None in seats:
            yield f"{ping} is about a match against the computer"
        elif row["leg"] == 1 and row["other_leg_id"] and ping.version == row["version"]:
            yield f"{ping} is about the end of a first leg"
        elif ping.kind != "warning" and _was_present(evidence, ping, seats.index(ping.target)):
            yield f"{ping} came in quick play"


def doubled_pings(evidence):
    """A turn has one ping, and at most one last warning. A challenge may be posted again if the
    bot could not learn that Discord had taken it."""
    known = (ping for ping in evidence.pings if not (ping.unconfirmed and ping.kind == "challenge"))
    turns = Counter((p.target, p.match_id, p.version, p.kind == "warning") for p in known)
    for (target, number, version, _), times in turns.items():
        if times > 1:
            yield f"{target} was pinged {times} times about version {version} of match {number}"


def _was_present(evidence, ping, seat):
    return any(
        move[:2] == (ping.match_id, seat) and move.before < ping.at < move.after + QUIET
        for move in evidence.timed_moves
    )
