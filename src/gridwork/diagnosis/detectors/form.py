"""Finding outputs whose form is wrong, such as those with prompts, brackets or misspelt phrases."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

import numpy as np

from gridwork.core.contract import Answer, Problem
from gridwork.diagnosis.evidence import Evidence
from gridwork.diagnosis.findings import Fact, Finding, Role, fact, place_of
from gridwork.formats.printing import format_answer
from gridwork.formats.text import decode
from gridwork.judging.examiner import Trial
from gridwork.judging.tests import SHORT_SIZE
from gridwork.judging.verdicts import single_spaced, tokens

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?")
_WRAPPER = re.compile(r"np\.\w+(?=\()|array(?=\()")  # as NumPy's values print in a list
LETTER = r"(?:[^\W\d_]|\ufffd)"
_PHRASE = re.compile(rf"{LETTER}(?:[^\n]{{0,200}}{LETTER})?[ ]?[:=?!.>]*")
_DEBUG_LINE = re.compile(rf"(?m)^.*(?:{LETTER}|[({{[]).*")
_REFUSAL = re.compile(r"(?i)(?:no|no solution|impossible|wrong|error|нет|невозможно|ошибка)[.!]?")
LOOKALIKES = str.maketrans("АВЕКМНОРСТХаеорсухг", "ABEKMHOPCTXaeopcyxr")
_FEWEST_ANSWERS = 5


class Reading(NamedTuple):
    """What an output seems to mean once extra text and wrong formatting are ignored."""

    answer: Answer | None
    extra: str = ""  # the first text that is no part of an answer
    spelt: str = ""  # how a textual answer was written
    numbers: str = ""  # what is left without the extra text


def parse_leniently(problem: Problem, trial: Trial) -> Reading:
    text = decode(trial.run.output)
    for answer in problem.phrases:
        if answer in text:
            rest = text.replace(answer, "", 1).strip()
            if answer in map(str.strip, text.split("\n")) or re.search(r"\w", rest):
                return Reading(answer, rest.split("\n")[0].strip(), answer)
        if _is_like(text, answer) or _REFUSAL.fullmatch(text.strip()):
            return Reading(answer, spelt=" ".join(text.split()))
    plain = _DEBUG_LINE.sub("", text)
    text = re.sub(r"[0-9][eE][-+]?[0-9]", lambda match: match[0].lower(), _WRAPPER.sub("", text))
    phrases = [one for one in _PHRASE.findall(text) if not re.fullmatch(r"e([-+.\d\s,]+e)*", one)]
    for phrase in list(dict.fromkeys(phrases))[:50]:
        text = text.replace(phrase, " ")
    if len(_first_numbers(plain, trial.test.size + 1)) == trial.test.size:
        text = plain  # the numbers and brackets of a debugging line are no part of the answer
    grid, numbers = None, _first_numbers(text, trial.test.size + 1)
    if len(numbers) == trial.test.size and not trial.cut_count:
        values = np.array(numbers, float)
        if np.all(np.abs(values) < 2**53) and np.all(values == np.round(values)):
            grid = values.astype(np.int64).reshape(trial.test.case.shape)
    return Reading(grid, phrases[0].strip() if phrases else "", numbers=text)


def _first_numbers(text: str, most: int) -> list[str]:
    return [number[0] for number in islice(_NUMBER.finditer(text), most)]


def _is_like(text: str, answer: str) -> bool:
    return len(text) < 100 and SequenceMatcher(None, folded(text), folded(answer)).ratio() > 0.7


def folded(text: str) -> str:
    return "".join(text.translate(LOOKALIKES).casefold().split())


def means_right(reading: Reading, trial: Trial) -> bool:
    answer = reading.answer
    if answer is None or (not isinstance(answer, str) and answer.min() < 0):
        return False
    return format_answer(answer) == trial.expected


def wrong_form(evidence: Evidence) -> list[Finding]:
    """Return one finding of each kind, with a line if any output shows it."""
    faults = list(_proved(evidence, evidence.trial))
    if evidence.original is not evidence.trial:
        faults += _proved(evidence, evidence.original)
    by_kind: dict[str, Finding] = {}
    for found in *faults, *_repeated(evidence.survey):
        if found.kind not in by_kind or (found.place and not by_kind[found.kind].place):
            by_kind[found.kind] = found
    return list(by_kind.values())


def _proved(evidence: Evidence, trial: Trial) -> Iterator[Finding]:
    """Yield the faults of form that a single output proves."""
    problem, survey, listing = evidence.problem, evidence.survey, evidence.listing
    if separator := unusual_separator(trial):
        yield Finding("format", [separator])
        return
    reading, right = parse_leniently(problem, trial), []
    whole = [one for one in (trial, *survey) if not one.cut_count]
    if all(means_right(parse_leniently(problem, one), one) for one in whole):
        is_grid = len(whole) > len(survey) and not trial.test.is_phrase
        right = [fact("numbers-right")] if is_grid else []
    elif means_right(reading, trial):
        right = [fact("more-to-fix")]
    if (spelt := reading.spelt) and spelt != (answer := str(reading.answer)):
        foreign = " ".join(one for one in spelt if not one.isascii())
        name = "not-latin" if foreign and _is_like(spelt, answer) else "misspelt"
        seen = fact(name, spelt=spelt, answer=answer, letters=foreign)
        yield Finding("spelling", [seen], place_of(listing, spelt))
    extra, printed = reading.extra[:60], decode(trial.run.output).strip()
    if spelt and extra and (extra == spelt or re.fullmatch(r"[-\d\s]+", extra)):
        # That is a slip of logic, which removing a print would not mend.
        yield Finding("extra-text", [fact("two-answers", answer=spelt)], role=Role.CAUSE)
    elif extra and extra == printed and trial.test.is_phrase:
        seen = fact("misspelt", spelt=extra, answer=decode(trial.expected).strip())
        yield Finding("spelling", [seen], place_of(listing, extra), Role.CAUSE)
    elif extra:
        place = place_of(listing, extra) if len(extra) > 3 else None
        role = Role.CURE if place else Role.CAUSE
        yield Finding("extra-text", [fact("extra-text", text=extra), *right], place, role)
    if extra and trial.test.is_phrase:
        reading = reading._replace(numbers=_DEBUG_LINE.sub("", printed))
    for seen in _number_faults(reading.numbers, tokens(trial.expected)):
        yield Finding("format", [seen, *right])


def unusual_separator(trial: Trial) -> Fact | None:
    """Explain an output that looks right to a person, but that a checker splits differently."""
    text, wanted = decode(trial.run.output), tokens(trial.expected)
    if text.split(maxsplit=len(wanted)) != wanted or tokens(trial.run.output) == wanted:
        return None
    space = re.search(r"[^\S \t-\r]", text)
    return fact("unusual-space", code=ord(space[0])) if space else fact("utf-16")


def _number_faults(text: str, expected: list[str]) -> Iterator[Fact]:
    if not _NUMBER.search(text):
        return
    if signs := sorted(set(re.findall(r"[][(){},;|'\"]", text))):
        yield fact("signs", signs=" ".join(signs))
    numbers = (one[0] for one in _NUMBER.finditer(text))
    if fraction := next((one for one in numbers if "." in one or "e" in one), ""):
        yield fact("fraction", number=fraction[:30])
    words = text.split(maxsplit=len(expected))
    if len(words) < len(expected) and "".join(words) == "".join(expected):
        yield fact("no-spaces")


def _repeated(survey: list[Trial]) -> Iterator[Finding]:
    """Yield the faults that one output could show by chance, if most wrong outputs show them."""
    grids = [
        (trial.test.case.shape[1], tokens(trial.run.output), tokens(trial.expected))
        for trial in survey
        if trial.test.size <= SHORT_SIZE and not trial.test.is_phrase
    ]

    def usual(fits: Callable[[int, list[str], list[str]], bool]) -> bool:
        telling = [fits(columns, got, wanted) for columns, got, wanted in grids if got != wanted]
        return sum(telling) >= max(3, 0.6 * len(telling))

    # These say what is wrong, but not in which line.
    if usual(lambda columns, got, wanted: got == _transposed(wanted, columns)):
        yield Finding("transposed", [fact("transposed")], role=Role.CAUSE)
    if usual(lambda _, got, wanted: _is_shifted(got, wanted, -1)):
        yield Finding("shifted", [fact("too-small")], role=Role.CAUSE)
    if usual(lambda _, got, wanted: _is_shifted(got, wanted, 1)):
        yield Finding("shifted", [fact("too-large")], role=Role.CAUSE)
    if usual(lambda _, got, wanted: got[-len(wanted) :] == wanted):
        yield Finding("extra-text", [fact("extra-before")], role=Role.CAUSE)
    elif usual(lambda _, got, wanted: got[: len(wanted)] == wanted):
        yield Finding("extra-text", [fact("extra-after")], role=Role.CAUSE)


def fixed_output(evidence: Evidence) -> Iterator[Finding]:
    """Notice a program that prints one text, or the samples' answers, whatever it is given."""
    samples = [single_spaced(one.expected) for one in evidence.suite.samples()]
    others = [one for one in evidence.survey if single_spaced(one.expected) not in samples]
    outputs = [single_spaced(one.run.output) for one in others]
    new = [one for one in outputs if one not in samples]
    is_telling = len(others) >= _FEWEST_ANSWERS and all(outputs)
    if not evidence.suite.problem:  # many of its inputs may have one answer, such as 0
        is_telling &= sum(one.has_failed for one in others) >= _FEWEST_ANSWERS
    if is_telling and all(one == new[0] for one in new):
        yield Finding(
            "fixed-output", [fact("fixed-output", count=len(others))], role=Role.LAST_RESORT
        )


def _transposed(values: list[str], columns: int) -> list[str]:
    return [value for column in range(columns) for value in values[column::columns]]


def _is_shifted(got: list[str], wanted: list[str], step: int) -> bool:
    """Return whether all values are off by `step`, except perhaps zeros, which mark empty cells."""
    moved = [str(int(value) + step) for value in wanted]
    return got in (
        moved,
        [old if old == "0" else new for old, new in zip(wanted, moved, strict=True)],
    )
