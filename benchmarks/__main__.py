"""Runs every benchmark but the soak, or those named, each in a process of its own."""

import os
import platform
import subprocess
import sys

NAMES = (
    *("startup", "pictures", "ntt_opening", "tactix_table", "dice", "ladder", "move_cpu", "burst"),
    *(
        "scale",
        "piles",
        "puzzles",
        "storage",
        "pairing",
        "arena",
        "voids",
        "league",
        "memory",
        "servers",
        "floods",
        "deadlines",
        "load",
        "ntt_large",
        "tactix_large",
    ),
)
ONLY_BY_NAME = ("soak",)

if unknown := set(sys.argv[1:]) - {*NAMES, *ONLY_BY_NAME}:
    known = ", ".join(NAMES + ONLY_BY_NAME)
    sys.exit(f"No benchmark is called {', '.join(unknown)}; there are {known}.")
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
failed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
