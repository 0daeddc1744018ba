"""A tiny tournament with kills passes its audit, and fails it once the evidence is doctored."""

from copy import deepcopy

from tests.chaos.tournament import audit, run


def pair_a_round_again(evidence):
    evidence.pairings.append(evidence.pairings[0] | {"board": 9})


def start_a_second_series(evidence):
    evidence.matches[99] = evidence.matches[1] | {"id": 99}


def change_a_start(evidence):
    evidence.matches[1]["preset"] += 1


def score_for_nobody(evidence):
    evidence.pairings[0]["result"] = "void"


def ping_the_champion_again(evidence):
    evidence.podiums += [[row["user_id"]] * 2 for row in evidence.entrants if row["place"] == 1]


DOCTORED = [
    ("rounds_paired_twice", pair_a_round_again),
    ("rounds_paired_twice", start_a_second_series),
    ("repeated_pairs", pair_a_round_again),
    ("unequal_starts", change_a_start),
    ("wrong_results", score_for_nobody),
    ("wrong_podium", ping_the_champion_again),
    ("wrong_podium", lambda evidence: evidence.tournament.update(stage="running")),
    ("wrong_podium", lambda evidence: evidence.podiums[0].clear()),
    ("miscounted_podiums", lambda evidence: evidence.podiums.clear()),
    ("miscounted_podiums", lambda evidence: evidence.podiums.append([])),
]


async def test_a_tournament_with_kills_passes_an_audit_that_can_fail(tmp_path):
    evidence, figures = await run(tmp_path, seed=1, players=4, rounds=1, legs=1, punctual=False)
    assert {check: found for check, found in audit(evidence).items() if found} == {}
    assert (
        figures["damage"]["kills"] + figures["damage"]["kills around a pairing"] == 3
        and figures["totals"]["pairings"] == 2
    )
    for check, doctor in DOCTORED:
        doctored = deepcopy(evidence)
        doctor(doctored)
        assert audit(doctored)[check], doctor
