"""Finding outputs whose form is wrong, such as those with prompts, brackets or misspelt phrases."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

import numpy as np

from gridwork.core.contract import Answer, Problem
from gridwork.core.messages import Message, joined
from gridwork.formats.printing import format_answer
from gridwork.formats.text import decode
from gridwork.judging.examiner import Trial
from gridwork.judging.findings import Finding, Kind, place_of
from gridwork.judging.protocol import Listing
from gridwork.judging.verdicts import tokens

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?")
_WRAPPER = re.compile(r"np\.\w+(?=\()|array(?=\()")  # as NumPy's values print in a list
_LETTER = r"(?:[^\W\d_]|\ufffd)"
_PHRASE = re.compile(rf"{_LETTER}(?:[^\n]{{0,200}}{_LETTER})?[ ]?[:=?!.>]*")
_REFUSAL = re.compile(r"(?i)(?:no|no solution|impossible|wrong|error|нет|невозможно|ошибка)[.!]?")
_LOOKALIKES = str.maketrans("АВЕКМНОРСТХаеорсухг", "ABEKMHOPCTXaeopcyxr")
_FEWEST_ANSWERS = 5
_RIGHT = Message("The numbers themselves are right.")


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
            if not rest or re.search(r"\w", rest):
                return Reading(answer, rest.split("\n")[0].strip(), answer)
        if _is_like(text, answer) or _REFUSAL.fullmatch(text.strip()):
            return Reading(answer, spelt=" ".join(text.split()))
    text = re.sub(r"[0-9][eE][-+]?[0-9]", lambda match: match[0].lower(), _WRAPPER.sub("", text))
    phrases = [one for one in _PHRASE.findall(text) if not re.fullmatch(r"e([-+.\d\s,]+e)*", one)]
    for phrase in list(dict.fromkeys(phrases))[:50]:
        text = text.replace(phrase, " ")
    grid, numbers = None, _first_numbers(text, trial.case.cells + 1)
    if len(numbers) == trial.case.cells and not trial.cut_count:
        values = np.array(numbers, float)
        if np.all(np.abs(values) < 2**53) and np.all(values == np.round(values)):
            grid = values.astype(np.int64).reshape(trial.case.shape)
    return Reading(grid, phrases[0].strip() if phrases else "", numbers=text)


def _first_numbers(text: str, most: int) -> list[str]:
    return [number[0] for number in islice(_NUMBER.finditer(text), most)]


def _is_like(text: str, answer: str) -> bool:
    return len(text) < 100 and SequenceMatcher(None, _fold(text), _fold(answer)).ratio() > 0.7


def _fold(text: str) -> str:
    return "".join(text.translate(_LOOKALIKES).casefold().split())


def means_right(reading: Reading, trial: Trial) -> bool:
    answer = reading.answer
    if answer is None or (not isinstance(answer, str) and answer.min() < 0):
        return False
    return format_answer(answer) == trial.expected


def form_faults(
    problem: Problem, trial: Trial, survey: list[Trial], listing: Listing | None
) -> Iterator[Finding]:
    """Yield the faults of form that a single output proves."""
    if text := _unusual_separator(trial):
        yield Finding(Kind.FORMAT, text)
        return
    reading, right = parse_leniently(problem, trial), []
    whole = [one for one in (trial, *survey) if not one.cut_count]
    if all(means_right(parse_leniently(problem, one), one) for one in whole):
        right = [_RIGHT] if len(whole) > len(survey) else []
    elif means_right(reading, trial):
        right = [Message("On other inputs there is more to fix: judge it again after this.")]
    if reading.spelt and reading.spelt != str(reading.answer):
        text = _spelling(reading.spelt, str(reading.answer))
        yield Finding(Kind.SPELLING, text, place_of(listing, reading.spelt))
    if reading.extra:
        text = Message(
            "Remove the extra output “{text}”: a judge takes all that is printed for the answer, "
            "prompts and debugging included.",
            text=reading.extra[:60],
        )
        place = place_of(listing, reading.extra[:60]) if len(reading.extra) > 3 else None
        yield Finding(Kind.EXTRA_TEXT, joined([text, *right], " "), place)
    plain = re.sub(rf"(?m)^.*{_LETTER}.*", "", decode(trial.run.output))
    cells = trial.test.cells
    if reading.extra and (len(_first_numbers(plain, cells)) == cells or trial.is_phrase):
        reading = reading._replace(numbers=plain)  # a debug line's brackets are no second fault
    for text in _number_faults(reading, tokens(trial.expected)):
        yield Finding(Kind.FORMAT, joined([text, *right], " "))


def _unusual_separator(trial: Trial) -> Message | None:
    """Explain an output that looks right to a person, but that a checker splits differently."""
    text, wanted = decode(trial.run.output), tokens(trial.expected)
    if text.split(maxsplit=len(wanted)) != wanted or tokens(trial.run.output) == wanted:
        return None
    if space := re.search(r"[^\S \t-\r]", text):
        return Message(
            "The output has the character U+{code:04X}, which only looks like a space. "
            "Type an ordinary space instead.",
            code=ord(space[0]),
        )
    return Message("The output is in UTF-16. Print ordinary text, in ASCII or UTF-8.")


def _spelling(spelt: str, answer: str) -> Message:
    if _is_like(spelt, answer) and (non_latin := [one for one in spelt if not one.isascii()]):
        return Message(
            "In “{spelt}” these letters are not Latin: {letters}. "
            "Type “{answer}” again with the English keyboard layout.",
            spelt=spelt,
            letters=" ".join(non_latin),
            answer=answer,
        )
    return Message(
        "The program prints “{spelt}”. It must be exactly “{answer}”, capital letters included.",
        spelt=spelt,
        answer=answer,
    )


def _number_faults(reading: Reading, expected: list[str]) -> Iterator[Message]:
    words = reading.numbers.split(maxsplit=len(expected))
    if not _NUMBER.search(reading.numbers):
        return
    if signs := sorted(set(re.findall(r"[][(){},;|'\"]", reading.numbers))):
        yield Message(
            "Print the numbers with only spaces between them, without {signs} "
            "(in Python: print(*row)).",
            signs=" ".join(signs),
        )
    numbers = (one[0] for one in _NUMBER.finditer(reading.numbers))
    if fraction := next((one for one in numbers if "." in one or "e" in one), ""):
        yield Message(
            "Print integers, not fractions such as {number}: keep to integer types "
            "and integer division.",
            number=fraction[:30],
        )
    if len(words) < len(expected) and "".join(words) == "".join(expected):
        yield Message(
            "The digits are right, but spaces or line breaks are missing between numbers."
        )


def consistent_faults(survey: list[Trial]) -> Iterator[Finding]:
    """Yield the faults that one output could show by chance, if most wrong outputs show them."""
    grids = [
        (trial, tokens(trial.run.output), tokens(trial.expected))
        for trial in survey
        if not trial.is_phrase
    ]

    def usual(fits: Callable[[Trial, list[str], list[str]], bool]) -> bool:
        telling = [fits(trial, got, wanted) for trial, got, wanted in grids if got != wanted]
        return sum(telling) >= max(3, 0.6 * len(telling))

    if usual(lambda trial, got, wanted: got == _transposed(wanted, trial.case.shape[1])):
        text = Message(
            "The output is the right answer transposed: its columns are printed as rows."
        )
        yield Finding(Kind.TRANSPOSED, text)
    if usual(lambda _, got, wanted: _is_shifted(got, wanted, -1)):
        text = Message("Every value is 1 too small. Does the program count from 0, not from 1?")
        yield Finding(Kind.SHIFTED, text)
    if usual(lambda _, got, wanted: _is_shifted(got, wanted, 1)):
        yield Finding(Kind.SHIFTED, Message("Every value is 1 too large."))
    if usual(lambda _, got, wanted: got[-len(wanted) :] == wanted):
        text = Message("The right answer comes after extra output: remove what is printed first.")
        yield Finding(Kind.EXTRA_TEXT, text)
    elif usual(lambda _, got, wanted: got[: len(wanted)] == wanted):
        text = Message("The right answer is followed by extra output: remove what is printed last.")
        yield Finding(Kind.EXTRA_TEXT, text)


def fixed_output(problem: Problem, survey: list[Trial]) -> Finding | None:
    """Notice a program that prints one text, or the samples' answers, whatever it is given."""
    samples = [tokens(answer) for _, answer in problem.samples()]
    others = [one for one in survey if tokens(one.expected) not in samples]
    outputs = [tokens(one.run.output) for one in others]
    new = [one for one in outputs if one not in samples]
    if len(others) < _FEWEST_ANSWERS or not all(outputs) or any(one != new[0] for one in new):
        return None
    text = Message(
        "On {count} inputs with other answers, the program printed only a sample's answer "
        "or one and the same text.",
        count=len(others),
    )
    return Finding(Kind.FIXED_OUTPUT, text)


def _transposed(values: list[str], columns: int) -> list[str]:
    return [value for column in range(columns) for value in values[column::columns]]


def _is_shifted(got: list[str], wanted: list[str], step: int) -> bool:
    """Return whether all values are off by `step`, except perhaps zeros, which mark empty cells."""
    moved = [str(int(value) + step) for value in wanted]
    return got in (
        moved,
        [old if old == "0" else new for old, new in zip(wanted, moved, strict=True)],
    )
