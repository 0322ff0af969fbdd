"""A package's tests on a computer that can also run its solutions, validators and generator."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property

from gridwork.core.contract import Ability
from gridwork.core.messages import Message
from gridwork.core.waiting import completed, ready
from gridwork.errors import InputError, ProblemFault
from gridwork.judging.jury import (
    Jury,
    as_input,
    as_printed,
    batches,
    fingerprint,
    has_failed,
    invalid,
)
from gridwork.judging.packaged import PackageSuite
from gridwork.judging.protocol import Unsupported
from gridwork.judging.tests import RANDOM_CASES, Assumed, Store, Test
from gridwork.judging.tools import Tools, failed
from gridwork.judging.verdicts import Verdict
from gridwork.packages.model import Convention, Package, TestFiles
from gridwork.packages.nodes import Held

_FIRST_BATCH, _MOST_BATCH, _BATCH_BYTES = 10, 200, 4 << 20
_KEPT_RANDOM_BYTES = 8 << 20  # a generator of large inputs gives fewer cases
_LOWEST_VALUES = 2, 3, 5, 10, 30, 100
_SMALL_SEEDS = range(1, 11)
_FEW_DRAWS, _ALL_DRAWS = (1, 2), 2000  # an input's sizes are usually the first to be drawn


class JuriedSuite(PackageSuite):
    def __init__(
        self, package: Package, tools: Tools, store: Store, seeds: range | None = None
    ) -> None:
        """With `seeds`, a judging goes through all those cases, however long that takes."""
        super().__init__(package, tools)
        self.jury, self._store = Jury(package, tools), store
        self.is_patient, self._seeds = bool(seeds), seeds or range(1, RANDOM_CASES + 1)
        has = {
            Ability.SOLVER: package.models,
            Ability.GENERATORS: package.models and package.generator,
            Ability.VALIDATOR: package.validators,
        }
        self.abilities = frozenset(ability for ability, programs in has.items() if programs)
        self._answers, self._confirmed = dict[str, Held](), set[str]()
        self._names = {one.name for one in package.tests}
        self._first_answered = next((one for one in package.tests if one.answer), None)
        self._has_answers = any(one.answer and one.answer.size for one in package.tests)

    def derive_time_limit(self, announce: Callable[[], None]) -> None:
        if Assumed.TIME in self.assumed and (
            seconds := self.jury.time_limit(self._store, announce)
        ):
            self.limits = self.limits._replace(seconds=seconds)
            self.assumed = self.assumed - {Assumed.TIME} | {Assumed.DERIVED_TIME}

    @cached_property
    def _version(self) -> str:
        package = self.package
        makers = [*package.models, *package.validators, *filter(None, [package.generator])]
        return fingerprint(package, makers)

    @cached_property
    def version(self) -> str:
        package, digest = self.package, hashlib.sha256()
        for test in package.tests:
            for file in filter(None, [test.input, test.answer]):
                digest.update(hashlib.sha256(file.read()).digest())
        tests = [
            (one.name, bool(one.answer), one.group, one.points, one.rules) for one in package.tests
        ]
        rest = package.name, self.limits, self.groups, tests, package.rules, package.convention
        digest.update(repr((*rest, self._version, fingerprint(package, package.checkers))).encode())
        return digest.hexdigest()

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """A fault of the problem shows here, before any program is blamed."""
        for batch in batches([one for one in self.package.tests if not one.answer]):
            self._solve(batch)
        self.random_cases()
        yield

    def _answer(self, files: TestFiles, text: bytes) -> bytes:
        if not files.answer:
            self._solve([files])
        return (files.answer or self._answers[files.name]).text()

    def _solve(self, tests: list[TestFiles]) -> None:
        texts = {
            one.name: as_input(one.input.text()) for one in tests if one.name not in self._answers
        }
        keys = {
            name: f"answer {self._version} {hashlib.sha256(text).hexdigest()}"
            for name, text in texts.items()
        }
        answers = {name: self._store.get(key) for name, key in keys.items()}
        if missing := [name for name, answer in answers.items() if answer is None]:
            with needing_tools():
                made = self._answered(
                    [Test(texts[name], b"", name, rules=self.package.rules) for name in missing]
                )
            for test in made:
                self._store.put(keys[test.name], test.expected)
                answers[test.name] = test.expected
        self._answers |= {name: Held(name, answer or b"") for name, answer in answers.items()}

    def _answered(self, tests: list[Test]) -> list[Test]:
        texts, labels = [one.input for one in tests], [one.label for one in tests]
        self.jury.require_valid(texts, labels, self.package.rules)
        answers = self.jury.answers(texts, labels)
        # An empty answer can be right, but not for every input.
        self._has_answers = self._has_answers or any(one.strip() for one in answers)
        if not self._has_answers:
            raise failed(self.jury.model, labels[0], Message("no output"))
        return [replace(one, expected=answer) for one, answer in zip(tests, answers, strict=True)]

    def confirm(self, test: Test) -> None:
        if test.name in self._confirmed or not (test.name in self._names or test.is_random):
            return
        # The solution may have given this answer itself, so it must also match one of the jury's.
        answered = self._first_answered
        if answered and answered.name != test.name and self._is_solutions(test):
            self.confirm(self._read(answered))
        self.jury.require_valid([test.input], [test.label], test.rules or self.package.rules)
        if self.package.models:
            with suppress(Unsupported):
                (answer,) = self.jury.answers([test.input], [test.label])
                if not self._passes(test, answer):
                    raise failed(self.jury.model, test.label, Message("its output is not accepted"))
        self.confirm_answer(test)
        self._confirmed.add(test.name)

    def _is_solutions(self, test: Test) -> bool:
        return test.is_random or test.name in self._answers

    def confirm_answer(self, test: Test) -> None:
        """Without a solution, only the jury's answer can show that the checker works."""
        package = self.package
        if package.models or not package.checkers or package.convention != Convention.TESTLIB:
            return
        if not self._passes(test, test.expected):
            cause = Message("it does not accept the jury's own answer")
            raise failed(package.checkers[0], test.label, cause)

    def confirm_all(self) -> None:
        """A browser cannot confirm a test when a program fails it, so this is done beforehand."""
        if not self._store.get(key := f"confirmed {self.version}"):
            for test in self.tests():
                self.confirm(test)
            self._store.put(key, b"yes")

    def _passes(self, test: Test, output: bytes) -> bool:
        return completed(ready(self.check(test, output)))[0] == Verdict.AC

    def _generated(self, seeds: Sequence[int]) -> list[Test]:
        with needing_tools():
            return self._answered(list(map(self._random_case, seeds, self.jury.generated(seeds))))

    def _random_case(self, seed: int, text: bytes, answer: bytes = b"") -> Test:
        group = None if self.groups[0].is_split else 1
        return Test(text, answer, f"random-{seed}", group, rules=self.package.rules, is_random=True)

    def _batches(self, seeds: range) -> Iterator[list[Test]]:
        size = _FIRST_BATCH
        while seeds:
            yield (batch := self._generated(seeds[:size]))
            each = 1 + sum(len(one.input) + len(one.expected) for one in batch) // len(batch)
            seeds, size = seeds[size:], max(1, min(4 * size, _MOST_BATCH, _BATCH_BYTES // each))

    @cached_property
    def _first_cases(self) -> list[Test]:
        if Ability.GENERATORS not in self.abilities:
            return []
        seeds, cases = self._seeds[:RANDOM_CASES], list[Test]()
        # `stress` is run again to try new cases, if its generator ignores the seed.
        if not self.is_patient and (stored := self._store.get(key := f"cases {self._version}")):
            texts = [text.encode("latin-1") for text in json.loads(stored)]
            return list(map(self._random_case, seeds, texts[::2], texts[1::2]))
        for batch in self._batches(seeds):
            cases += batch
            if len(cases) >= _FIRST_BATCH and len({one.input for one in cases}) == 1:
                raise ProblemFault(
                    Message(
                        "the generator gives one input for all seeds; seed it with its argument"
                    )
                )
            if sum(len(one.input) + len(one.expected) for one in cases) > _KEPT_RANDOM_BYTES:
                break
        if not self.is_patient:
            both = (text for one in cases for text in (one.input, one.expected))
            self._store.put(key, json.dumps([text.decode("latin-1") for text in both]).encode())
        return cases

    def random_cases(self, with_small_numbers: bool = False) -> list[Test]:
        if with_small_numbers:
            short = [one for one in self._first_cases if one.is_short]
            return [*self._small_cases, *short][:RANDOM_CASES]
        return self._first_cases

    def random_batches(self) -> tuple[int, Iterator[list[Test]]]:
        def all_batches() -> Iterator[list[Test]]:
            yield self._first_cases
            yield from self._batches(self._seeds[len(self._first_cases) :])

        return (len(self._seeds), all_batches()) if self.is_patient else super().random_batches()

    @cached_property
    def _small_cases(self) -> list[Test]:
        """Cases for which the generator's random choices have been kept low, the smallest first."""
        if Ability.GENERATORS not in self.abilities:
            return []
        ways = [(most, _ALL_DRAWS) for most in _LOWEST_VALUES]
        ways += ((most, draws) for most in _LOWEST_VALUES[:3] for draws in _FEW_DRAWS)
        texts = {*self.jury.generated_small((*way, seed) for way in ways for seed in _SMALL_SEEDS)}
        short = sorted(
            (one for one in texts if Test(one, b"").is_short), key=lambda one: (len(one), one)
        )
        like = Test(b"", b"", rules=self.package.rules)
        with suppress(Unsupported):
            valid = [
                text
                for text, is_valid in zip(short, self.are_valid(short, like), strict=True)
                if is_valid
            ]
            return list(filter(None, self.with_answers(valid, like)))
        return []

    def are_valid(self, texts: Sequence[bytes], like: Test) -> list[bool]:
        return [not one for one in self.jury.objections(texts, like.rules or self.package.rules)]

    def with_answers(self, texts: Sequence[bytes], like: Test) -> list[Test | None]:
        def test(text: bytes, answer: bytes) -> Test | None:
            made = Test(text, answer, rules=like.rules)
            # A checker may need more in an answer file than a solution prints.
            with suppress(ProblemFault):
                return made if self._passes(made, answer) else None
            return None

        runs = self.jury.solved(self.jury.model, texts)
        return [
            None if has_failed(run) else test(text, as_printed(run.output))
            for text, run in zip(texts, runs, strict=True)
        ]

    def objection(self, text: bytes) -> str:
        """Return why an input fits none of the groups of tests, or an empty text."""
        choices = {one.rules.validator_words: one.rules for one in self.package.tests}
        causes = [
            self.jury.objections([text], rules)[0]
            for rules in choices.values() or [self.package.rules]
        ]
        return causes[-1] if all(causes) else ""

    def own_input(self, text: bytes, name: str, tell: Callable[[str], None]) -> Test:
        if (test := super().own_input(text, name, tell)).has_answer:
            return test
        text = test.input
        if not self.package.models:
            raise InputError(
                Message("the problem has no solution, so the answer to this input is not known")
            )
        with suppress(Unsupported):
            if cause := self.objection(text):
                raise InputError(invalid(Message("this"), cause))
        with needing_tools():
            (answer,) = self.jury.answers([text], [Message("this input")])
        return Test(text, answer, name, rules=self.package.rules)


@contextmanager
def needing_tools() -> Iterator[None]:
    """Make an error of a program that cannot run here, where nothing can be done without it."""
    try:
        yield
    except Unsupported as lack:
        raise ProblemFault(lack.name) from None
