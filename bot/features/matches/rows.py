"""A match as a row of its table, and back."""

from datetime import timedelta
from typing import Any

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.kinds import KINDS
from bot.features.matches.match import Match, Stakes, Status
from bot.features.matches.series import Leg
from bot.features.matches.venue import Venue, VenueKind
from bot.games.outcome import Outcome, Reason
from bot.games.players import CROWD, Computer, Human, Level, Player
from bot.games.rules import Seat
from bot.text import Text
from db.schema import matches
from db.session import AnyRow

PERSON, COMPUTER, MANY = "person", "computer", "crowd"
RESULTS = {Seat.FIRST: "first", Seat.SECOND: "second", None: "draw"}
WINNERS = {result: seat for seat, result in RESULTS.items()}
# Stored just as ``Match`` holds them.
_PLAIN = (
    *("message_id", "variant", "by_lot", "first_mark", "preset", "assisted", "deadline"),
    *("season", "skills", "rematch_id", "version", "created_at", "changed_at"),
    *("fresh", "start_key", "edge", "language", "untold", "unshown", "auto_format", "outgrew"),
)

_BLANK = {column.name: column.info["blank"] for column in matches.c if "blank" in column.info}


def from_row(found: AnyRow) -> Match:
    row = found._asdict()
    ratings = (row["first_before"], row["first_after"]), (row["second_before"], row["second_after"])
    kind = KINDS[row["kind"]].read(row)
    character = kind.computer_name(row["game"])
    return Match(
        **{name: row[name] for name in _PLAIN},
        id=row["id"],
        venue=Venue(VenueKind(row["venue"]), row["guild_id"], row["channel_id"]),
        kind=kind,
        status=Status(row["status"]),
        players=(
            _player(row["first_kind"], row["first_id"], row["first_name"], character),
            _player(row["second_kind"], row["second_id"], row["second_name"], character),
        ),
        host=Seat(row["host"]),
        seen=(row["first_seen_at"], row["second_seen_at"]),
        taken=(row["first_taken"] or timedelta(), row["second_taken"] or timedelta()),
        moves=tuple(row["moves"].split()),
        clock=row["clock"] and Clock(row["clock"]),
        stakes=Stakes(row["stakes"]),
        undo_by=_seat(row["undo_by"]),
        outcome=row["reason"] and Outcome(Reason(row["reason"]), _seat(row["winner"])),
        ratings=None if row["first_before"] is None else ratings,
        rolls=tuple(map(int, row["rolls"])),
        leg=row["leg"] and Leg(row["leg"], row["other_leg_id"], _seat(row["earlier_winner"])),
    )


def to_row(match: Match) -> dict[str, Any]:
    row = {name: getattr(match, name) for name in _PLAIN}
    row["first_kind"], row["first_id"], row["first_name"] = _columns_of(match.players[0])
    row["second_kind"], row["second_id"], row["second_name"] = _columns_of(match.players[1])
    row["first_seen_at"], row["second_seen_at"] = match.seen
    row["first_taken"], row["second_taken"] = match.taken
    first, second = match.ratings or ((None, None), (None, None))
    row["first_before"], row["first_after"] = first
    row["second_before"], row["second_after"] = second
    winner = match.outcome.winner if match.outcome else None
    leg = match.leg
    return (
        _BLANK
        | row
        | match.kind.columns()
        | {
            "venue": match.venue.kind.value,
            "guild_id": match.venue.guild_id,
            "channel_id": match.venue.channel_id,
            "game": match.game,
            "kind": match.kind.name,
            "status": match.status.value,
            "host": int(match.host),
            "moves": " ".join(match.moves),
            "clock": match.clock and match.clock.value,
            "stakes": match.stakes.value,
            "undo_by": _number(match.undo_by),
            "reason": match.outcome and match.outcome.reason.value,
            "winner": _number(winner),
            "rolls": "".join(map(str, match.rolls)),
            "leg": leg and leg.number,
            "other_leg_id": leg and leg.other_id,
            "earlier_winner": _number(leg.earlier_winner if leg else None),
            "result": RESULTS[match.result.winner] if match.result and match.contested else None,
        }
    )


def _player(kind: str | None, user_id: int, name: str, character: Text) -> Player | None:
    if kind == PERSON:
        return Human(user_id, name)
    if kind == MANY:
        return CROWD
    return Computer(Level(name), character) if kind == COMPUTER else None


def _columns_of(player: Player | None) -> tuple[str | None, int | None, str | None]:
    if isinstance(player, Human):
        return PERSON, player.id, player.name
    if isinstance(player, Computer):
        return COMPUTER, None, player.level.value
    return MANY if player else None, None, None


def _seat(stored: int | None) -> Seat | None:
    return None if stored is None else Seat(stored)


def _number(seat: Seat | None) -> int | None:
    return None if seat is None else int(seat)
