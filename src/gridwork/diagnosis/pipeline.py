"""From a program to its report: build, judge, gather evidence, run the detectors, and rank."""

from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, nullcontext
from dataclasses import replace

from gridwork.core.waiting import ready
from gridwork.diagnosis.detectors.table import DETECTORS
from gridwork.diagnosis.evidence import Cost, Evidence
from gridwork.diagnosis.findings import Role
from gridwork.diagnosis.prints import with_prints
from gridwork.diagnosis.ranking import ranked
from gridwork.diagnosis.reasons import why_wrong
from gridwork.diagnosis.report import Observer, Report
from gridwork.judging.examiner import Examiner
from gridwork.judging.judge import Judging, Options
from gridwork.judging.protocol import CompileError, Limits, Program, Unsupported
from gridwork.judging.result import Result, Stage
from gridwork.judging.scoring import uncompiled
from gridwork.judging.tests import Suite
from gridwork.judging.verdicts import Verdict


async def examine(
    suite: Suite,
    program: Program,
    limits: Limits,
    options: Options,
    ceiling: Cost = Cost.SEARCH,
    observer: Observer | None = None,
) -> Report:
    """Judge a program, and explain its verdict by all the means that cost at most `ceiling`."""
    observer = observer or Observer()
    observer.on_stage(Stage.COMPILING)
    async with AsyncExitStack() as builds:
        try:
            with nullcontext() if options.chosen else suite.preparing():
                runnable = builds.enter_context(await ready(program.prepared(limits)))
        except CompileError as error:
            groups = uncompiled(suite.groups) if options.score else None
            result = Result(Verdict.CE, error, groups=groups, suite=suite)
            result.is_partial = bool(options.chosen)
            return await _explained(
                Evidence(suite, program, limits, options, result, ceiling, observer)
            )
        judging = Judging(
            Examiner(suite, runnable, limits, suite.files), program, options, observer
        )
        result, examiner = await judging.run(), judging.examiner
        if options.chosen:  # a learner who chooses tests wants a quick answer about just those
            ceiling = min(ceiling, Cost.BUILD)
        if result.is_checked:  # the usual build passes, so every edit of it would seem to help
            ceiling = min(ceiling, Cost.SURVEY)
            checked = examiner.built(program.with_checks(), checked=True)
            examiner = await builds.enter_async_context(checked)
        evidence = Evidence(suite, program, limits, options, result, ceiling, observer)
        evidence.examiner = examiner
        return await _explained(evidence)


async def _explained(evidence: Evidence) -> Report:
    result, observer = evidence.result, evidence.observer
    report = replace(Report(**vars(result)), cut_short=evidence.cut_short, lacks=[*result.lacks])

    @contextmanager
    def step() -> Iterator[None]:
        """What the runner cannot do only shortens the explanation, since the verdict stands."""
        try:
            yield
        except Unsupported as lack:
            report.lacks.append(lack)
        if evidence.is_final:
            report.counterexample, report.is_reduced = evidence.trial, True
        if not result.is_partial:
            causes = [one for one in ranked(evidence.found) if one.role <= Role.CAUSE]
            observer.on_update(replace(report, findings=causes))

    # The output of a program that was refused its files says nothing about it.
    if evidence.is_open and (evidence.options.follow_files or not result.files):
        with step():
            observer.on_stage(Stage.DIAGNOSING)
        with step():
            await evidence.reduce()
        with step():
            observer.on_stage(Stage.DIAGNOSING)
            for trial in result.trials if result.is_partial else [evidence.trial]:
                if trial.verdict == Verdict.WA and evidence.ceiling > Cost.NOTHING:
                    report.reasons[trial.input] = await why_wrong(evidence.examiner, trial)
        with step():
            await evidence.repeat()
        with step():
            if result.is_partial and evidence.ceiling > Cost.NOTHING:
                report.trials = await with_prints(evidence)
    for find, applies, cost, needs in DETECTORS:
        if cost <= evidence.ceiling and needs <= evidence.suite.abilities and applies(evidence):
            with step():
                found = await ready(find(evidence))
                suffix = evidence.listing.suffix if evidence.listing else ""
                evidence.found += (one._replace(suffix=suffix) for one in found)
    report.findings = ranked(evidence.found)
    observer.on_update(report)
    return report
