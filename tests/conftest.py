import asyncio
import gc
import logging
import os
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from urllib.parse import urlsplit

import pytest

from tests.clock import clock_set_to
from tests.daily_puzzles import share_daily_puzzles

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
"""A server on which the tests may create databases."""
DATE = os.environ.get("TEST_DATE", "2026-01-05")
"""The day on which the bots in real processes live. They begin at noon, far from its end."""

os.environ.update(clock_set_to(datetime.fromisoformat(f"{DATE}T12:00Z")))
share_daily_puzzles()

# With Python's own threshold of 700, a sixth of the time goes on collections.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """pytest lists skips by their place and reason, so with one place each reason has one line."""
    report = yield
    if report.skipped and isinstance(report.longrepr, tuple):
        report.longrepr = "tests", None, report.longrepr[2]
    return report


@pytest.fixture(scope="session")
def solvers():
    from bot.engine.solvers import Solvers

    return Solvers()


def _complete(work):
    with ThreadPoolExecutor() as thread:  # Here, asyncio.run would unset the tests' own loop.
        thread.submit(asyncio.run, work).result()


@contextmanager
def _postgres_database(template="template1"):
    if not POSTGRES:
        pytest.skip("PostgreSQL: set TEST_POSTGRES_URL to run this")
    import psycopg

    def execute(statement):
        with psycopg.connect(POSTGRES, autocommit=True) as connection:
            connection.execute(statement)

    name = f"nttbot_{uuid.uuid4().hex}"
    execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    finally:
        execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url():
    """A new, empty database."""
    with _postgres_database() as url:
        yield url


@pytest.fixture
def sqlite_url(tmp_path):
    return str(tmp_path / "nttbot.sqlite3")


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    from db.upgrade import upgrade

    path = tmp_path_factory.mktemp("template") / "nttbot.sqlite3"
    _complete(upgrade(str(path)))
    return path


@pytest.fixture(scope="session")
def postgres_template():
    from db.upgrade import upgrade

    with _postgres_database() as url:
        _complete(upgrade(url))
        yield urlsplit(url).path[1:]


@pytest.fixture
def migrated_sqlite(sqlite_template, sqlite_url):
    return shutil.copy(sqlite_template, sqlite_url)


@pytest.fixture
def migrated_postgres(postgres_template):
    with _postgres_database(postgres_template) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def migrated_url(request):
    """With the tables and no rows. Copying one is much quicker than migrating it."""
    return request.getfixturevalue(f"migrated_{request.param}")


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
