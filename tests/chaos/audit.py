"""Sets what the players saw and did against what the database holds."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.games import rules_for
from bot.games.errors import Refusal
from bot.games.rules import replay
from tests.chaos.crowds import Votes, unpopular_moves, wrong_votes
from tests.chaos.cups import broken_tournaments
from tests.chaos.kinds import doubled_attempts, leaked_boards, miscounted_results, missing_kinds
from tests.chaos.owed import Mail, doubled_messages, lost_messages, unseen_clocks
from tests.chaos.pings import doubled_pings, stray_pings


class Shown(NamedTuple):
    match_id: int
    version: int
    moves: tuple


@dataclass
class Evidence:
    matches: dict
    """The stored rows by id."""
    standings: list
    """The stored rows of the leaderboards."""
    tournaments: list
    shown: set
    readers: set
    """The match of each message that showed one, and who alone could see it, if anyone."""
    redrawn: set
    """The match and moves of each edit that left the buttons alone, and so names no version."""
    rolls: set
    """The match, the number of moves and the die of each board that showed one."""
    asked: dict
    """How many separate requests there were, by match, user and move."""
    undos: set
    votes: Votes
    mail: Mail
    pings: list
    timed_moves: list
    unanswered: list
    """Interactions that no kill, dropped connection or injected fault excuses."""
    violations: list
    mishaps: list
    """The tracebacks of players who could not make sense of what they were shown."""
    log: str


def lost_moves(evidence):
    """Each board must grow out of the one before it, up to the stored match."""
    histories = defaultdict(list)
    for shown in sorted(evidence.shown):
        histories[shown.match_id].append(shown)
    for number, history in histories.items():
        if (row := evidence.matches.get(number)) is None:
            yield f"Match {number} was shown, but is not stored"
            continue
        last = Shown(number, row["version"], tuple(row["moves"].split()))
        for earlier, later in pairwise([*history, last]):
            kept = earlier.moves[:-2] if earlier[:2] in evidence.undos else earlier.moves
            grew = later.version > earlier.version and later.moves[: len(kept)] == kept
            if not (grew or later == earlier):
                yield f"{earlier} became {later}"
    undos = Counter(number for number, _ in evidence.undos)
    for number, moves in evidence.redrawn:
        kept = list(moves[: max(0, len(moves) - 2 * undos[number])])
        if evidence.matches.get(number, {}).get("moves", "").split()[: len(kept)] != kept:
            yield f"Match {number} was redrawn with {moves}, which is not stored"


def doubled_moves(evidence):
    """Each of a person's stored moves needs a request of its own. A double tap is one request."""
    for number, row in evidence.matches.items():
        seats = row["first_id"], row["second_id"]
        played = list(enumerate(row["moves"].split()))[row["preset"] :]
        made = Counter((seats[n % 2], move) for n, move in played)
        for (user, move), times in made.items():
            if user and times > evidence.asked.get((number, user, move), 0):
                yield f"Match {number} holds {move} by {user} more often than it was asked for"


def unfinished_matches(evidence):
    for number, row in evidence.matches.items():
        rules = rules_for(row["variant"])
        try:
            moves, rolls = map(rules.read_move, row["moves"].split()), map(int, row["rolls"])
            result = rules.result(replay(rules, [*moves], rolls=[*rolls])[-1])
        except Refusal as refusal:
            yield f"Match {number} holds an illegal move: {refusal}"
            continue
        if row["status"] not in ("finished", "closed"):
            yield f"Match {number} could not be finished"
        elif (result and result.winner, bool(result)) != (
            (row["winner"], True) if row["reason"] == "played-out" else (None, False)
        ):
            yield f"Match {number} has a result that its moves do not give"


def changed_rolls(evidence):
    for number, turn, shown in evidence.rolls:
        if evidence.matches.get(number, {}).get("rolls", "")[turn : turn + 1] != str(shown):
            yield f"Match {number} showed a {shown} for move {turn + 1}, which is not stored"


