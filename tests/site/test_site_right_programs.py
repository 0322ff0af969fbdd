"""A program that the command accepts is accepted on the site, or else gets no verdict there."""

from pathlib import Path

import pytest
from helpers import gridwork
from site_fixtures import BITS, RIGHT, UNLIMITED, with_habits


def in_firefox_too(names, *chosen):
    return [pytest.param(one, marks=pytest.mark.firefox) if one in chosen else one for one in names]


@pytest.mark.parametrize("name", in_firefox_too(RIGHT, "exceptions.cpp", "memory.cpp"))
def test_everyday_habits_work_as_in_the_command(name, pupil_at, tmp_path):
    (tmp_path / name).write_text(with_habits(name))
    assert gridwork("judge", "queen", tmp_path / name, "--samples").returncode == 0
    pupil = pupil_at("queen")
    pupil.write(with_habits(name), name)
    assert pupil.press("Run").startswith("AC"), pupil.results


TREE = "#include <ext/pb_ds/assoc_container.hpp>\n__gnu_pbds::tree<int, int> t;\nint main() {}"
PRODUCT = (
    "int a[200000], m;\nint main() { std::cin >> m;\nstd::cout << (&a[m + 99999] - a) * 99999; }"
)
READ = "int read() { int a; std::cin >> a; return a; }\nint main() {\n"
OVERLOADS = (
    "int f(long) { return 0; }\nint f(long long) { return 1; }\nint main() { return f(0L); }"
)
OBSTACLES = {
    "tree.cpp": (BITS + TREE, "Line 3: A browser has no tree from pb_ds"),
    "product.cpp": (BITS + PRODUCT, "Line 4: Here a browser counts with 32 bits"),
    "array.cpp": (BITS + "int a[40000][40000];\nint main() {}", "Line 2: This device cannot"),
    "order.cpp": (BITS + READ + "auto [k, n] = std::pair(read(), read()); }", "Line 4: GCC works"),
    "overloads.cpp": (BITS + OVERLOADS, "Line 3: In a browser long and long long are one"),
    "queue.py": ("import queue\nqueue.Queue().get()", "Line 2: A browser cannot run threads"),
    "numpy.py": ("x = 1\nimport numpy", "Line 2: A browser has no numpy"),
    "lock.py": ("import multiprocessing\nmultiprocessing.Lock()", "Line 2: A browser"),
    "islice.py": ("import itertools\nitertools.islice([], 10**12)", "Line 2: Here a browser"),
    "stack.py": (
        UNLIMITED + "def f(n): return n and sum(map(f, [n - 1]))\nf(10**5)",
        "Line 3: This recursion",
    ),
}


@pytest.mark.parametrize("name", in_firefox_too(OBSTACLES, "stack.py", "lock.py"))
def test_a_limit_of_the_browser_gives_its_line_and_no_verdict(name, pupil_at):
    pupil, (text, start) = pupil_at("queen"), OBSTACLES[name]
    pupil.write(text, name)
    status = pupil.press("Judge")
    assert status.startswith(start) and f"gridwork judge queen queen{Path(name).suffix}" in status
    assert pupil.marked == [text.split("\n")[int(start[5]) - 1]]
