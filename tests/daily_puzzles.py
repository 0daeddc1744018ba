"""Finding a batch of daily puzzles takes seconds, so the processes of one run share those found."""

import atexit
import os
import pickle
import shutil
from functools import cache, lru_cache
from pathlib import Path
from tempfile import NamedTemporaryFile, mkdtemp

from bot.engine import puzzles

_FOLDER = "TEST_PUZZLES_FOLDER"


@cache
def share_daily_puzzles():
    """The first process makes a new folder, so no puzzle was found by other code than today's."""
    if _FOLDER not in os.environ:
        os.environ[_FOLDER] = mkdtemp(prefix="nttbot-puzzles-")
        atexit.register(shutil.rmtree, os.environ[_FOLDER])
    folder, find = Path(os.environ[_FOLDER]), puzzles._batch

    def batch(solvers, *which):
        kept = folder / "-".join(map(str, which))
        if not kept.exists():
            found = pickle.dumps(find(solvers, *which))
            with NamedTemporaryFile(dir=folder, delete=False) as whole:
                whole.write(found)
            Path(whole.name).replace(kept)
        return pickle.loads(kept.read_bytes())

    puzzles._batch = lru_cache(maxsize=12)(batch)
