"""How the cost of reading a user's text grows with its size, and the memory for a long output."""

import resource
import subprocess
import time
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

from bench.measure import GRIDWORK, Cost, against, measure, row, table
from gridwork import problems
from gridwork.diagnosis.detectors import compiling, large_arrays
from gridwork.diagnosis.evidence import Cost as Ceiling
from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.repair.python_edits import python_edits
from gridwork.errors import InputError
from gridwork.formats.languages import languages_in
from gridwork.formats.reading import read_case
from gridwork.judging.crashes import read_crash
from gridwork.judging.protocol import CompileError, Limits, Listing
from gridwork.judging.result import Result

MOST_GROWTH, MOST_MEGABYTES = 13, 400
OUTPUT_BYTES = 32 << 20
QUEEN = problems.load("queen")
SHAPES = {
    "one-digit values": b"1 ",
    "two-digit values": b"12\n",
    "one token": b"7",
    "blank lines": b"\n",
    "letters": b"ab cd\n",
    "not UTF-8": b"\xff\xfe ",
}
# This program is right on an input below a given size, and otherwise repeats a fragment.
PRINTER = """
#include <bits/stdc++.h>
#include <sys/stat.h>
#include "ACCEPTED"
__attribute__((constructor)) void before_main(int, char **words) {
    struct stat input;
    fstat(0, &input);
    if (input.st_size < atol(words[1])) return;
    std::string block;
    while (block.size() < 60000)
        for (char **byte = words + 3; *byte; byte++) block += char(atoi(*byte));
    for (size_t left = atol(words[2]); left;)
        left -= fwrite(block.data(), 1, std::min(left, block.size()), stdout);
    exit(0);
}
"""


def source(name, text, message="error: too large"):
    languages_in(Path("notes.txt"), text.encode())
    listing = Listing(name, text.split("\n"), Path(name).suffix)
    program, result = (
        SimpleNamespace(listing=lambda: listing),
        Result("CE", CompileError(message, name)),
    )
    evidence = Evidence(None, program, Limits(1, 256), None, result, Ceiling.NOTHING, None)
    return [*large_arrays.refused_array(evidence), *compiling.foreign_habits(evidence)]


def compiler_output(text):
    source("a.cpp", "int main() {}", text)


def errors(text):
    read_crash(1, f"a.cpp:1\n{text}".encode(), "a.cpp", is_checked=True)


def input_file(text):
    with suppress(InputError):
        read_case(f"2 2 1\n{text}".encode(), QUEEN.layout)


def edits(text):
    list(islice(python_edits(f"table = [{text.rpartition(',')[0]}]"), 4000))


# For each kind of text: its reader, the larger size, and the fragments that are repeated.
READERS = {
    "C++ source": (partial(source, "a.cpp"), 200_000, ["\n", "/* ", "a b= ", '"\\', "[9]"]),
    "Pascal source": (partial(source, "a.pas"), 200_000, ["{", "(* ", "loop ", "a:array["]),
    "Compiler's message": (compiler_output, 300_000, ["a", "error: operator>>char *", "error\n"]),
    "Standard error": (errors, 300_000, ["Traceback a\n", "line 1 of ", "integer overflow: "]),
    "Input file": (input_file, 10**7, ["\n", " ", "1", ",", '";\n', "я"]),
    "Python table, for edits": (edits, 20_000, ["1, ", "a, "]),
}


def reading_seconds(reader, fragment, size):
    text, times = fragment * (size // len(fragment)), []
    for _ in range(3):
        start = time.process_time()
        reader(text)
        times.append(time.process_time() - start)
    return min(times)


def command_cost(*words, code):
    """The CPU time of a command with all that it starts, and its largest process's memory."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = measure([GRIDWORK, *words], code=code).megabytes
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, megabytes)


def growth(small, large):
    return f"{small:.3f} → {large:.3f} s", against(large / small, MOST_GROWTH)


def texts(_):
    table("Text", "Larger size", "Slowest fragment", "Time", "Growth")
    for name, (reader, size, fragments) in READERS.items():
        large, slowest = max((reading_seconds(reader, one, size), one) for one in fragments)
        small = reading_seconds(reader, slowest, size // 10)
        row(name, f"{size:,}", f"`{slowest!r}`", *growth(small, large))


def classes(folder):
    table("`grade` with one more file", "Time", "Growth")
    right = next(one for one in QUEEN.solutions("accepted") if one.suffix == ".py").read_text()
    for name, text in ("notes.txt", "\n"), ("queen.cpp", "/* "):
        seconds = []
        for count in 6_000, 60_000:
            (pupils := folder / f"class-{name}-{count}" / "Ivanov").mkdir(parents=True)
            (pupils / name).write_text(text * count)
            (pupils.parent / "Petrov.py").write_text(f"{right}# {pupils.parent.name}\n")
            seconds.append(command_cost("grade", "queen", pupils.parent, code=0).seconds)
        row(f"`{name}` of 6,000 → 60,000 times `{text!r}`", *growth(*seconds))


def printer(folder, name):
    accepted = next(
        one for one in problems.load(name).solutions("accepted") if one.suffix == ".cpp"
    )
    (binary := folder / name / "printer").parent.mkdir()
    code = PRINTER.replace("ACCEPTED", str(accepted)).encode()
    subprocess.run(["g++", "-O2", "-w", "-xc++", "-", "-o", binary], input=code, check=True)
    return binary


def outputs(folder):
    table("Wrong output of 3.2 → 32 MB", "Printed on", "Time", "Growth", "Peak memory")
    options = "--json", "--html", folder / "page.html"
    for name, where, least in ("queen", "every input", 0), ("dance", "large tests", 3 * 10**6):
        binary = printer(folder, name)
        for shape, fragment in SHAPES.items():
            small, large = (
                command_cost("judge", name, *options, "--", binary, *map(str, words), code=1)
                for words in [(least, OUTPUT_BYTES // part, *fragment) for part in (10, 1)]
            )
            memory = against(max(small.megabytes, large.megabytes), MOST_MEGABYTES, " MB")
            row(f"{name}, {shape}", where, *growth(small.seconds, large.seconds), memory)


def run(folder):
    for part in texts, classes, outputs:
        part(folder)
