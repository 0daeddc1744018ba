"""A tournament as the rows of its three tables, and back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.series import Leg
from bot.features.matches.venue import Venue
from bot.features.tournaments.rules import FORMATS
from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.league import Every
from bot.features.tournaments.rules.pairing import Effort, Pairing, PairingKey, Result
from bot.features.tournaments.rules.series_results import result_of
from bot.features.tournaments.rules.tournament import Plan, Tournament
from bot.games.outcome import Outcome, Reason
from bot.games.players import Human
from bot.games.rules import Seat
from db.session import AnyRow

Row = dict[str, Any]

# Stored just as they are held.
_PLAIN = "starts_at", "first_start", "began_at", "too_few", "version", "created_at", "ended_at"
_PLANNED = "variant", "name", "fresh", "legs", "weekly", "zone"


def own_row(tournament: Tournament) -> Row:
    plan, crosstable = tournament.plan, tournament.crosstable
    return {
        **{name: getattr(tournament, name) for name in _PLAIN},
        **{name: getattr(plan, name) for name in _PLANNED},
        "guild_id": tournament.guild_id,
        "channel_id": tournament.venue.channel_id,
        "game": plan.rules.game,
        "clock": plan.clock.value,
        "format": crosstable.format.name,
        "rounds_asked": crosstable.rounds_asked,
        "stage": crosstable.stage.value,
        "minutes": crosstable.minutes,
        "every": crosstable.every and crosstable.every.value,
        "ends_at": crosstable.ends_at,
    }


def entrant_rows(tournament: Tournament) -> dict[tuple[int, ...], Row]:
    """By their keys, as are the rows of the pairings."""
    return {
        (tournament.id, entrant.number): {
            "guild_id": tournament.guild_id,
            "user_id": tournament.people[entrant.number].id,
            "name": tournament.people[entrant.number].name,
            "rating": round(entrant.rating),
            "seed": entrant.seed,
            "first_round": entrant.first_round,
            "withdrawn": entrant.withdrawn and entrant.withdrawn.value,
            "moved": entrant.moved,
            "ready_at": entrant.ready_at,
            "skips": " ".join(map(str, sorted(entrant.skips))) or None,
            "place": tournament.places.get(entrant.number),
        }
        for entrant in tournament.crosstable.entrants
    }


def pairing_rows(tournament: Tournament) -> dict[tuple[int, ...], Row]:
    return {
        (tournament.id, *pairing.key): {
            "guild_id": tournament.guild_id,
            "first_entrant": pairing.first,
            "second_entrant": pairing.second,
            "result": pairing.result and pairing.result.value,
            "series_id": tournament.series.get(pairing.key),
        }
        for pairing in tournament.crosstable.pairings
    }


def from_rows(
    row: AnyRow, entrants: Sequence[AnyRow] = (), pairings: Sequence[AnyRow] = ()
) -> Tournament:
    crosstable = Crosstable(
        FORMATS[row.format],
        row.rounds_asked,
        Stage(row.stage),
        tuple(map(_entrant, entrants)),
        tuple(map(pairing_from, pairings)),
        row.minutes,
        row.every and Every(row.every),
        row.ends_at,
    )
    return Tournament(
        **{name: getattr(row, name) for name in ("id", "message_id", *_PLAIN)},
        venue=Venue.server(row.guild_id, row.channel_id),
        plan=Plan(**{name: getattr(row, name) for name in _PLANNED}, clock=Clock(row.clock)),
        crosstable=crosstable,
        people={e.number: Human(e.user_id, e.name) for e in entrants},
        series={key_from(p): p.series_id for p in pairings if p.series_id},
        places={e.number: e.place for e in entrants if e.place},
    )


def _entrant(row: AnyRow) -> Entrant:
    withdrawn = row.withdrawn and Exit(row.withdrawn)
    skips = frozenset(map(int, (row.skips or "").split()))
    return Entrant(
        row.number, row.rating, row.seed, row.first_round, withdrawn, row.moved, row.ready_at, skips
    )


def key_from(row: AnyRow) -> PairingKey:
    return PairingKey(row.round, row.board, row.replay)


def pairing_from(row: AnyRow) -> Pairing:
    """The row has only what no match says, such as a bye or a walkover, beside the latest leg."""
    stored = row.result and Result(row.result)
    noted = row.ended_at, None if row.effort is None else Effort(row.effort)
    pairing = Pairing(
        row.round, row.board, row.first_entrant, row.second_entrant, stored, row.replay, *noted
    )
    if row.series_id and not row.status:  # Its match is deleted.
        return pairing.ended(Result.VOID)
    if not row.reason:
        return pairing
    if row.reason == Reason.VOIDED:
        return replace(pairing, result=Result.VOID)
    winner, earlier = (None if s is None else Seat(s) for s in (row.winner, row.earlier_winner))
    outcome, leg = Outcome(Reason(row.reason), winner), row.leg and Leg(row.leg, None, earlier)
    result = result_of(outcome, leg, len(row.moves.split()), row.preset)
    return pairing.ended(result) if result else pairing
