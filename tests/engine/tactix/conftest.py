import pytest

from bot.engine.solvers import Solvers


@pytest.fixture(scope="session")
def engine():
    return Solvers(256)
