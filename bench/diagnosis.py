"""A whole diagnosis of each program in the tests' corpus, beside the judging of a right one."""

from pathlib import Path
from statistics import median

from bench.measure import GRIDWORK, against, alternate, reported, row, table
from bench.peers import with_empty_cache
from gridwork import problems

CORPUS = Path(__file__).parent.parent / "tests" / "corpus"
LONGEST = 5


def right_program(source, folder):
    if source.suffix != ".pas":
        return problems.load(source.name.partition("_")[0]).accepted(source.suffix)
    text = (CORPUS / "queen_off_by_one.pas").read_text().replace("3 to count", "2 to count")
    (folder / "queen.pas").write_text(text)
    return folder / "queen.pas"


def run(folder):
    firsts, waits = {}, []
    for source in sorted(CORPUS.glob("*_*.*")):
        name, right = source.name.partition("_")[0], right_program(source, folder)
        if right not in firsts:
            judge = [GRIDWORK, "judge", name, right]
            (costs,) = alternate((with_empty_cache(folder, judge),), rounds=3)
            firsts[right] = median(cost.seconds for cost in costs)
        # A learner's cache already holds the tests and the compiled headers.
        reported("judge", name, source, "--samples")
        report, seconds = reported("judge", name, source)
        if report["verdict"] != "AC":
            waits.append((seconds / firsts[right], seconds, source.name))
    waits.sort(reverse=True)
    table("A whole diagnosis", "Seconds", "To a first judging")
    for times, seconds, name in waits[:LONGEST]:
        row(name, f"{seconds:.1f} s", against(times, 5))
    times, seconds, _ = waits[len(waits) // 2]
    row(f"The median of {len(waits)}", f"{seconds:.1f} s", against(times, 1.5))
