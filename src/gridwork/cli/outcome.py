"""What the command delivers after a judging: the summary, saved files, the page and the JSON."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from gridwork.cli.browser import Page
from gridwork.cli.display import Display
from gridwork.cli.language import chosen
from gridwork.cli.streams import aside, note, out_exactly
from gridwork.core.files import write_folder
from gridwork.core.messages import Message
from gridwork.diagnosis.report import Report
from gridwork.judging.examiner import Trial
from gridwork.judging.verdicts import Verdict
from gridwork.page.report import report_page
from gridwork.reports import text, words
from gridwork.reports.comparison import is_shown_whole
from gridwork.reports.data import as_json, texts_of


@dataclass
class Outcome:
    name: str  # the program's name
    page: Page
    save: Path | None
    json: bool
    show_fix: bool
    scratch: Path | None  # under --watch, a folder that is removed when watching ends

    def tell(self, report: Report, display: Display) -> None:
        view = display.view_of(report)
        display.draw(text.notes(report, view))
        self._save(report, display)
        display.draw(text.summary(report, view, with_extremes=display.is_brief))
        is_solved = report.verdict == Verdict.AC and not report.is_partial
        if is_solved and report.suite.problem and display.is_brief:
            self._lead_on(report.suite.name, display)
        if self.page.is_wanted:
            self._write_page(report)
        if self.json:
            remarks = *words.notes(report), *words.assumptions(report.suite)
            for remark in filter(None, [view.compiler_output, *map(view.say, remarks)]):
                aside(remark)
            out_exactly(json.dumps(as_json(report, view)))

    def _lead_on(self, problem: str, display: Display) -> None:
        form = "cpp" if self.name.lower().endswith((".c", ".cpp")) else "python"
        command = f"gridwork export {problem} --format {form}"
        display.print(
            Message("To compare with the model solution, run `{command}`.", command=command)
        )
        display.print(Message("For the next problem, run `gridwork list`."))

    def _save(self, report: Report, display: Display) -> None:
        is_cut = report.counterexample and not is_shown_whole(report.counterexample)
        unshown = is_cut and not self.json and not report.is_partial
        if (trial := report.counterexample or report.failure) and (self.save or unshown):
            folder = (
                self.save or self.scratch or tempfile.mkdtemp(prefix="gridwork-counterexample-")
            )
            path = _save_trial(trial, Path(folder))
            display.print(Message("Saved as {path}.in, with .out and .got beside it", path=path))
            if trial.run.usage.stderr:
                display.print(Message("Standard error is in {path}.err", path=path))

    def _write_page(self, report: Report) -> None:
        html = self.page.html
        if report.failure or report.is_partial or report.verdict == Verdict.CE or self.scratch:
            self.page.write(report_page(report, self.name, chosen(), self.show_fix))
        elif not html:
            note(Message("there is no failing input to show, so no page was opened"))
        elif html.exists:
            note(Message("no input failed, so {path} is still the older page", path=html.word))
        else:
            note(Message("no input failed, so {path} was not written", path=html.word))


def _save_trial(trial: Trial, folder: Path) -> Path:
    """Write a trial's texts under a name that is still free, and return it without a suffix."""
    stem, number = "counterexample", 1
    while any(folder.glob(f"{stem}.*")):
        number += 1
        stem = f"counterexample-{number}"
    texts = zip((".in", ".out", ".got", ".err"), texts_of(trial).values(), strict=True)
    files = ((stem + suffix, data) for suffix, data in texts if data or suffix != ".err")
    write_folder(folder, files, overwrite=False)
    return folder / stem
