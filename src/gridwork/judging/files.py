"""Finding out whether a program uses files instead of its standard streams, by giving it files."""

import re
from collections.abc import Iterable

from gridwork.judging.examiner import Examiner, Trial
from gridwork.judging.protocol import Files, Program
from gridwork.judging.tests import Test
from gridwork.judging.verdicts import Verdict, single_spaced

# A name ends with a quotation mark in a source, and with a zero byte in an executable.
_NAME = rb"(?i)(?<![\w.-])(\w[\w.-]{0,60}\.(?:in|out|txt|dat|ans|sol|res))[\"'\0]"
_MISSING = rb"No such file or directory: '(?:[^'\n]*[/\\])?(\w[\w.-]{0,60})'"
_OUTPUT_NAME = r"(?i)(?<![a-z])out|\.(ans|sol|res)$|^(ans|res)"
_MOST_NAMES = 4
_UNUSED = "gridwork-unused"  # a program that is given its input in this file gets no input


class FileDetector:
    def __init__(self, examiner: Examiner, program: Program) -> None:
        self._examiner, self._program = examiner, program
        self._written: list[str] = []  # by any run so far

    async def detect(self, first: Trial) -> Files | None:
        """Return the files that the program uses, given its first trial with standard streams."""
        sample = next(self._examiner.suite.tests(), first.test)
        if first.verdict == Verdict.AC and first.input == sample.input:
            return None
        self._written += first.run.written
        names = self._mentioned(first) + self._written
        if not names or (plain := await self._try(Files(), sample)).verdict == Verdict.AC:
            return None
        written = set(self._written)
        outputs = dict.fromkeys(name for name in names if name in written or _is_output(name))
        inputs = [name for name in names if name not in outputs] + list(map(_input_for, outputs))
        # A program may create its output file only after it has read its input.
        for source in *_first_few(name for name in inputs if name not in outputs), None:
            trial = await self._try(Files(source), sample) if source else plain
            files, trial = await self._with_output(source, trial, outputs)
            if any(files) and (trial.verdict == Verdict.AC or await self._uses(files, trial)):
                return files
        return None

    def _mentioned(self, first: Trial) -> list[str]:
        errors = first.run.usage.stderr
        texts = [errors, *self._program.contents()]
        found = re.findall(_MISSING, errors) + [
            n for text in texts for n in re.findall(_NAME, text)
        ]
        # A file that lies beside the program is its own, unless it has a usual name for input.
        present = self._examiner.program.file_names()
        own = {name for name in present if not re.match(r"(?i)(in|out)(put)?\.", name)}
        return [name for name in map(bytes.decode, found) if name not in own]

    async def _try(self, files: Files, sample: Test) -> Trial:
        examiner = self._examiner
        through = Examiner(examiner.suite, examiner.program, examiner.limits, files)
        trial = await (through if any(files) else examiner).probe(sample)
        self._written += trial.run.written
        return trial

    async def _with_output(
        self, source: str | None, trial: Trial, named: Iterable[str]
    ) -> tuple[Files, Trial]:
        """Choose where the answer is: on standard output, as in `trial`, or in one of the files."""
        options = [(Files(source), trial)]
        written = sorted(self._written, key=lambda name: not _is_output(name))
        for name in _first_few([*written, *named]) if trial.verdict != Verdict.AC else []:
            through = await self._try(Files(source, name), trial.test) if name != source else trial
            is_written = not through.run.missing_file and (
                through.run.output or not trial.run.output
            )
            is_likely = (_is_output(name) or not trial.run.output) and is_written
            # A program that crashes early has had no chance to write the file that it names.
            is_named = source and _is_output(name) and through.verdict == Verdict.RE
            if through.verdict == Verdict.AC:
                return Files(source, name), through
            if is_likely or (is_named and not trial.run.output):
                options.append((Files(source, name), through))
        return options[:2][-1]

    async def _uses(self, files: Files, trial: Trial) -> bool:
        """Return whether a program that fails the sample behaves as if it reads the input file."""
        if not files.input:
            return True
        again, without, through_stream = [
            _behaviour(await self._try(files._replace(input=name), trial.test))
            for name in (files.input, _UNUSED, None)
        ]
        return _behaviour(trial) == again and again not in (without, through_stream)


def _behaviour(trial: Trial) -> object:
    crash = trial.run.usage.stderr.splitlines()[-1:] if trial.verdict == Verdict.RE else []
    return trial.verdict, single_spaced(trial.run.output), crash


def _first_few(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))[:_MOST_NAMES]


def _is_output(name: str) -> bool:
    return bool(re.search(_OUTPUT_NAME, name))


def _input_for(output: str) -> str:
    """Return the usual partner of an output file, such as chess.in for chess.out."""
    return re.sub(r"(?i)^out|(?<=\.)out$", lambda old: "IN" if old[0].isupper() else "in", output)
