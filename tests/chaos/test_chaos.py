"""A short storm passes the audit, and the same evidence fails it once it is doctored."""

import json
from copy import deepcopy

from tests.chaos.audit import CHECKS, audit
from tests.chaos.pings import Ping
from tests.chaos.storm import run
from tests.process.store import SECOND

POSTED = "pairing", "podium", "warning", "daily post"


def pick(evidence, **columns):
    return next(row for row in evidence.matches.values() if columns.items() <= row.items())


def forget_a_move(evidence):
    shown = max(evidence.shown, key=lambda board: (len(board.moves), board.version))
    row = evidence.matches[shown.match_id]
    row["version"], row["moves"] = shown.version - 1, " ".join(shown.moves[:-1])


def forget_a_match(evidence):
    del evidence.matches[min(evidence.shown).match_id]


def show_another_move(evidence):
    shown = max(evidence.shown, key=lambda board: len(board.moves))
    evidence.shown.add(shown._replace(moves=("a:99", *shown.moves[1:])))


def repeat_a_move(evidence):
    (number, user, move), times = next(iter(evidence.asked.items()))
    evidence.matches[number] |= {"first_id": user, "preset": 0, "moves": f"{move} x " * (times + 1)}


def leave_a_match_live(evidence):
    pick(evidence, status="finished")["status"] = "live"


def crown_the_loser(evidence):
    pick(evidence, reason="played-out", game="nim")["winner"] ^= 1


def nudge_a_rating(evidence):
    row = next(row for row in evidence.standings if row["board"] == "ratings")
    entry = json.loads(row["entry"])
    row["entry"] = json.dumps(entry | {"mu": entry["mu"] + 0.001})


def begin_a_leg_twice(evidence):
    row = pick(evidence, status="finished")
    evidence.matches[0] = evidence.matches[-1] = row | {"leg": 2, "other_leg_id": row["id"]}


def count_a_result_twice(evidence):
    evidence.matches[0] = next(row for row in evidence.matches.values() if row["first_after"])


def ping_the_challenger(evidence):
    row = pick(evidence, host=0)
    evidence.pings.append(Ping(row["first_id"], "challenge", row["id"], 0, 0))


def ping_a_bystander(evidence):
    evidence.pings.append(Ping(1, "notice", min(evidence.matches), 1, 0))


def ping_in_quick_play(evidence):
    move = next(
        m for m in evidence.timed_moves if evidence.matches[m.match_id]["clock"] is not None
    )
    mover = evidence.matches[move.match_id]["second_id" if move.seat else "first_id"]
    evidence.pings.append(Ping(mover, "notice", move.match_id, -1, move.before + 0.001))


def overrule_the_crowd(evidence):
    row = pick(evidence, kind="crowd")
    row["moves"] = "a:99 a:99"


def forget_the_retries(evidence):
    evidence.matches = {n: row for n, row in evidence.matches.items() if row["kind"] != "retry"}


def show_a_puzzle_to_everyone(evidence):
    evidence.readers.add((pick(evidence, kind="puzzle")["id"], None))


def attempt_twice(column):
    def doctor(evidence):
        evidence.matches[0] = next(row for row in evidence.matches.values() if row[column])

    return doctor


def rate_a_guest(evidence):
    pick(evidence, venue="guest")["first_after"] = 1500


def list_a_stranger(board, entry):
    row = {"guild_id": 1, "game": "nim", "user_id": 1, "board": board, "entry": json.dumps(entry)}
    return lambda evidence: evidence.standings.append(row)


def deliver(kind, times):
    def doctor(evidence):
        mail = evidence.mail
        name = min((name for name in mail.owed if name[0] == kind), default=(kind, 0))
        mail.owed.add(name)  # A short storm may have owed none of that kind.
        mail.arrived[name] = times
        mail.refused.discard(name[:2])

    return doctor


def show_the_last_turn(seconds_late):
    """So long after the match was lost on time, or with ``None`` never."""

    def doctor(evidence):
        row = pick(evidence, reason="timed-out")
        turn = row["id"], len(row["moves"].split())
        del evidence.mail.turns_shown[turn]
        if seconds_late is not None:
            evidence.mail.turns_shown[turn] = row["changed_at"] + seconds_late * SECOND

    return doctor


def log_an_error(evidence):
    evidence.log += "\n2030-01-01 00:00:00,000 ERROR A tap in match 1 failed.\n"


DOCTORED = [
    ("missing_kinds", forget_the_retries),
    ("leaked_boards", show_a_puzzle_to_everyone),
    ("doubled_attempts", attempt_twice("puzzle_day")),
    ("doubled_attempts", attempt_twice("problem_id")),
    ("miscounted_results", rate_a_guest),
    ("miscounted_results", list_a_stranger("puzzles", {"solved": 1})),
    ("miscounted_results", list_a_stranger("computer", {"hard": [0, 0, 1]})),
    ("broken_tournaments", lambda evidence: evidence.tournaments[0].pairings.pop()),
    ("baffled_players", lambda evidence: evidence.mishaps.append("Traceback")),
    ("lost_moves", forget_a_move),
    ("lost_moves", forget_a_match),
    ("lost_moves", show_another_move),
    ("lost_moves", lambda evidence: evidence.redrawn.add((1, ("a:99",) * 99))),
    ("doubled_moves", repeat_a_move),
    ("unfinished_matches", leave_a_match_live),
    ("unfinished_matches", crown_the_loser),
    ("changed_rolls", lambda evidence: evidence.rolls.add((1, 0, 7))),
    ("broken_series", begin_a_leg_twice),
    ("wrong_ratings", nudge_a_rating),
    ("wrong_ratings", count_a_result_twice),
    *(("lost_messages", deliver(kind, 0)) for kind in (*POSTED, "result", "archiving")),
    *(("doubled_messages", deliver(kind, 2)) for kind in POSTED),
    ("unseen_clocks", show_the_last_turn(None)),
    ("unseen_clocks", show_the_last_turn(1)),
    ("stray_pings", ping_the_challenger),
    ("stray_pings", ping_a_bystander),
    ("stray_pings", ping_in_quick_play),
    ("doubled_pings", lambda evidence: evidence.pings.extend(evidence.pings[:])),
    ("wrong_votes", lambda evidence: evidence.votes.stored.clear()),
    ("wrong_votes", lambda evidence: evidence.votes.asked.clear()),
    ("unpopular_moves", overrule_the_crowd),
    ("unanswered_interactions", lambda evidence: evidence.unanswered.append("a tap")),
    ("protocol_violations", lambda evidence: evidence.violations.append("second_callback")),
    ("logged_errors", log_an_error),
]


# One test, because each worker of a parallel run would otherwise have a storm of its own.
async def test_a_short_storm_passes_an_audit_that_can_fail(tmp_path):
    evidence, figures = await run(tmp_path, seed=3, kills=2, wanted=250, punctual=False)
    assert {check: found for check, found in audit(evidence).items() if found} == {}
    assert figures["damage"]["kills"] == 2 and figures["damage"]["gateway drops"] == 1
    assert (
        figures["damage"]["bursts of 503 before"] == figures["damage"]["bursts of 503 after"] == 1
    )

    checks = {check.__name__: check for check in CHECKS}
    assert {name for name, _ in DOCTORED} == checks.keys()
    for check, doctor in DOCTORED:
        doctored = deepcopy(evidence)
        doctor(doctored)
        assert list(checks[check](doctored)), doctor
