"""Faults of form in the output of any problem. Each is proved: the mended output passes."""

import re
from collections.abc import AsyncIterator, Iterator

from gridwork.core.waiting import ready
from gridwork.diagnosis.detectors.form import LETTER, folded, unusual_separator
from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Fact, Finding, Role, fact, place_of
from gridwork.formats.text import decode
from gridwork.judging.comparing import real_number
from gridwork.judging.examiner import Trial
from gridwork.judging.verdicts import Verdict, WrongCell, token_lines, tokens

_MOST_BYTES = 1 << 16
_FEWEST_OUTPUTS = 3
_WORDS = re.compile(rf"{LETTER}(?:[^\n\d]{{0,200}}{LETTER})? ?[:=?!.>]*")


async def wrong_form(evidence: Evidence) -> list[Finding]:
    trial = evidence.trial
    if max(len(trial.run.output), len(trial.expected)) > _MOST_BYTES:
        return []
    if separator := unusual_separator(trial):
        return [Finding("format", [separator])]
    async for kind, seen, text in _mendings(evidence, trial):
        place = place_of(evidence.listing, text) if len(text) > 1 else None
        return [Finding(kind, [seen], place)]
    return list(_in_every_output(evidence.survey))


async def _mendings(evidence: Evidence, trial: Trial) -> AsyncIterator[tuple[str, Fact, str]]:
    """Yield each fault with its kind, and with a text to look for in the source."""
    text, wanted = decode(trial.run.output), tokens(trial.expected)
    got = text.split()

    async def passes(mended: str) -> bool:
        if mended.split() == got:
            return False
        return (await ready(evidence.suite.check(trial.test, mended.encode())))[0] == Verdict.AC

    is_checker = trial.test.has_checker  # it may fail on odd text
    if isinstance(wrong := trial.reason, WrongCell) and [*map(folded, got)] == [
        *map(folded, wanted)
    ]:
        foreign = " ".join(
            one for one in wrong.got if not one.isascii() and one not in wrong.expected
        )
        name = "not-latin" if foreign and wrong.expected.isascii() else "misspelt"
        yield (
            "spelling",
            fact(name, spelt=wrong.got, answer=wrong.expected, letters=foreign),
            wrong.got,
        )
    # A word that any answer holds, such as NO, may be a wrong answer and not a prompt.
    known = {folded(word) for one in (trial, *evidence.survey) for word in tokens(one.expected)}
    prompts = [one for one in _WORDS.findall(text) if not known & {*map(folded, one.split())}]
    if prompts and wanted and not is_checker:
        extra = prompts[0].strip()[:60]
        without_words = _WORDS.sub(lambda one: " " if one[0] in prompts else one[0], text)
        without_lines = "\n".join(
            line for line in text.split("\n") if not any(one in line for one in prompts)
        )
        if await passes(without_words) or await passes(without_lines):
            yield "extra-text", fact("extra-text", text=extra), extra
    if is_checker:
        return
    signs = sorted(set(re.findall(r"[][(){},;|'\"]", text)) - set("".join(wanted)))
    if signs and await passes(text.translate(dict.fromkeys(map(ord, signs), " "))):
        yield "format", fact("signs", signs=" ".join(signs)), ""
    if (whole := re.search(r"\b\d+\.0+\b", text)) and await passes(
        re.sub(r"\b(\d+)\.0+\b", r"\1", text)
    ):
        yield "format", fact("fraction", number=whole[0][:30]), ""
    if len(got) < len(wanted) and "".join(got) == "".join(wanted):
        yield "format", fact("no-spaces"), ""
    if (
        isinstance(wrong, WrongCell)
        and len(got) == len(wanted)
        and _has_few_digits(trial, got, wanted)
    ):
        yield "format", fact("few-digits", got=wrong.got, expected=wrong.expected), ""


def extra_lines(evidence: Evidence) -> Iterator[Finding]:
    """Notice prints that have no words, which one output cannot prove to be for debugging."""
    trial = evidence.trial
    got, wanted = token_lines(trial.run.output[:_MOST_BYTES]), token_lines(trial.expected)
    rest = iter(got)
    if wanted and len(got) > len(wanted) and all(line in rest for line in wanted):
        yield Finding("extra-text", [fact("extra-lines")], role=Role.LAST_RESORT)


def _has_few_digits(trial: Trial, got: list[str], wanted: list[str]) -> bool:
    """Return whether each value that differs is the right one, rounded to six digits."""

    def is_rounded(printed: str, right: str) -> bool:
        value, exact = real_number(printed.encode()), real_number(right.encode())
        return value is not None and exact is not None and value == float(f"{exact:g}")

    rule = trial.test.rules and trial.test.rules.comparison
    has_tolerance = rule and (rule.absolute or rule.relative)
    return bool(has_tolerance) and all(
        a == b or is_rounded(a, b) for a, b in zip(got, wanted, strict=True)
    )


def _in_every_output(survey: list[Trial]) -> list[Finding]:
    """Return the faults that one output could show by chance, if all the outputs show them."""
    pairs = [
        (tokens(one.run.output), tokens(one.expected))
        for one in {one.input: one for one in survey}.values()
    ]
    if len(pairs) < _FEWEST_OUTPUTS or not all(
        one.has_failed and one.expected.strip() for one in survey
    ):
        return []
    for step, name in (-1, "too-small"), (1, "too-large"):
        if all(got == [_plus(one, step) for one in wanted] for got, wanted in pairs):
            return [Finding("shifted", [fact(name)], role=Role.CAUSE)]
    if all(len(got) > len(wanted) and got[-len(wanted) :] == wanted for got, wanted in pairs):
        return [Finding("extra-text", [fact("extra-before")], role=Role.CAUSE)]
    if all(len(got) > len(wanted) and got[: len(wanted)] == wanted for got, wanted in pairs):
        return [Finding("extra-text", [fact("extra-after")], role=Role.CAUSE)]
    return []


def _plus(token: str, step: int) -> str | None:
    return str(int(token) + step) if re.fullmatch(r"-?\d{1,30}", token) else None
