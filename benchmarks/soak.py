"""Half an hour of ``load`` at a gentler rate. Target: none late, and memory flat after warm-up.

The first third is the warm-up. Flat means that the median of the last third is at most 3% above
that of the second.

    python -m benchmarks.soak [SECONDS [INTERACTIONS_A_SECOND [MATCHES]]]
"""

import asyncio
import sys
from statistics import median

from benchmarks.load import MATCHES, run

FLAT = 1.03


async def main(seconds: int = 1800, rate: int = 30, matches: int = MATCHES) -> bool:
    late, _, memory = await run(seconds, rate, matches)
    third = len(memory) // 3
    second, last = median(memory[third:-third]), median(memory[-third:])
    print(
        f"Memory: {second:.0f} MB in the second third, {last:.0f} MB in the last = "
        f"{last / second:.3f}× (flat: at most {FLAT}×)"
    )
    return not late and last / second <= FLAT


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(*map(int, sys.argv[1:]))))
