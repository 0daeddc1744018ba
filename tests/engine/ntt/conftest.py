import pytest

from bot.engine.ntt.solver import create
from tests.engine.ntt.oracle import LARGE, SMALL


@pytest.fixture(scope="session")
def ntt_solvers():
    return create(256 * 2**20)


@pytest.fixture
def small(ntt_solvers):
    return ntt_solvers.solver(SMALL)


@pytest.fixture
def large(ntt_solvers):
    return ntt_solvers.solver(LARGE)
