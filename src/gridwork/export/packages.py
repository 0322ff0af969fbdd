"""The files of each package format, as (name, bytes)."""

import io
import math
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from gridwork import layout, suite
from gridwork.contract import Problem
from gridwork.export.markup import html_statement, latex_statement
from gridwork.problems import LANGUAGES

Files = Iterator[tuple[str, bytes]]
Rights = dict[str, str]  # "license" and "rights_owner", those that were given

_CASE_SENSITIVE = "case_sensitive"  # or "wrong board" would pass
_VALIDATOR_MAIN = """

if __name__ == "__main__":
    import sys

    LAYOUT = {layout!r}
    FAULT = strict_fault(sys.stdin.buffer.read(), LAYOUT)
    if FAULT:
        print(ascii(FAULT), file=sys.stderr)
    sys.exit(43 if FAULT else 42)
"""


def kattis(problem: Problem, rights: Rights) -> Files:
    yield "problem.yaml", _legacy_metadata(problem, rights, "en")
    yield from _latex_statements(problem, "problem_statement")
    yield from _common(problem)


def icpc(problem: Problem, rights: Rights) -> Files:
    metadata = {
        "problem_format_version": "2025-09",
        "type": "pass-fail",
        "name": problem.title,
        "uuid": problem.uuid,
        "source": problem.origin["en"],
        **rights,
        "limits": {"time_limit": float(problem.seconds), "memory": problem.megabytes},
    }
    yield "problem.yaml", _yaml(metadata)
    for group in "sample", "secret":
        yield f"data/{group}/test_group.yaml", _yaml({"output_validator_args": [_CASE_SENSITIVE]})
    yield from _latex_statements(problem, "statement")
    yield from _common(problem)


def domjudge(problem: Problem, rights: Rights, language: str) -> Files:
    yield "problem.yaml", _legacy_metadata(problem, rights, language)
    yield "domjudge-problem.ini", f"timelimit = {problem.seconds}\n".encode()
    yield "problem.html", html_statement(problem, language).encode()
    yield from _common(problem)


def as_zip(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the bytes never change
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a Unix file anywhere
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def _legacy_metadata(problem: Problem, rights: Rights, language: str) -> bytes:
    metadata = {
        "name": problem.title[language],
        "uuid": problem.uuid,
        "source": problem.origin[language],
        **rights,
        "limits": {"memory": problem.megabytes},
        "validator_flags": _CASE_SENSITIVE,
    }
    return _yaml(metadata)


def _yaml(value: object) -> bytes:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=math.inf).encode()


def _latex_statements(problem: Problem, folder: str) -> Files:
    for language in LANGUAGES:
        yield f"{folder}/problem.{language}.tex", latex_statement(problem, language).encode()


def _common(problem: Problem) -> Files:
    validator = Path(layout.__file__).read_text("utf-8")
    validator += _VALIDATOR_MAIN.format(layout=problem.layout)
    yield "input_validators/validate.py", validator.encode()
    for source in problem.solutions("*"):
        yield f"submissions/{source.parent.name}/{source.name}", source.read_bytes()
    samples = len(problem.samples())
    for number, (name, text, answer) in enumerate(suite.texts(problem)):
        group = "sample" if number < samples else "secret"
        yield f"data/{group}/{name}.in", text
        yield f"data/{group}/{name}.ans", answer
