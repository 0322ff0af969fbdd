"""The jury is a package's solutions, validators and generator, which make and vouch for tests."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import ceil
from pathlib import Path

from gridwork.core.messages import Message
from gridwork.core.waiting import completed
from gridwork.errors import ProblemFault
from gridwork.formats.text import as_utf8
from gridwork.judging.protocol import Files, Run, Unsupported
from gridwork.judging.tests import Store
from gridwork.judging.tools import Call, Tools, ending, failed, is_stopped
from gridwork.packages.model import Code, Convention, Package, Rules, TestFiles
from gridwork.packages.nodes import Held

_VALID = {Convention.TESTLIB: 0, Convention.ICPC: 42}
_BATCH_BYTES, _BATCH_TESTS = 8 << 20, 100
_SMALL_DRAWS = Path(__file__).with_name("scripts") / "small_draws.py"


def as_input(text: bytes) -> bytes:
    """Add the last line's end, which Notepad leaves out."""
    return text if text.endswith(b"\n") or not text else text + b"\n"


def as_printed(output: bytes) -> bytes:
    return as_utf8(output).replace(b"\r\n", b"\n")


def batches(tests: Sequence[TestFiles]) -> Iterator[list[TestFiles]]:
    """Split tests into batches that are small enough to keep in memory."""
    batch, size = list[TestFiles](), 0
    for test in tests:
        batch.append(test)
        if (size := size + test.input.size) > _BATCH_BYTES or len(batch) == _BATCH_TESTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def fingerprint(package: Package, codes: Sequence[Code]) -> str:
    files = [(one.main, [(name, file.read()) for name, file in one.files.items()]) for one in codes]
    return hashlib.sha256(repr((files, package.constants, package.files)).encode()).hexdigest()


class Jury:
    """Its methods raise Unsupported if a program that they need cannot run on this computer."""

    def __init__(self, package: Package, tools: Tools) -> None:
        self.package, self._tools = package, tools

    def solved(self, solution: Code, texts: Sequence[bytes]) -> list[Run]:
        uses = Files(*self.package.files)
        calls = [
            Call(b"", (), {uses.input: text}, uses.output)
            if uses.input
            else Call(text, result=uses.output)
            for text in texts
        ]
        return completed(self._tools.call_each(solution, calls))

    @cached_property
    def model(self) -> Code:
        """The first accepted solution that can be built here."""
        errors = list[Unsupported | ProblemFault]()
        for solution in self.package.models:
            try:
                self.solved(solution, [])
            except (Unsupported, ProblemFault) as error:
                errors.append(error)
            else:
                return solution
        raise errors[0]

    def answers(self, texts: Sequence[bytes], labels: Sequence[str]) -> list[bytes]:
        runs = self.solved(self.model, texts)
        for run, label in zip(runs, labels, strict=True):
            if has_failed(run):
                raise failed(self.model, label, ending(run))
        return [as_printed(run.output) for run in runs]

    def objections(
        self, texts: Sequence[bytes], rules: Rules, only: Code | None = None
    ) -> list[str]:
        """Return for each input why it is not valid, or an empty text."""
        found, valid = [""] * len(texts), _VALID[self.package.convention]
        for validator in [only] if only else self.package.validators:
            places = [at for at, objection in enumerate(found) if not objection]
            calls = [Call(texts[at], rules.words_for(validator)) for at in places]
            for at, run in zip(
                places, completed(self._tools.call_each(validator, calls)), strict=True
            ):
                if run.usage.code != valid or is_stopped(run):
                    found[at] = Message("{name}: {cause}", name=validator.path, cause=ending(run))
        return found

    def require_valid(self, texts: Sequence[bytes], labels: Sequence[str], rules: Rules) -> None:
        """Raise ProblemFault if any validator that can run here refuses one of these inputs."""
        for validator in self.package.validators:
            with suppress(Unsupported):
                for cause, label in zip(
                    self.objections(texts, rules, validator), labels, strict=True
                ):
                    if cause:
                        raise ProblemFault(invalid(label, cause))

    def generated(self, seeds: Sequence[int]) -> list[bytes]:
        generator = self.package.generator
        assert generator
        calls = [Call(f"{seed}\n".encode(), [str(seed)]) for seed in seeds]
        runs = completed(self._tools.call_each(generator, calls))
        for seed, run in zip(seeds, runs, strict=True):
            if has_failed(run) or not run.output.strip():
                cause = ending(run) if has_failed(run) else Message("no output")
                raise failed(generator, Message("the seed {seed}", seed=str(seed)), cause)
        return [as_input(as_printed(run.output)) for run in runs]

    def generated_small(self, ways: Iterable[tuple[int, int, int]]) -> list[bytes]:
        """Run a Python generator with its choices kept low. See small_draws.py for the ways."""
        generator = self.package.generator
        if not (generator and generator.main.lower().endswith(".py")):
            return []
        name = f"gridwork_{_SMALL_DRAWS.name}"
        files = {**generator.files, name: Held(name, _SMALL_DRAWS.read_bytes())}
        calls = [Call(f"{way[-1]}\n".encode(), [generator.main, *map(str, way)]) for way in ways]
        runs = completed(self._tools.call_each(generator._replace(main=name, files=files), calls))
        return [
            as_input(as_printed(one.output)) for one in runs if one.output and not has_failed(one)
        ]

    def time_limit(self, store: Store, announce: Callable[[], None]) -> float | None:
        """Derive the limit from the accepted solutions that work here, as the ICPC format says."""
        package, tests = self.package, self.package.tests
        if not (package.timing and package.models):
            return None
        key = repr(
            (
                "slowest",
                fingerprint(package, package.models),
                [(one.name, one.input.size) for one in tests],
            )
        )
        if not (stored := store.get(key)):
            announce()
            times = [one for one in map(self._slowest_run, package.models) if one is not None]
            if not times:
                return None
            store.put(key, stored := str(max(times)).encode())
        multiplier, step = package.timing
        return step * max(1, ceil(float(stored) * multiplier / step))

    def _slowest_run(self, solution: Code) -> float | None:
        slowest, seen = 0.0, set[int]()
        with suppress(Unsupported, ProblemFault):
            for batch in batches(self.package.tests):
                texts = {hash(text := as_input(one.input.text())): text for one in batch}
                runs = self.solved(
                    solution, [text for key, text in texts.items() if key not in seen]
                )
                if any(map(has_failed, runs)):
                    return None
                slowest = max([slowest, *(run.usage.seconds for run in runs)])
                seen |= texts.keys()
            return slowest
        return None


def has_failed(run: Run) -> bool:
    return bool(run.usage.code or run.missing_file) or is_stopped(run)


def invalid(label: str, cause: str) -> Message:
    return Message("{test} is not a valid input, says {cause}", test=label, cause=cause)
