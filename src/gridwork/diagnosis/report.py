"""The report is a judging's result together with its explanation."""

from dataclasses import dataclass, field

from gridwork.diagnosis.findings import Fact, Finding
from gridwork.judging import result


@dataclass
class Report(result.Result):
    is_reduced: bool = False  # the reducer has finished with the counterexample
    reasons: dict[bytes, list[Fact]] = field(default_factory=dict)  # by each wrong answer's input
    findings: list[Finding] = field(default_factory=list)


class Observer(result.Observer):
    def on_update(self, report: Report) -> None:
        """The verdict is known, or more of its explanation. Symptoms come only at the end."""
