"""Runs a Python generator so that it makes a small input: small_draws.py FILE MOST DRAWS SEED.

Each of its first DRAWS choices among whole numbers falls on one of the MOST lowest values or, in a
range that holds zero, near zero. Any such choice could have come by chance, so the input is still
one that the generator makes.
"""

from __future__ import annotations

import os
import random
import sys
from typing import Any

_, file, most, draws, seed = sys.argv
left = int(draws)
usual_below, usual_range = getattr(random.Random, "_randbelow"), random.Random.randrange  # noqa: B009


def below(self: random.Random, count: int) -> Any:
    global left
    left -= 1  # they run out, as a loop may wait for a value that has not been drawn yet
    return usual_below(self, min(count, int(most)) if left >= 0 else count)


def in_range(self: random.Random, start: int, stop: int | None = None, step: int = 1) -> int:
    if left > 0 and stop is not None and step == 1 and start < 0 < stop:
        start = max(start, -(int(most) // 2))
    return usual_range(self, start, stop, step)


for name, method in ("_randbelow", below), ("randrange", in_range):
    setattr(random.Random, name, method)
vars(random)["randrange"] = vars(random)["_inst"].randrange
random.seed(int(seed))
sys.argv = [os.path.join(os.path.dirname(__file__), file), seed]
with open(sys.argv[0], "rb") as source:
    code = compile(source.read(), sys.argv[0], "exec", dont_inherit=True)
exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
