"""The one view of a report, in words. The terminal, JSON, the pages and the site all show it."""

from collections.abc import Callable
from dataclasses import dataclass

from gridwork.core.messages import Message, joined
from gridwork.diagnosis.findings import Finding, Role
from gridwork.diagnosis.report import Report
from gridwork.judging.examiner import Trial
from gridwork.judging.verdicts import Verdict
from gridwork.reports import words
from gridwork.reports.comparison import Compared, compared
from gridwork.reports.findings import sentence, sentences

Say = Callable[[object], str]  # puts a message into the reader's language

_SHOW_FIX = Message("To see the change itself, judge again with --show-fix.")


@dataclass
class CaseView:
    """One run that is shown in full."""

    trial: Trial
    verdict: Verdict
    seconds: float
    title: str
    texts: list[Compared]  # the input, the answer and the output
    stderr: str
    why: str  # the rule that a wrong answer breaks
    has_answer: bool
    has_checker: bool  # other outputs than the answer may be right too


@dataclass
class FindingView:
    kind: str
    label: str
    text: str
    line: int | None
    fix: str  # the lines that an edit removes and adds
    hint: int | None
    example: Trial | None


class View:
    """`problem` is set where the reader can type commands. `show_fix` gives a repair away.

    All that a program has printed is shown for chosen tests, and where each text `scrolls`.
    """

    def __init__(
        self,
        report: Report,
        say: Say,
        problem: str = "",
        show_fix: bool = False,
        scrolls: bool = False,
    ) -> None:
        self._is_full = scrolls or report.is_partial
        self._report, self.say, self._problem, self._show_fix = report, say, problem, show_fix
        self.verdict, self.score = report.verdict, report.score
        self.summary = say(words.summary(report))
        self.verdict_name = say(words.verdict_name(report))
        groups = report.groups or []
        self.groups = [
            (say(words.group(one, report.suite)), one.verdict == Verdict.AC) for one in groups
        ]
        error = report.compile_error
        self.compiler_output = say(words.compiler_output(error.args[0])) if error else ""
        self.cases = list(map(self._case, _shown_trials(report)))
        # This is the run to show where there is room for only one.
        main = report.counterexample or report.failure or next(iter(report.trials), None)
        self.main = self._case(main) if main else None
        self.findings = [self._finding(one) for one in report.findings if self._is_news(one)]
        hides_fix = not show_fix and any(found.fix for found in report.findings)
        self.notes = [say(_SHOW_FIX)] if hides_fix else []
        self.notes += map(say, [*words.notes(report), *words.assumptions(report.suite)])
        self.marked_lines = [found.line for found in self.findings if found.line]
        self.marked_lines += [one.line for one in error.errors if one.line][:1] if error else []

    def _case(self, trial: Trial) -> CaseView:
        report, detail = self._report, words.detail(trial)
        title: str = joined(filter(None, [trial.test.name, detail]), ": ")
        is_smallest = report.is_reduced and trial is report.counterexample
        if is_smallest and not trial.test.problem:
            named = Message(
                "Smallest failing test ({name}): {detail}", name=trial.test.name, detail=detail
            )
            title = (
                named
                if trial.test.name
                else Message("Reduced counterexample: {detail}", detail=detail)
            )
        elif is_smallest:
            rows, columns = trial.test.case.shape
            title = Message(
                "Reduced counterexample ({rows}x{columns}): {detail}",
                rows=rows,
                columns=columns,
                detail=detail,
            )
        why = self.say(joined(map(sentence, report.reasons.get(trial.input, [])), " "))
        test, errors = trial.test, words.standard_error(trial, self._is_full)
        seconds = round(trial.run.usage.seconds, 3)
        texts = compared(trial, self._is_full and test.is_short)
        checking = test.has_answer, test.has_checker
        return CaseView(
            trial, trial.verdict, seconds, self.say(title), texts, errors, why, *checking
        )

    def _is_news(self, found: Finding) -> bool:
        """A repair that is not given away adds nothing to a cause that names the same line."""
        named = (
            one.place for one in self._report.findings if one.role == Role.CAUSE and not one.fix
        )
        return self._show_fix or not found.fix or found.place not in named

    def _finding(self, found: Finding) -> FindingView:
        said, place, trial = sentences(found), found.place, found.example
        if found.hint and self._problem:
            command = f"gridwork editorial {self._problem} --hint {found.hint}"
            said.append(Message("For the hint, run `{command}`.", command=command))
        text = joined(said, " ")
        if trial:
            result = Message(
                "The result on it is {verdict}: {detail}",
                verdict=trial.verdict,
                detail=words.detail(trial),
            )
            text = joined(
                [text, *(f"    {line}" for line in words.excerpt(trial.input)), result], "\n"
            )
        elif place:
            text = Message(
                "{file}, line {line}: {text}\n    {code}",
                file=place.file,
                line=place.line,
                text=text,
                code=place.code[:200],
            )
        label = Message("Hint:") if found.kind == "known-mistake" else Message("Found:")
        fix = found.fix.difference if found.fix and self._show_fix else ""
        line = place.line if place else None
        return FindingView(
            found.kind, self.say(label), self.say(text), line, fix, found.hint, trial
        )

    def paragraphs(self, why: str = "") -> list[str]:
        """Return the reason and the findings, each after its label."""
        found = [" ".join([self.say(Message("Why:")), why])] if why else []
        for one in self.findings:
            change = [self.say(Message("The change that worked:"))] if one.fix else []
            change += (f"    {line}" for line in one.fix.splitlines())
            found.append("\n".join([f"{one.label} {one.text}", *change]))
        return found


def _shown_trials(report: Report) -> list[Trial]:
    """Return the chosen tests, or else a failed sample and any smaller failing input."""
    if report.is_partial:
        return report.trials
    sample = [report.failure] if report.failure and report.failure.test.is_sample else []
    reduced = report.counterexample if report.is_reduced else None
    is_new = reduced and not any(one.input == reduced.input for one in sample)
    return [*sample, reduced] if reduced and is_new else sample
