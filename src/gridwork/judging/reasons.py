"""Naming the problem's rule that a wrong output breaks, without knowing the program's mistake."""

from gridwork.core.contract import Answer, Case, Unfinished
from gridwork.core.messages import Message, Plural, joined
from gridwork.formats.text import decode
from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.findings.form import means_right, parse_leniently
from gridwork.judging.verdicts import Verdict


def why_wrong(examiner: Examiner, failure: Trial) -> Message:
    problem = examiner.problem

    def ask(case: Case) -> Answer | None:
        trial = examiner.probe(case)
        if not trial.has_ended:
            raise Unfinished
        return None if trial.verdict == Verdict.RE else parse_leniently(problem, trial).answer

    reading = parse_leniently(problem, failure)
    if means_right(reading, failure):
        return Message(
            "On this input the program means the right answer, but writes it in another way. "
            "A judge compares the output word by word, so it must hold the answer and nothing else."
        )
    if reading.answer is not None:
        return problem.explainer.why(failure.case, reading.answer, ask)
    if failure.is_phrase:
        if not failure.value_count:
            answer = decode(failure.expected).strip()
            return Message(
                "The answer is {answer}, but the program printed nothing.", answer=answer
            )
        return problem.explainer.why(failure.case, decode(failure.run.output), ask)
    rows, columns = failure.case.shape
    shape = Message(
        "The answer is a {rows} x {columns} grid of integers, one for each cell.",
        rows=rows,
        columns=columns,
    )
    count = failure.value_count
    if count == failure.case.cells:
        return joined([shape, Message("The program printed something else.")], " ")
    printed = Plural("The program printed {count} value.", "The program printed {count} values.")
    return joined([shape, printed.of(count)], " ")
