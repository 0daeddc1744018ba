"""A bot process that starts in a fraction of the time, because its code is already loaded.

It inherits what ``preloaded`` holds, and nothing from any earlier bot.
"""

import asyncio
import multiprocessing
import os
import runpy
import sys

from tests.loopback import BotProcess

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "tests.process.preloaded"])


class ForkedBot(BotProcess):
    """Its ``program`` is ``-m`` and a module."""

    forks = True
    """If not, it starts in a new interpreter after all."""

    async def _spawn(self, command):
        if not self.forks:
            return await super()._spawn(command)
        self._log.touch()
        fork = _Fork(command[2:], self.folder, self._variables(), self._log)
        await asyncio.to_thread(fork.start)
        return fork


class _Fork(_FORKS.Process):
    """As much of asyncio's process as ``BotProcess`` uses."""

    def __init__(self, *arguments):
        super().__init__(target=_run, args=arguments, daemon=True)

    @property
    def returncode(self):
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        while self.exitcode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        return self.exitcode


def _run(arguments, folder, variables, log):
    with log.open("ab") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.argv = list(arguments)
    runpy.run_module(arguments[0], run_name="__main__")
