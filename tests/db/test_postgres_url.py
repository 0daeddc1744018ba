"""URLs as psql takes them, and passwords that never show."""

import asyncio
import re
from urllib.parse import urlsplit

import pytest
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import text

from db import open_database
from db.engines import UnusableDatabase, connect_to_postgres, describe
from db.postgres_url import PostgresUrl
from db.revisions import stored_revision
from tests.db.test_database import add, stored


def where(url):
    return urlsplit(url).netloc.rpartition("@")[2]


@pytest.mark.parametrize("password", ["Kq7secret/x9z", "54321/x9z", "Kq7@x9z", "Kq7/x9z?w8y=v6u"])
async def test_a_password_that_breaks_the_url_is_never_shown(password):
    url = f"postgresql://gamer:{password}@127.0.0.1/db"
    with pytest.raises(UnusableDatabase, match="Percent-encode") as failure:
        await stored_revision(url)
    said = f"{failure.value} {failure.value.__cause__} {describe(url)}"
    assert not [part for part in re.findall(r"\w+", password) if part in said]


@pytest.mark.parametrize("password", ["Kq7&x9z", "Kq7&x9z=w8y", "Kq7#x9z", "Kq7@x9z"])
async def test_a_password_among_the_options_is_never_shown(postgres_url, password):
    for url in (postgres_url, f"{postgres_url}_absent"):
        try:
            await stored_revision(f"{url}?password={password}")
            said = describe(f"{url}?password={password}")
        except UnusableDatabase as failure:
            said = str(failure)
        assert not re.search("Kq7|x9z|w8y", said)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("a#b", "a#b"), ("a?b", "a?b"), ("[a]:b+", "[a]:b+"), ("a%2Fb%40", "a/b@"), ("pä ß", "pä ß")],
)
async def test_the_server_gets_the_password_that_psql_would_send(typed, meant):
    heard = asyncio.Future()

    async def ask_for_password(reader, writer):
        await reader.readexactly(int.from_bytes(await reader.readexactly(4)) - 4)
        writer.write(b"R\0\0\0\x08\0\0\0\x03")
        size = int.from_bytes((await reader.readexactly(5))[1:])
        heard.set_result((await reader.readexactly(size - 4))[:-1].decode())
        writer.close()

    async with await asyncio.start_server(ask_for_password, "127.0.0.1", 0) as server:
        host = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with pytest.raises(UnusableDatabase, match=f"reach postgresql://gamer@{host}/db: "):
            await stored_revision(f"postgresql://gamer:{typed}@{host}/db?sslmode=disable")
    assert heard.result() == meant


@pytest.mark.parametrize(
    "options",
    [
        "connect_timeout=20&channel_binding=prefer&gssencmode=disable",
        "keepalives=1&keepalives_idle=30&tcp_user_timeout=9000&sslsni=1&sslcompression=0",
        "fallback_application_name=x&client_encoding=auto&target_session_attrs=read-write&",
    ],
)
async def test_the_options_of_psql_are_taken(postgres_url, options):
    assert await stored_revision(f"{postgres_url}?{options}") is None


@pytest.mark.parametrize("option", ["options=-c%20search_path%3Dgames", "search_path=games"])
async def test_settings_reach_the_server(postgres_url, option):
    connection = await connect_to_postgres(f"{postgres_url}?{option}")
    assert await (await connection.execute("SHOW search_path")).fetchone() == ("games",)
    await connection.close()


async def test_options_outrank_the_rest_of_the_url(postgres_url):
    server = urlsplit(postgres_url)
    elsewhere = postgres_url.replace(where(postgres_url), "") + "_absent"
    options = f"hostaddr={server.hostname}&port={server.port or 5432}&dbname={server.path[1:]}"
    assert await stored_revision(f"{elsewhere}?{options}") is None


def test_several_hosts_and_socket_folders_are_read():
    read = PostgresUrl.parse("postgresql://[::1]:6432,%2Frun%2Fpg/db?connect_timeout=3")
    assert conninfo_to_dict(read.for_libpq(["dbname", "connect_timeout"])) == {
        "host": "::1,/run/pg",
        "port": "6432,",
        "connect_timeout": "3",
        "dbname": "db",
    }


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ("sslrootcert=system&sslmode=require", "verify-full"),
        ("ssl=true", "require"),
        ("ssl=require", "require"),
        ("ssl=true&sslmode=verify-ca", "verify-ca"),
        ("requiressl=1", "require"),
    ],
)
def test_a_demand_for_security_always_gets_tls(options, mode):
    url = PostgresUrl.parse(f"postgresql://db.example?{options}")
    assert conninfo_to_dict(url.for_libpq(["sslmode", "sslrootcert"]))["sslmode"] == mode


async def test_a_server_that_is_reached_directly_plans_a_statement_once(migrated_postgres):
    database = await open_database(migrated_postgres)
    try:
        for n in range(5):
            await database.write(add(n))
        prepared = text("SELECT count(*) FROM pg_prepared_statements")
        assert await database.read(lambda session: session.value(prepared))
    finally:
        await database.close()


@pytest.mark.parametrize("mode", ["session", "transaction"])
async def test_a_stock_pgbouncer_serves_and_locks_still_time_out(pgbouncer, mode):
    database = await open_database(pgbouncer(f"pool_mode = {mode}") + "?TimeZone=UTC")
    try:
        await asyncio.gather(*(database.write(add(n)) for n in range(30)))
        assert await stored(database) == list(range(30))
        assert await database.write(lambda s: s.value(text("SHOW lock_timeout"))) == "5s"
    finally:
        await database.close()
