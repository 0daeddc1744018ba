"""A tournament as the rows of its three tables, and back."""

from collections.abc import Sequence
from typing import Any

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.venue import Venue
from bot.features.tournaments.rules import Entrant, Exit, Format, Pairing, PairingKey, Result, Stage
from bot.features.tournaments.rules.event import Event, Plan
from bot.features.tournaments.rules.news import News
from bot.features.tournaments.rules.tournament import Tournament
from bot.games.players import Human
from db.session import AnyRow

Row = dict[str, Any]


def own_row(event: Event) -> Row:
    plan, tournament = event.plan, event.tournament
    return {
        "guild_id": event.guild_id,
        "channel_id": event.venue.channel_id,
        "name": plan.name,
        "game": plan.rules.game,
        "variant": plan.variant,
        "clock": plan.clock.value,
        "fresh": plan.fresh,
        "legs": plan.legs,
        "weekly": plan.weekly,
        "zone": plan.zone,
        "format": tournament.format.value,
        "rounds_asked": tournament.rounds_asked,
        "stage": tournament.stage.value,
        "starts_at": event.starts_at,
        "first_start": event.first_start,
        "too_few": event.too_few,
        "version": event.version,
        "created_at": event.created_at,
        "ended_at": event.ended_at,
    }


def entrant_rows(event: Event) -> dict[tuple[int, ...], Row]:
    """By their keys, as are the rows of the pairings."""
    return {
        (event.id, entrant.number): {
            "guild_id": event.guild_id,
            "user_id": event.people[entrant.number].id,
            "name": event.people[entrant.number].name,
            "rating": round(entrant.rating),
            "seed": entrant.seed,
            "first_round": entrant.first_round,
            "withdrawn": entrant.withdrawn and entrant.withdrawn.value,
            "moved": entrant.moved,
            "place": event.places.get(entrant.number),
        }
        for entrant in event.tournament.entrants
    }


def pairing_rows(event: Event) -> dict[tuple[int, ...], Row]:
    return {
        (event.id, *pairing.key): {
            "guild_id": event.guild_id,
            "first_entrant": pairing.first,
            "second_entrant": pairing.second,
            "result": pairing.result and pairing.result.value,
            "series_id": event.series.get(pairing.key),
        }
        for pairing in event.tournament.pairings
    }


def from_rows(
    row: AnyRow, entrants: Sequence[AnyRow] = (), pairings: Sequence[AnyRow] = ()
) -> Event:
    tournament = Tournament(
        Format(row.format),
        row.rounds_asked,
        Stage(row.stage),
        tuple(map(_entrant, entrants)),
        tuple(map(pairing_from, pairings)),
    )
    plan = Plan(
        variant=row.variant,
        name=row.name,
        clock=Clock(row.clock),
        fresh=row.fresh,
        legs=row.legs,
        weekly=row.weekly,
        zone=row.zone,
    )
    return Event(
        id=row.id,
        venue=Venue.server(row.guild_id, row.channel_id),
        message_id=row.message_id,
        plan=plan,
        tournament=tournament,
        people={e.number: Human(e.user_id, e.name) for e in entrants},
        series={
            PairingKey(p.round, p.board, p.replay): p.series_id for p in pairings if p.series_id
        },
        starts_at=row.starts_at,
        first_start=row.first_start,
        too_few=row.too_few,
        places={e.number: e.place for e in entrants if e.place},
        podium_posted=row.podium_posted,
        news=row.news and News(row.news),
        version=row.version,
        created_at=row.created_at,
        ended_at=row.ended_at,
    )


def _entrant(row: AnyRow) -> Entrant:
    withdrawn = row.withdrawn and Exit(row.withdrawn)
    return Entrant(row.number, row.rating, row.seed, row.first_round, withdrawn, row.moved)


def pairing_from(row: AnyRow) -> Pairing:
    result = row.result and Result(row.result)
    return Pairing(row.round, row.board, row.first_entrant, row.second_entrant, result, row.replay)
