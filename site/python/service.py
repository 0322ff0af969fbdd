"""Answers the page's requests inside the judge's worker: judge, run, explain and replay."""

import gc
import json
import time
from dataclasses import is_dataclass
from typing import Any

from browser_runner import Browser, BrowserProgram
from suites import open_suite

from gridwork.core.contract import Problem
from gridwork.core.messages import Message
from gridwork.diagnosis.pipeline import examine
from gridwork.diagnosis.report import Observer, Report
from gridwork.errors import InputError, ProblemFault
from gridwork.formats.printing import format_answer
from gridwork.formats.text import as_utf8
from gridwork.judging.examiner import Trial
from gridwork.judging.judge import Options
from gridwork.judging.protocol import Unsupported
from gridwork.judging.result import Stage
from gridwork.judging.tests import Test
from gridwork.page import render_page
from gridwork.page.report import case_page
from gridwork.reports import words
from gridwork.reports.view import View
from gridwork.wording.catalogues import for_page

Reply = dict[str, object]

_PROGRESS_SECONDS = 0.1  # the page needs no more than ten updates a second
_EDITABLE_BYTES = 50_000  # a longer input would freeze the page's text field


class Service(Observer):
    """Serves one problem in one language. It keeps the tests, and the last report for replays."""

    def __init__(self, settings_json: str, page: Any) -> None:
        settings, self._page = json.loads(settings_json), page
        (problem,), self._language = settings["problems"], settings["language"]
        self._tests = open_suite(problem["name"], problem["file"], page)
        self._report, self._stage, self._posted = Report(), Stage.COMPILING, 0.0
        self._say(Message("input"))  # loads the catalogue before anyone is waiting

    @property
    def _problem(self) -> Problem:
        assert self._tests.problem, "the page offers explanations only for our own problems"
        return self._tests.problem

    def _post(self, news: Reply) -> None:
        self._page.tell(json.dumps(news))

    async def answer(self, request_json: str) -> str:
        request = json.loads(request_json)
        try:
            if request["action"] == "decode":
                reply: Reply = {"text": as_utf8(bytes(request["bytes"])).decode()}
            elif request["action"] == "explain":
                reply = self._explain(request["input"])
            elif request["action"] == "replay":
                reply = self._replay(request)
            else:
                reply = await self._judge(request)
        except ProblemFault as error:
            reply = {"fault": self._say(error.args[0])}
        except InputError as error:
            reply = {"error": self._say(error.args[0])}
        except Unsupported as obstacle:
            reply = {
                "obstacle": {"lack": obstacle.lack, "line": obstacle.line, "name": obstacle.name}
            }
        return json.dumps(reply)

    def _say(self, text: object) -> str:
        return for_page(text, self._language)

    def _read(self, text: str) -> tuple[Test, list[str]]:
        """Return the pupil's own case, with notes on how it was read."""
        notes, name = list[str](), self._say(words.OWN_INPUT)
        test = self._tests.own_input(text.encode(errors="replace"), name, notes.append)
        return test, list(map(self._say, notes))

    async def _judge(self, request: dict[str, Any]) -> Reply:
        chosen, notes = [], list[str]()
        if request["action"] == "run" and request["input"] is None:
            chosen = self._tests.samples() or self._tests.random_cases()[:1]
        elif request["action"] == "run":
            test, notes = self._read(request["input"])
            chosen = [test]
        browser = Browser(self._page, request["overlap"], [self._tests.limits])
        program = BrowserProgram(browser, request["name"], request["code"])
        self._report, self._name = Report(), program.name
        gc.collect()  # the last report held JavaScript's objects
        options = Options(score=not chosen, chosen=chosen)
        report = await examine(self._tests, program, self._tests.limits, options, observer=self)
        return {"report": self._drawn(report), "notes": notes, "slowdown": browser.slowdown}

    def _drawn(self, report: Report) -> Reply:
        """Return the view's data, with each trial as its input if the page can edit that."""

        def plain(value: Any) -> object:
            if isinstance(value, Trial):
                return (
                    value.input.decode(errors="replace")
                    if len(value.input) <= _EDITABLE_BYTES
                    else None
                )
            if is_dataclass(value):
                return {key: plain(one) for key, one in vars(value).items()}
            return list(map(plain, value)) if isinstance(value, list) else value

        view = View(report, self._say, show_fix=True, scrolls=True)
        view.notes += [self._say(words.extremes(report))] if report.verdict == "AC" else []
        return {
            key: plain(one) for key, one in vars(view).items() if key[0] != "_" and key != "say"
        }

    def on_stage(self, stage: Stage) -> None:
        self._stage = stage
        self._post({"stage": self._say(words.STAGES[stage])})

    def on_progress(self, done: int, total: int) -> None:
        if time.monotonic() > self._posted + _PROGRESS_SECONDS:
            self._posted, stage = time.monotonic(), self._say(words.STAGES[self._stage])
            self._post({"stage": stage, "done": done, "total": total})

    def on_update(self, report: Report) -> None:
        self._report = report
        self._post({"report": self._drawn(report)})

    def _explain(self, text: str) -> Reply:
        test, notes = self._read(text)
        case = test.case
        lines = map(self._say, self._problem.explainer.explain(case, []).lines)
        answer = words.excerpt(format_answer(self._problem.solve(case)), lines=12)
        return {"explanation": {"answer": answer, "lines": list(lines)}, "notes": notes}

    def _replay(self, request: dict[str, Any]) -> Reply:
        """Return the replay page of one of the report's cases, or else of the given input."""
        if "case" not in request:
            case, name = self._read(request["input"])[0].case, self._say(Message("input"))
            return {"page": render_page(self._problem, case, name, None, self._language).decode()}
        view = View(self._report, self._say)
        shown = (view.cases or [*filter(None, [view.main])])[request["case"]]
        page = case_page(self._problem, self._report, view, shown, self._name, self._language)
        return {"page": page.decode()}
