"""Drawing a judging as it runs: in colour on a terminal, and as plain text elsewhere."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import Self

from gridwork.cli.language import say
from gridwork.cli.streams import for_stream
from gridwork.diagnosis.report import Observer, Report
from gridwork.judging.result import LAST_FAILURE, Stage, TestResult
from gridwork.judging.verdicts import Reason, Verdict
from gridwork.reports import text, words
from gridwork.reports.text import Line
from gridwork.reports.view import View


class Display(Observer):
    """Used as a context manager, a display also shows a progress bar on a terminal."""

    def __init__(
        self, quiet: bool, stderr: bool, verbose: bool, view_of: Callable[[Report], View]
    ) -> None:
        self.view_of = view_of
        self._stream = None if quiet else sys.stderr if stderr else sys.stdout
        self._bar, self.is_brief = None, False
        if not quiet and os.isatty(2 if stderr else 1):
            from gridwork.cli.terminal import open_bar, open_console  # rich is slow to import

            self._bar, self.is_brief = open_bar(open_console(stderr)), not verbose

    def __enter__(self) -> Self:
        self._shown, self._remarks = 0, {None} | set[Reason]()
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar and not self._bar.disable:
            self._bar.stop()

    def print(self, sentence: str) -> None:
        self.draw([Line(sentence)])

    def draw(self, lines: Iterable[Line]) -> None:
        if not self._stream:
            return
        for line in lines:
            plain = for_stream(line.text, self._stream)
            if not self._bar:
                print(plain, file=self._stream, flush=True)
                continue
            styled = self._bar.console.render_str(plain)
            styled.highlight_regex(line.stressed or "$^", "bold")
            styled.highlight_regex(rf"^({'|'.join(Verdict)})\b", "bold red")
            styled.highlight_regex(rf"^{Verdict.AC}\b", "bold green")
            self._bar.console.print(styled, soft_wrap=True)

    def on_stage(self, stage: Stage) -> None:
        if self._bar:
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._bar.add_task(say(words.STAGES[stage]), total=None, count="")

    def on_progress(self, done: int, total: int) -> None:
        if self._bar:
            (task,) = self._bar.task_ids
            self._bar.update(task, completed=done, total=total, count=f"{done}/{total}")

    def on_test(self, test: TestResult) -> None:
        if self.is_brief and test.verdict == Verdict.AC:
            if test.name == LAST_FAILURE:
                self.print(words.FIXED)
            if test.reason in self._remarks:  # a passed test is listed only for a new remark
                return
            self._remarks.add(test.reason)
        self.draw([text.test_line(test)])

    def on_update(self, report: Report) -> None:
        lines = list(text.body(report, self.view_of(report)))
        self.draw(lines[self._shown :])
        self._shown = len(lines)
