"""A bot process that can reach only the loopback server."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


class BotProcess:
    def __init__(
        self,
        discord,
        folder,
        *arguments,
        database=None,
        environment=None,
        shards=None,
        program=("-m", "bot", "run"),
        executable=sys.executable,
    ):
        """``shards`` is how many this process runs, if not all that the server recommends."""
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = database or self.folder / "nttbot.sqlite3"
        self.environment = dict(environment or {})
        self._discord = discord
        self._command = (executable, *program, *arguments)
        self._shards = shards or discord.shards
        self._log = self.folder / "bot.log"
        self._process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def log(self):
        """Standard output and error, of every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    async def launch(self):
        """Starts the process and does not wait for it to connect."""
        if self.running:
            raise RuntimeError("The bot is already running.")
        self._process = await self._spawn(self._command)

    async def _spawn(self, command):
        with self._log.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *command,
                cwd=self.folder,
                env=self._variables(),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self, seconds=60):
        """Start the processes of one server one after another: it counts their shards together."""
        discord = self._discord
        wanted = discord.gateway.identifies + self._shards

        def connected():
            return discord.gateway.identifies >= wanted and discord.commands

        await self.launch()
        with contextlib.suppress(TimeoutError):
            await discord.until(lambda: connected() or not self.running, seconds)
        if not (connected() and self.running):
            status = await self.kill()
            raise RuntimeError(f"The bot did not connect (status {status}):\n{self.log[-4000:]}")

    async def stop(self, seconds=90):
        self._signal(signal.SIGTERM)
        return await self.wait(seconds)

    async def kill(self):
        self._signal(signal.SIGKILL)
        return await self._process.wait()

    async def wait(self, seconds=90):
        """The exit status. A process that outstays ``seconds`` is killed, and that is an error."""
        try:
            return await asyncio.wait_for(self._process.wait(), seconds)
        except TimeoutError:
            await self.kill()
            raise TimeoutError(f"The bot did not exit:\n{self.log[-4000:]}") from None

    def _signal(self, number):
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                self._process.send_signal(number)

    def _variables(self):
        inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith("NTTBOT_")}
        return {
            **inherited,
            "PYTHONPATH": str(CHECKOUT),
            "PYTHONUNBUFFERED": "1",
            "XDG_CONFIG_HOME": str(self.folder),  # Keeps the developer's own settings out.
            "XDG_DATA_HOME": str(self.folder),  # Where PostgreSQL is backed up before a migration.
            "DISCORD_TOKEN": self._discord.token,
            "NTTBOT_DATABASE__URL": str(self.database),
            **self.environment,
            # Last, so that nothing can point the process at the real Discord.
            "NTTBOT_DISCORD__API_URL": self._discord.api_url,
            "NTTBOT_DISCORD__GATEWAY_URL": self._discord.gateway_url,
        }
