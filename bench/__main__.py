"""The benchmark: `python -m bench [PART...]`. Targets are ratios within one run."""

import argparse
import compileall
import os
import platform
import re
import tempfile
from importlib import import_module
from pathlib import Path

import numpy as np

import gridwork

TIMED = ["solve", "costs", "judge", "peers", "grade", "counterexamples", "waiting", "pages"]
TIMED += ["diagnosis", "growth", "packages", "site", "week"]
PARTS = [*TIMED, "slow", "mutants", "site_verdicts"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
chosen = parser.parse_args().parts or TIMED
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

# As pip does when it installs.
compileall.compile_dir(Path(gridwork.__file__).parent, quiet=1, rx=re.compile("solutions"))
print(f"{platform.platform()}, Python {platform.python_version()}, NumPy {np.__version__}")
for part in chosen:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRIDWORK_CACHE"] = str(Path(folder, "cache"))
        import_module(f"bench.{part}").run(Path(folder))
