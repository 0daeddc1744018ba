import pytest

from bot.engine.tactix.solver import create


@pytest.fixture(scope="session")
def engine():
    return create(256 * 2**20)
