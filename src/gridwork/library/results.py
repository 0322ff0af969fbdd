"""What the public `judge` and `grade` return. Only the names without an underscore are public."""

import json
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from gridwork.core.files import write_file
from gridwork.diagnosis import report as diagnosis
from gridwork.errors import InputError
from gridwork.grading import spreadsheets, table
from gridwork.grading.results import Results
from gridwork.reports.data import as_json
from gridwork.reports.text import as_text
from gridwork.reports.view import View
from gridwork.wording import LANGUAGES
from gridwork.wording.catalogues import translate

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Counterexample:
    """An input on which a program fails, its right answer, and what the program printed."""

    input: str
    expected: str
    got: str
    stderr: str  # only the start and the end of a long text


class Report:
    """The result of `gridwork.judge`: a verdict such as "AC" or "WA", and the points earned."""

    def __init__(self, report: diagnosis.Report, show_fix: bool) -> None:
        self._report, self._show_fix = report, show_fix
        texts = self.as_dict()["counterexample"]
        self.verdict: str = report.verdict.value
        self.score: float | None = report.score  # None if only chosen tests were run
        self.counterexample = Counterexample(**texts) if texts else None

    def __repr__(self) -> str:
        return f"<Report verdict={self.verdict} score={self.score}>"

    def text(self, lang: str = "en") -> str:
        """Return what `gridwork judge --score` prints into a pipe, in "en" or "ru"."""
        return as_text(self._report, self._view(lang))

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """Return the object that `gridwork judge --score --json` prints."""
        return _plain(as_json(self._report, self._view(lang)))

    def _view(self, lang: str) -> View:
        say = partial(translate, language=_checked(lang))
        return View(self._report, say, self._report.suite.name, self._show_fix)


class Marks:
    """The result of `gridwork.grade`."""

    def __init__(self, results: Results) -> None:
        self._results = results

    def __repr__(self) -> str:
        return f"<Marks of {len(self._results.marks)} programs>"

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """Return the object that `gridwork grade --json` prints."""
        return _plain(table.as_json(self._results, _checked(lang)))

    def write(self, path: StrPath, lang: str = "en", *, overwrite: bool = False) -> None:
        """Write the table as .csv or .xlsx. An existing file is replaced only with `overwrite`."""
        data = spreadsheets.writer_for(Path(path))(self._results, _checked(lang))
        if os.path.exists(path) and not overwrite:
            raise InputError(f"{path} exists; pass overwrite=True to replace it")
        write_file(Path(path), [data])


def _checked(lang: str) -> str:
    if lang not in LANGUAGES:
        raise InputError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}")
    return lang


def _plain(data: dict[str, object]) -> dict[str, Any]:
    """Replace the package's private enumerations and messages with ordinary strings."""
    return dict(json.loads(json.dumps(data)))
