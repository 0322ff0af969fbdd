"""Naming the problem's rule that a wrong output breaks, without knowing the program's mistake."""

from gridwork.core.contract import Ability, Answer, Case, Unfinished
from gridwork.core.waiting import ready
from gridwork.diagnosis.detectors.form import means_right, parse_leniently
from gridwork.diagnosis.findings import Fact, fact
from gridwork.formats.text import decode
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.suite import solve_case
from gridwork.judging.verdicts import Verdict


async def why_wrong(examiner: Examiner, failure: Trial) -> list[Fact]:
    if not (problem := examiner.suite.problem) or Ability.REASONS not in problem.abilities:
        return []

    async def ask(case: Case) -> Answer | None:
        trial = await examiner.probe(solve_case(problem, case))
        if not trial.has_ended:
            raise Unfinished
        return None if trial.verdict == Verdict.RE else parse_leniently(problem, trial).answer

    reading, case = parse_leniently(problem, failure), failure.test.case
    if means_right(reading, failure):
        return [fact("means-right")]
    if reading.answer is None and not failure.test.is_phrase:
        count, shape = failure.value_count, fact("shape", rows=case.shape[0], columns=case.shape[1])
        return [shape, fact("no-grid") if count == case.cells else fact("value-count", count=count)]
    if not failure.value_count:
        return [fact("no-phrase", answer=decode(failure.expected).strip())]
    printed = decode(failure.run.output) if reading.answer is None else reading.answer
    return [fact("problem", text=await ready(problem.explainer.why(case, printed, ask)))]
