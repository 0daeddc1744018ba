"""Which kinds of match were played and where, and what only some of them may do."""

import json
from collections import Counter, defaultdict
from itertools import pairwise

import bot.wiring  # noqa: F401 (Each feature registers its kinds.)
from bot.features.matches.kinds import KINDS
from bot.features.matches.venue import VenueKind
from bot.games import GAMES

PUZZLES = ("puzzle", "rated-puzzle")
_NOT_PLAYED = ("puzzle-run",)
"""Each move of a run replaces its position, so it has no list of moves to audit."""
_PRIVATE = (*PUZZLES, "problem")
_SEATS = ("first", "second")
_TRAITS = {
    "between people": lambda row: row["first_id"] and row["second_id"],
    "against the computer": lambda row: row["kind"] == "match" and not all(_people(row)),
    "series": lambda row: row["leg"],
    "fresh start": lambda row: row["fresh"],
    "dice": lambda row: row["rolls"],
    "tournament": lambda row: row["in_tournament"],
    "lost on time": lambda row: row["reason"] == "timed-out",
    "daily puzzle": lambda row: row["puzzle_day"],
    "practice puzzle": lambda row: row["puzzle_level"] and not row["puzzle_day"],
}


def moves_by_kind(rows):
    """The moves that were played, without those of a start. Each heading has every name."""
    counts = {
        "game": dict.fromkeys(GAMES, 0),
        "kind": {kind: 0 for kind in KINDS if kind not in _NOT_PLAYED},
        "venue": dict.fromkeys(VenueKind, 0),
        "trait": dict.fromkeys(_TRAITS, 0),
    }
    for row in rows:
        played = len(row["moves"].split()) - row["preset"]
        for column in ("game", "kind", "venue"):
            counts[column][row[column]] += played
        for trait, holds in _TRAITS.items():
            counts["trait"][trait] += played * bool(holds(row))
    return counts


def unplayed(rows):
    counts = moves_by_kind(rows)
    return [
        f"{heading} {name}" for heading in counts for name, n in counts[heading].items() if not n
    ]


def missing_kinds(evidence):
    return [f"No move of {name}" for name in unplayed(evidence.matches.values())]


def leaked_boards(evidence):
    for number, reader in evidence.readers:
        row = evidence.matches.get(number)
        if row and row["kind"] in _PRIVATE and reader != _host(row):
            yield f"Match {number} is private, but was shown to {reader or 'everyone'}"


def doubled_attempts(evidence):
    """A person has one go at a day's puzzle, and one at a time at a problem."""
    goes = defaultdict(list)
    for _, row in sorted(evidence.matches.items()):
        if subject := row["puzzle_day"] or row["problem_id"]:
            goes[row["guild_id"], row["game"], _host(row), subject].append(row)
    for rows in goes.values():
        for earlier, later in pairwise(rows):
            if later["puzzle_day"] or later["created_at"] < earlier["changed_at"]:
                yield f"Match {later['id']} doubles match {earlier['id']}"


def miscounted_results(evidence):
    """Only a plain match is rated, and only in a server; or reaches the table against the
    computer. The puzzles' table holds each daily one that was solved within its rules."""
    against_computer, solved = Counter(), Counter()
    for number, row in evidence.matches.items():
        key = row["guild_id"], row["game"], _host(row)
        if row["first_after"] is not None and (row["kind"], row["venue"]) != ("match", "server"):
            yield f"Match {number} was rated"
        if _TRAITS["against the computer"](row):
            against_computer[*key, row[f"{_SEATS[1 - row['host']]}_name"]] += 1
        if row["puzzle_day"] and row["winner"] == row["host"]:
            solved[key] += not (row["assisted"] or row["puzzle_late"] or row["puzzle_missed"])
    for row in evidence.standings:
        key, entry = (row["guild_id"], row["game"], row["user_id"]), json.loads(row["entry"])
        if row["board"] == "puzzles":
            solved[key] -= entry["solved"]
        elif row["board"] == "computer":
            for level, record in entry.items():
                if sum(record) > against_computer[*key, level]:
                    yield f"{key} has more results against {level} than plain matches"
    for key, more in solved.items():
        if more:
            yield f"{key} has solved {more:+} daily puzzles beside what the table says"


def _people(row):
    return [row[f"{seat}_id"] for seat in _SEATS]


def _host(row):
    return _people(row)[row["host"]]
