import pytest

from bot.engine.solvers import Solvers
from tests.engine.ntt.oracle import LARGE, SMALL


@pytest.fixture(scope="session")
def ntt_solvers():
    return Solvers(256)


@pytest.fixture
def small(ntt_solvers):
    return ntt_solvers.solver(SMALL)


@pytest.fixture
def large(ntt_solvers):
    return ntt_solvers.solver(LARGE)
