import asyncio
import logging
import os
import uuid
from urllib.parse import urlsplit

import pytest

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
"""A server on which the tests may create databases."""


@pytest.fixture(scope="session")
def solvers():
    from bot.engine.solvers import Solvers

    return Solvers()


@pytest.fixture
def postgres_url():
    """A new, empty database."""
    if not POSTGRES:
        pytest.skip("PostgreSQL: set TEST_POSTGRES_URL to run this")
    import asyncpg

    async def execute(statement):
        connection = await asyncpg.connect(POSTGRES)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    def run(statement):  # Not asyncio.run, which would unset the test's own loop.
        loop = asyncio.new_event_loop()
        try:
            loop.run_until_complete(execute(statement))
        finally:
            loop.close()

    name = f"nttbot_{uuid.uuid4().hex}"
    run(f"CREATE DATABASE {name}")
    yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    run(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def sqlite_url(tmp_path):
    return str(tmp_path / "nttbot.sqlite3")


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def no_logged_errors(caplog):
    """A test that expects one takes it out of the returned list."""

    class Collect(logging.Handler):
        def emit(self, record):
            errors.append(self.format(record))

    errors, handler = [], Collect(logging.ERROR)
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert not errors, "\n".join(errors)
