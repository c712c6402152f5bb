"""Prints the no-guess boards per CPU-second of the faster of ms_toollib's two generators.

Arguments: width, height, mines, and the CPU-seconds to give each generator.
"""

import random
import sys
import time
from collections.abc import Callable

import ms_toollib

# The generator that draws boards until one is solvable would never return on a dense board.
MOST_DRAWS = 20


def rate(generate: Callable[..., tuple[object, bool]], *limits: int) -> float:
    width, height, mines = map(int, sys.argv[1:4])
    start = time.process_time()
    made = 0
    while (spent := time.process_time() - start) < float(sys.argv[4]):
        row, column = divmod(int(random.random() * width * height), width)
        _, solvable = generate(height, width, mines, row, column, *limits)
        made += solvable
    return made / spent


drawn = rate(ms_toollib.laymine_solvable, MOST_DRAWS)
adjusted = rate(ms_toollib.laymine_solvable_adjust)
print(max(drawn, adjusted))
