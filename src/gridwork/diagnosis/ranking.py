"""Putting findings in order, and dropping the symptoms that a cause explains."""

from gridwork.diagnosis.findings import Finding, Role


def ranked(findings: list[Finding]) -> list[Finding]:
    """Return the causes as they were found, then what they leave unexplained, then the remarks."""
    causes = [one for one in findings if one.role <= Role.CAUSE]
    symptoms = [one for one in findings if one.role == Role.SYMPTOM]
    last_resorts = [one for one in findings if one.role == Role.LAST_RESORT]
    remarks = [one for one in findings if one.role == Role.REMARK]
    if any(cause.place for cause in causes):
        return [*(_with_symptom(cause, symptoms) for cause in causes), *remarks]
    latest = {one.kind: one for one in symptoms}  # a later detector has looked more closely
    return [*([*causes, *latest.values()] or last_resorts[:1]), *remarks]


def _with_symptom(cause: Finding, symptoms: list[Finding]) -> Finding:
    """Let a repair say what was seen on its line, or what was seen of its own kind."""
    for symptom in reversed(symptoms) if cause.fix else ():
        if symptom.kind == cause.kind and not symptom.place:
            return cause._replace(evidence=symptom.evidence)
        if symptom.place == cause.place and cause.kind == "repair":
            return cause._replace(kind=symptom.kind, evidence=symptom.evidence)
    return cause
