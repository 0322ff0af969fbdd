"""A study is what the review shows of one failed program. It names no command."""

import json
import re
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from gridwork.diagnosis.report import Report
from gridwork.page.plain import case_html
from gridwork.page.report import case_page
from gridwork.reports.view import View
from gridwork.wording.catalogues import for_page


class Study(NamedTuple):
    summary: str
    paragraphs: list[str]
    lines: list[int]  # those to mark in the source
    compiler_output: str
    case: str  # the counterexample, as HTML
    replay: str  # a whole page, if the problem has a replay


def study_of(report: Report, file: str, language: str) -> Study:
    view, problem = View(report, partial(for_page, language=language)), report.suite.problem
    main = view.main

    def unnamed(text: str) -> str:
        """A file's name is often its pupil's, which the class must not see."""
        return re.sub(
            rf"(?<![\w.]){re.escape(file)}(?![\w.])", "main" + PurePath(file).suffix, text
        )

    view.compiler_output = unnamed(view.compiler_output)
    for found in view.findings:
        found.text = unnamed(found.text)
    if main:
        main.stderr = unnamed(main.stderr)
    replay = case_page(problem, report, view, main, "", language) if problem and main else b""
    paragraphs, case = (
        view.paragraphs(main.why if main else ""),
        case_html(main, view) if main else "",
    )
    return Study(
        view.summary, paragraphs, view.marked_lines, view.compiler_output, case, replay.decode()
    )


def encode(study: Study) -> bytes:
    return json.dumps(study).encode()


def decode(data: bytes) -> Study:
    return Study(*json.loads(data))
