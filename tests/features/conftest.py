import pytest

from tests.features.club import open_club


@pytest.fixture
def database_url(migrated_url):
    return migrated_url


@pytest.fixture
async def club(database_url, solvers, no_logged_errors):
    async with open_club(database_url, solvers) as opened:
        yield opened
