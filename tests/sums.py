"""One small problem, in each form that gridwork reads: given n and n numbers, print their sum."""

import re

from helpers import assert_refused

RIGHT = "input()\nprint(sum(map(int, input().split())))\n"
UNSIGNED = "input()\nprint(sum(abs(int(one)) for one in input().split()))\n"
CRASHING = "raise ValueError('out of order')\n"
VALIDATOR = """\
import sys
first, second = sys.stdin.read().splitlines()
assert 2 <= int(first) == len(second.split()), "a wrong count"
assert all(0 < abs(int(one)) < 100 for one in second.split()), "a wrong number"
"""
GENERATOR = """\
import sys
seed = int(sys.argv[1])
print(5)
print(11, 12, seed % 90 + 1, -14 if seed % 4 == 0 else 14, 15)
"""
CASES = {"1": ("2\n1 2\n", "3\n"), "2": ("3\n4 5 6\n", "15\n"), "3": ("4\n7 -8 9 1\n", "9\n")}


def right(text):
    return f"{sum(map(int, text.split()[1:]))}\n"


def unsigned(text):
    return right(text.replace("-", ""))


def wrong_on(*names):
    """A function that is right on all but these of the CASES."""
    return lambda text: "0" if text in [CASES[name][0] for name in names] else right(text)


def generated(seed):
    return f"5\n11 12 {seed % 90 + 1} {-14 if seed % 4 == 0 else 14} 15\n"


def pairs(given, answer, names=CASES):
    """The files of these CASES, named by two patterns."""
    return {
        pattern.format(name): text
        for name in names
        for pattern, text in zip((given, answer), CASES[name], strict=True)
    }


def without(files, *starts):
    return {name: text for name, text in files.items() if not name.startswith(starts)}


def assert_one_sentence(result, *causes):
    assert_refused(result, *causes)
    assert re.fullmatch(r"gridwork[^\n]*\n", result.stderr) and ". " not in result.stderr


PLAIN = pairs("tests/{}.in", "tests/{}.out")
LEGACY = {
    "problem.yaml": "name: Sums\nlimits:\n  memory: 300\n",
    ".timelimit": "7\n",
    **pairs("data/sample/{}.in", "data/sample/{}.ans", "1"),
    **pairs("data/secret/a/{}.in", "data/secret/a/{}.ans", "2"),
    **pairs("data/secret/b/{}.in", "data/secret/b/{}.ans", "3"),
}
CURRENT = without(LEGACY, ".timelimit") | {
    "problem.yaml": "problem_format_version: 2025-09\nlimits:\n  time_limit: 7\n  memory: 300\n"
}
MANIFEST = """\
<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sums">
  <names><name language="english" value="Sums"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>7000</time-limit>
      <memory-limit>314572800</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test group="first" points="10" sample="true"/>
        <test group="first" points="20"/>
        <test group="second" points="70"/>
      </tests>
      <groups>
        <group name="first" points-policy="each-test"/>
        <group name="second" points-policy="complete-group">
          <dependencies><dependency group="first"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <assets>
    <checker name="std::ncmp.cpp"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/wa.py" type="python.3"/></solution>
      <solution tag="main"><source path="solutions/ok.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>
"""
POLYGON = {
    "problem.xml": MANIFEST,
    "files/val.py": VALIDATOR,
    "solutions/ok.py": RIGHT,
    "solutions/wa.py": UNSIGNED,
    **pairs("tests/0{}", "tests/0{}.a"),
}


def polygon_with(old, new):
    assert old in MANIFEST
    return POLYGON | {"problem.xml": MANIFEST.replace(old, new)}
