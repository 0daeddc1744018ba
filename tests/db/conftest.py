import os
import shutil
import socket
import subprocess
import time
from urllib.parse import urlsplit

import pytest

from tests.db.relay import Relay, moved_to


@pytest.fixture
async def relay(postgres_url):
    async with Relay(postgres_url) as opened:
        yield opened


@pytest.fixture
def pgbouncer(postgres_url, tmp_path):
    """Starts PgBouncer with its stock settings, or the given ones, and returns its URL."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    server, started = urlsplit(postgres_url), []

    def start(settings=""):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        login = f"user={server.username}" + (
            f" password={server.password}" if server.password else ""
        )
        (config := tmp_path / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port or 5432} {login}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\n{settings}\n"
        )
        not_root = ["--user", "nobody"] if os.geteuid() == 0 else []
        started.append(subprocess.Popen([program, "--quiet", *not_root, config]))
        while started[-1].poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return moved_to(postgres_url, port)
            time.sleep(0.02)
        pytest.fail("PgBouncer did not start")

    yield start
    for process in started:
        process.kill()
        process.wait()
