"""What released versions offered, as data, which today's code must still honour.

Each folder is one release, named by its commit, and is never written again. To record one:

    mkdir /tmp/release && git archive COMMIT | tar -x -C /tmp/release
    python -m tests.promises.record /tmp/release COMMIT

``commands.json``      the synced slash commands
``command_line.json``  each ``nttbot`` command with its options and arguments
``settings.json``      each key, with a value that the release accepted
``buttons.json``       a posted control of every verb, who may tap it, and what the release did then
``database.sql``       the database to which those controls refer, before any of them was tapped
``owed.sql``           a database with every kind of message still owed, from ``write_owed.py``
"""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/commands.json"))


def recorded(release, name):
    return json.loads((FOLDER / release / f"{name}.json").read_text(encoding="utf-8"))
