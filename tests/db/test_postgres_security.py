"""A URL's demands on the server are enforced, as a real server with TLS and passwords shows."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from db.engines import UnusableDatabase
from db.revisions import stored_revision
from tests.conftest import POSTGRES

_LOGINS = """
host all trusted 127.0.0.1/32 trust
host all plain 127.0.0.1/32 password
host all postgres 127.0.0.1/32 scram-sha-256
"""


@pytest.fixture(scope="module")
def server():
    """Its address, and its certificate."""
    places = [*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]]
    initdb = shutil.which("initdb", path=os.pathsep.join(places))
    if not (POSTGRES and initdb and shutil.which("openssl")):
        pytest.skip("PostgreSQL with TLS: needs TEST_POSTGRES_URL, initdb and openssl")
    programs, user = Path(initdb).parent, "nobody" if os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, arguments, given=""):
            command = [program, *arguments.split()]
            subprocess.run(command, input=given.encode(), cwd=folder, user=user, check=True)

        run(initdb, "--no-sync -A trust -U postgres -D .")
        run(
            "openssl",
            "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 36500 "
            "-subj /CN=localhost -keyout server.key -out server.crt",
        )
        roles = (
            "ALTER ROLE postgres PASSWORD 'pw'; CREATE USER plain PASSWORD 'pw'; "
            "CREATE USER trusted\n"
        )
        run(programs / "postgres", "--single -F -D . postgres", roles)
        Path(folder, "pg_hba.conf").write_text(_LOGINS)
        Path(folder, "postgresql.conf").write_text(
            f"listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = ''\n"
            "ssl = on\nfsync = off\n"
        )
        run(programs / "pg_ctl", "start -w -D . -l log")
        yield f"localhost:{port}/postgres?hostaddr=127.0.0.1", f"{folder}/server.crt"
        run(programs / "pg_ctl", "stop -m immediate -D .")


@pytest.mark.parametrize(
    ("user", "options", "refusal"),
    [
        ("postgres", "channel_binding=require", None),
        ("postgres", "channel_binding=require&sslmode=disable", "channel binding"),
        ("plain", "channel_binding=require", "channel binding"),
        ("trusted", "channel_binding=require", "channel binding"),
        ("postgres", "require_auth=scram-sha-256", None),
        ("plain", "require_auth=scram-sha-256", "requirement"),
        ("trusted", "require_auth=scram-sha-256", "requirement"),
        ("plain", "ssl=true", None),
        ("plain", "ssl=require", None),
        ("plain", "sslmode=verify-full&sslrootcert={certificate}", None),
        ("plain", "sslrootcert=system", "certificate verify failed"),
    ],
)
async def test_only_a_server_that_meets_the_demand_is_used(server, user, options, refusal):
    address, certificate = server
    url = f"postgresql://{user}:pw@{address}&{options.format(certificate=certificate)}"
    if refusal:
        with pytest.raises(UnusableDatabase, match=refusal):
            await stored_revision(url)
    else:
        assert await stored_revision(url) is None


async def test_the_certificates_of_the_system_are_trusted(server, monkeypatch):
    address, certificate = server
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    assert await stored_revision(f"postgresql://plain:pw@{address}&sslrootcert=system") is None
