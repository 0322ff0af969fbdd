"""The order of findings, and what the judge can do for a problem that is only its tests."""

import asyncio
import json
import re
from contextlib import nullcontext

import pytest
from fakes import LIMITS, wrong_when
from helpers import ROOT, Seen, filled, kept_tests

import gridwork
from gridwork.core.waiting import completed
from gridwork.diagnosis.findings import Finding, Fix, Place, Role, fact
from gridwork.diagnosis.pipeline import examine
from gridwork.diagnosis.ranking import ranked
from gridwork.diagnosis.repair.edits import Slip
from gridwork.judging.crashes import Fault
from gridwork.judging.judge import Options
from gridwork.judging.protocol import Program, Runnable
from gridwork.judging.tests import Suite, Test
from gridwork.judging.verdicts import Verdict
from gridwork.reports.data import as_json
from gridwork.reports.findings import SENTENCES, sentence
from gridwork.reports.text import as_text
from gridwork.running.programs import Source


def found(text):
    """Make a finding from its kind, its role and its line. A repair's kind ends in a plus."""
    kind, role, *line = text.split()
    fix = Fix(Slip.SIGN, "", 0, True) if kind.endswith("+") else None
    place = Place("a.py", int(line[0]), "") if line else None
    return Finding(kind.rstrip("+"), [fact(text)], place, Role[role], fix)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("exception SYMPTOM 9, repair+ CAUSE 3", "repair 3"),
        ("exception SYMPTOM 3, repair+ CAUSE 3", "exception 3"),
        ("exception SYMPTOM 3, overflow+ CAUSE 3", "overflow 3"),
        ("files REMARK 1, exception SYMPTOM 9, hint CAUSE", "hint None, exception 9, files 1"),
        ("exception SYMPTOM 9, exception SYMPTOM 4, unsteady LAST_RESORT", "exception 4"),
        ("files REMARK 1, unsteady LAST_RESORT, fixed LAST_RESORT", "unsteady None, files 1"),
    ],
)
def test_causes_come_first_and_drop_their_symptoms(given, kept):
    result = ranked(list(map(found, given.split(", "))))
    assert ", ".join(f"{one.kind} {one.place and one.place.line}" for one in result) == kept


def test_every_fact_has_its_sentence():
    sources = (ROOT / "src/gridwork/diagnosis").rglob("*.py")
    names = {
        name for path in sources for name in re.findall(r'fact\("(.+?)"', path.read_text("utf-8"))
    }
    assert len(names) > 40
    assert {*names, *Slip, *Fault} - set(SENTENCES) == {Fault.MEMORY}  # that is a verdict
    assert sentence(fact("new", count=3)) == "new, count = 3"


class AnyOrder(Suite):
    def check(self, test, output):
        is_right = sorted(output.split()) == sorted(test.expected.split())
        return Verdict.AC if is_right else Verdict.WA, None


@pytest.mark.parametrize(
    ("kind", "line", "verdict", "findings"),
    [
        (AnyOrder, "print(*words[::-1])", "AC", []),
        (Suite, "print(*words[1:])", "WA", [("repair", 2)]),
        (Suite, "print(json.loads(words))", "RE", [("exception", 2)]),
    ],
)
def test_a_problem_may_be_only_its_tests(kind, line, verdict, findings, tmp_path):
    texts = b"to be\n", b"or not to be\n", "быть или нет\n".encode()
    suite = kind([Test(text, text, f"{at}", 1) for at, text in enumerate(texts)], LIMITS)
    source = Source(filled(tmp_path, {"a.py": f"words = input().split()\n{line}\n"}) / "a.py")
    seen = Seen(completed(examine(suite, source, LIMITS, Options(score=True))))
    assert (seen.verdict, seen.score) == (verdict, 100 if verdict == "AC" else 0)
    assert [(one.kind, one.line) for one in seen.findings] == findings
    assert json.loads(json.dumps(as_json(seen.report, seen.view)))["verdict"] == verdict
    assert f"Score: {seen.score} of 100" in as_text(seen.report, seen.view)


class Waiting(Program, Runnable):
    """A runner that answers only later, as a browser's does."""

    def __init__(self, fake):
        self.fake = fake

    async def prepared(self, limits):
        await asyncio.sleep(0)
        return nullcontext(self)

    async def run(self, text, limits):
        await asyncio.sleep(0)
        return self.fake.run(text, limits)


def test_a_runner_may_answer_later_and_the_library_works_inside_an_event_loop():
    async def both():
        fake, suite = wrong_when("queen", lambda case: case.cells > 4), kept_tests("queen")
        report = await examine(suite, Waiting(fake), LIMITS, Options())
        return report.counterexample.test.size, gridwork.judge("queen", lambda text: "1").verdict

    assert asyncio.run(both()) == (5, "WA")
