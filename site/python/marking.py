"""Answers the coach's page inside the judge's worker: it sorts a class's files, and marks them."""

import base64
import hashlib
import io
import json
import os
import shutil
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any

from browser_runner import Browser, BrowserProgram
from suites import open_suite

from gridwork.errors import InputError
from gridwork.formats.projects import ProjectFile
from gridwork.grading import spreadsheets, table
from gridwork.grading.collecting import Collection
from gridwork.grading.grader import Grader, Marked, Terms, beyond_a_browser
from gridwork.grading.pupils import Grounds
from gridwork.grading.results import Results
from gridwork.grading.review import Review
from gridwork.grading.studies import Study
from gridwork.grading.submissions import Submission, sort_out
from gridwork.judging.protocol import Program, Unsupported
from gridwork.wording.catalogues import translate
from gridwork.wording.errors import described

Reply = dict[str, object]

_CLASS = Path("/class")
_RUNNERS = {"Python": "python", "C++": "cpp"}


class _Store:
    """The page keeps the entries, so that marking goes on after a reload."""

    def __init__(self) -> None:
        self.entries, self.new = dict[str, str](), dict[str, str]()

    def get(self, key: str) -> bytes | None:
        text = self.entries.get(_digest(key))
        return None if text is None else text.encode()

    def put(self, key: str, data: bytes) -> None:
        self.entries[_digest(key)] = self.new[_digest(key)] = data.decode()


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Service:
    def __init__(self, settings_json: str, page: Any) -> None:
        settings, self._page, self._store = json.loads(settings_json), page, _Store()
        self._language, self._overlap = settings["language"], 0
        self._terms = Terms(
            [open_suite(one["name"], one["file"], page) for one in settings["problems"]]
        )
        self._build: str = settings["build"]  # it changes with the tools and the problems
        self._studies = dict[int, Study]()

    def receive(self, files: Any) -> None:
        """Replace the files in the current folder, where `Collection` reads them as from a disk."""
        # Python looks for modules in the current folder, and must never find a pupil's file.
        sys.path[:] = map(os.path.abspath, sys.path)
        os.chdir("/")
        shutil.rmtree(_CLASS, ignore_errors=True)
        for name, data in files:
            (path := _CLASS / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.to_bytes())
        os.chdir(_CLASS)

    async def answer(self, request_json: str) -> str:
        request = json.loads(request_json)
        try:
            if request["action"] == "mark":
                reply = await self._mark(request)
            else:
                reply = getattr(self, f"_{request['action']}")(request)
        except (InputError, OSError) as error:
            reply = {"error": translate(described(error), self._language)}
        return json.dumps(reply)

    def _sort(self, request: dict[str, Any]) -> Reply:
        """Read the files, which lie in the current folder, and recall what has been marked."""
        self._store.entries |= request["entries"]
        deadline = request["deadline"] and datetime.fromisoformat(request["deadline"])
        self._terms = self._terms._replace(
            deadline=deadline, page_language=self._language if request["studies"] else None
        )
        grounds = Grounds(
            request["byFolder"], None, self._terms.mentions, request["pupils"], request["problems"]
        )
        found = sort_out(Collection(sorted(Path().iterdir()), is_lenient=True), grounds)
        self._results, self._studies = Results(self._terms, found), {}
        self._grader, programs = Grader(self._terms, self, self._store), []
        for number, one in enumerate(self._results.submissions):
            runner = None if one.parts else _RUNNERS.get(one.program.language or "")
            if recalled := self._recalled(one) if runner else self._beyond(one):
                self._record(number, recalled)
            programs.append(
                {
                    "name": one.program.name,
                    "short": self._results.short(one.program.name),
                    "sender": one.program.sender,
                    "pupil": one.pupil,
                    "problem": self._grader.expected(one),
                    "isHandIn": one.program.sender != one.program.name,
                    "runner": None if recalled else runner,
                }
            )
        skipped = [translate(one.sentence, self._language) for one in self._results.skipped]
        return {"programs": programs, "skipped": skipped, **self._table()}

    async def _mark(self, request: dict[str, Any]) -> Reply:
        number, self._overlap = request["number"], request["overlap"]
        submission = self._results.submissions[number]
        try:
            marked = (
                self._beyond(submission)
                if request["hasFailed"]
                else await self._grader.marked(submission)
            )
        except Unsupported as lack:
            marked = self._beyond(submission, lack.line)
            self._store.put(self._lack_key(submission), json.dumps(lack.line).encode())
        self._record(number, marked)
        entries, self._store.new = self._store.new, {}
        return {"entries": entries, **self._table()}

    def _lack_key(self, submission: Submission) -> str:
        return repr(("lack", self._build, self._grader.expected(submission), submission.files))

    def _recalled(self, submission: Submission) -> Marked | None:
        if line := self._store.get(self._lack_key(submission)):
            return self._beyond(submission, json.loads(line))
        return self._grader.recalled(submission)

    def _beyond(self, submission: Submission, line: int | None = None) -> Marked:
        problem = self._grader.expected(submission)
        return beyond_a_browser(submission, problem, self._terms, line)

    def _record(self, number: int, marked: Marked) -> None:
        self._results.marks[number] = marked.mark
        if marked.study:
            self._studies[number] = marked.study

    def _table(self) -> Reply:
        rows = table.pupils(self._results, self._language)
        width, marks = len(self._results.problems) + 3, self._results.marks
        states = {
            number: [mark.verdict, mark.score, mark.summary[self._language]]
            for number, mark in marks.items()
        }
        return {"table": [row[:width] for row in rows], "marks": states}

    def _spreadsheet(self, _: object) -> Reply:
        data = spreadsheets.writer_for(Path("marks.xlsx"))(self._results, self._language)
        return {"data": base64.b64encode(data).decode()}

    def _review(self, _: object) -> Reply:
        files = dict(Review(self._results, self._studies.get, self._language).files())
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
            for name, data in files.items():
                packed.writestr(name, data)
        pages = {name: data.decode() for name, data in files.items()}
        return {"pages": pages, "data": base64.b64encode(archive.getvalue()).decode()}

    # The grader's runner.

    @contextmanager
    def opened(self, name: str, files: dict[str, bytes]) -> Iterator[Program]:
        program = ProjectFile(PurePosixPath(name), files[name])
        name = name if name.endswith(program.suffix) else program.path.stem + program.suffix
        browser = Browser(self._page, self._overlap, [suite.limits for suite in self._terms.suites])
        yield BrowserProgram(browser, name, program.text.replace("\r\n", "\n"))

    def conditions(self, name: str, data: bytes) -> str:
        return self._build
