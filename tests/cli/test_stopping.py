import subprocess
import sys
from pathlib import Path

# As on Windows, the loop takes no signal handlers. `run` has set one that exits at once.
PROGRAM = """
import asyncio, signal, sys
from bot.cli.setup import serve_until_stopped

def unsupported(*arguments):
    raise NotImplementedError

async def serve():
    move = asyncio.create_task(asyncio.sleep(0.2, "The move was finished."))
    try:
        asyncio.get_running_loop().call_soon(signal.raise_signal, signal.SIGINT)
        await asyncio.Event().wait()
    finally:
        print(await move)

asyncio.SelectorEventLoop.add_signal_handler = unsupported
signal.signal(signal.SIGINT, lambda *_: sys.exit(0))
serve_until_stopped(serve)
"""


def test_ctrl_c_lets_work_in_hand_finish_where_the_loop_takes_no_signals():
    command, checkout = [sys.executable, "-c", PROGRAM], Path(__file__).parents[2]
    done = subprocess.run(command, capture_output=True, text=True, cwd=checkout, timeout=90)
    assert (done.returncode, done.stdout, done.stderr) == (0, "The move was finished.\n", "")