def broken_series(evidence):
    """A first leg that was played or resigned has one second leg, with its start and players."""
    seconds = defaultdict(list)
    for row in evidence.matches.values():
        if row["leg"] == 2:
            seconds[row["other_leg_id"]].append((_start(row), row["second_id"], row["first_id"]))
    for number, row in evidence.matches.items():
        wanted = [(_start(row), row["first_id"], row["second_id"])] if _is_followed(row) else []
        if seconds[number] != wanted:
            yield f"Match {number} is followed by {seconds[number]}"


def _start(row):
    return row["variant"], row["moves"].split()[: row["preset"]]


def _is_followed(row):
    return row["leg"] == 1 and row["reason"] in ("played-out", "resigned")


def _series_winner(evidence, row):
    if row["leg"] != 2:
        return row["winner"]
    earlier = evidence.matches.get(row["other_leg_id"], {}).get("winner")
    lead = {0: 1, 1: -1, None: 0}[row["winner"]] - {0: 1, 1: -1, None: 0}[earlier]
    return None if lead == 0 else int(lead < 0)


def wrong_ratings(evidence):
    """Recomputed from the results, in the order in which the matches ended."""
    model = PlackettLuce()
    skills, records = defaultdict(model.rating), defaultdict(lambda: [0, 0, 0])

    def points(key):
        return round(1500 + 24 * (skills[key].mu - model.mu))

    for row in sorted(evidence.matches.values(), key=lambda row: row["changed_at"]):
        if row["status"] != "finished" or row["stakes"] != "rated" or _is_followed(row):
            continue
        keys = [(row["guild_id"], row["game"], row[f"{seat}_id"]) for seat in ("first", "second")]
        ranks = {0: [0, 1], 1: [1, 0], None: [0, 0]}[_series_winner(evidence, row)]
        first, second = (skills[key] for key in keys)
        lent = row["edge"] * (first.sigma**2 + second.sigma**2 + 2 * model.beta**2) ** 0.5
        rated = model.rate([[model.rating(first.mu + lent, first.sigma)], [second]], ranks=ranks)
        rated[0][0].mu -= lent
        for seat, name in enumerate(("first", "second")):
            before = points(keys[seat])
            (skills[keys[seat]],) = rated[seat]
            records[keys[seat]][1 + ranks[seat] - ranks[1 - seat]] += 1
            if (row[f"{name}_before"], row[f"{name}_after"]) != (before, points(keys[seat])):
                yield f"Match {row['id']} shows the wrong rating for the {name} player"

    ratings = [row for row in evidence.standings if row["board"] == "ratings"]
    listed = {(row["guild_id"], row["game"], row["user_id"]): row for row in ratings}
    if listed.keys() != skills.keys():
        yield f"The leaderboards differ in {listed.keys() ^ skills.keys()}"
    for key in listed.keys() & skills.keys():
        entry, skill = json.loads(listed[key]["entry"]), skills[key]
        error = abs(entry["mu"] - skill.mu) + abs(entry["sigma"] - skill.sigma)
        if error > 1e-9 or (entry["record"], listed[key]["score"]) != (records[key], points(key)):
            yield f"{key} is stored as {entry}, but comes to {skill} and {records[key]}"


def unanswered_interactions(evidence):
    return map(str, evidence.unanswered)


def protocol_violations(evidence):
    return map(str, evidence.violations)


def baffled_players(evidence):
    return evidence.mishaps


def logged_errors(evidence):
    return re.findall(
        r"^.*(?:\bERROR\b|\bCRITICAL\b|Traceback|Fatal Python).*$", evidence.log, re.M
    )


CHECKS = (
    missing_kinds,
    lost_moves,
    doubled_moves,
    unfinished_matches,
    changed_rolls,
    broken_series,
    broken_tournaments,
    doubled_attempts,
    leaked_boards,
    wrong_ratings,
    miscounted_results,
    wrong_votes,
    unpopular_moves,
    lost_messages,
    doubled_messages,
    unseen_clocks,
    stray_pings,
    doubled_pings,
    unanswered_interactions,
    protocol_violations,
    logged_errors,
    baffled_players,
)


def audit(evidence):
    """What each check found, by its name."""
    return {check.__name__: list(check(evidence)) for check in CHECKS}
