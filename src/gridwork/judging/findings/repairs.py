"""Turning a repair into a finding, and telling of a second bug or of another failure."""

from gridwork.core.messages import Message, Plural, joined
from gridwork.judging.examiner import Trial
from gridwork.judging.findings import Finding, Kind, place_at
from gridwork.judging.findings.crashes import WIDER_TYPE, crash_site
from gridwork.judging.protocol import Listing
from gridwork.judging.repair.edits import Slip, difference
from gridwork.judging.repair.search import Repair
from gridwork.judging.verdicts import Verdict, tokens


def repair_finding(repair: Repair, listing: Listing, is_complete: bool) -> Finding:
    """`is_complete` says that the edited program has passed all the small inputs."""
    first, source = repair.edits[0], repair.before
    line, code = first.line(source), source.split("\n")[first.line(source) - 1].strip()
    # An earlier repair may have moved this line.
    same = [at for at, one in enumerate(listing.lines, 1) if one.strip() == code]
    line = min(same, key=lambda at: abs(at - line), default=line)
    others = len({edit.line(source) for edit in repair.edits}) - 1
    change: Message = Message("With one small change here")
    if others:
        change = Plural(
            "With a change here and in {count} more line",
            "With a change here and in {count} more lines",
        ).of(others)
    if is_complete:
        evidence = Message(
            "{change}, the program passed the failing input and all small ones.", change=change
        )
    else:
        evidence = Message("{change}, the program passed the input above.", change=change)
    is_overflow = first.slip == Slip.NARROW
    text = joined([first.slip.value, evidence, *[WIDER_TYPE] * is_overflow], " ")
    kind = Kind.OVERFLOW if is_overflow else Kind.REPAIR
    return Finding(kind, text, place_at(listing, line), fix=difference(source, repair.after))


def second_bug(trial: Trial) -> Finding:
    text = Message(
        "The program has at least two bugs. What is said above explains the first. "
        "This input shows the second:"
    )
    return Finding(Kind.SECOND_BUG, text, example=trial)


def another_failure(reduced: Trial, original: Trial, listing: Listing | None) -> Finding | None:
    """Say so if reducing has changed how the program fails, as it may then show another bug."""
    if not original.test.name or _symptom(reduced, listing) == _symptom(original, listing):
        return None
    text = Message(
        "On test {name} the program fails in another way than on the small input above, "
        "so it may have a second bug. Judge it again after the first fix.",
        name=original.test.name,
    )
    return Finding(Kind.ANOTHER_FAILURE, text)


def _symptom(trial: Trial, listing: Listing | None) -> object:
    """Return where a crash happened, or whether the answer and the output are phrases."""
    if trial.verdict == Verdict.RE:
        return crash_site(trial.run.usage.errors, listing)
    return trial.is_phrase, " ".join(tokens(trial.run.output[:100])) in trial.test.problem.phrases
