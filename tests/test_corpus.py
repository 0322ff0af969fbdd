"""Learners' programs as data: each source in corpus/ must get what expected.toml says of it."""

import tomllib
from pathlib import Path

import pytest
from helpers import judge, kept_tests, require

from gridwork import problems
from gridwork.diagnosis.evidence import Cost
from gridwork.judging.selection import select
from gridwork.running.programs import Source
from gridwork.running.workspace import Host

CORPUS = Path(__file__).parent / "corpus"
EXPECTED = tomllib.loads((CORPUS / "expected.toml").read_text("utf-8"))
HOST = Host()


def test_every_program_is_listed():
    assert {path.name for path in CORPUS.glob("*_*.*") if path.is_file()} == set(EXPECTED)


@pytest.mark.toolchain
@pytest.mark.parametrize("name", EXPECTED)
def test_a_program_gets_its_verdict_and_its_findings(name):
    require({".py": "python3", ".cpp": "g++", ".pas": "fpc"}[Path(name).suffix])
    expected, problem = EXPECTED[name], problems.load(name.partition("_")[0])
    chosen = select(kept_tests(problem.name), expected.get("samples", False), [])
    ceiling = Cost.SURVEY if expected.get("quick") else Cost.SEARCH
    report = judge(
        problem,
        Source(CORPUS / name, host=HOST),
        None,
        None,
        ceiling,
        chosen=chosen,
        score=expected.get("quick", False),
    )
    HOST.precompile()
    assert report.verdict in expected["verdict"].split(" or ")
    assert [f"{one.kind} {one.line or '-'}" for one in report.findings] == expected["findings"]
    assert expected.get("says", "") in " ".join(one.text for one in report.findings)
