from argparse import ArgumentParser, Namespace

from gridwork.cli.options import add_limits
from gridwork.cli.streams import note, out, require_stdout
from gridwork.core.messages import Message, Plural, joined
from gridwork.errors import InputError
from gridwork.judging.jury import invalid
from gridwork.judging.protocol import Unsupported
from gridwork.judging.verification import Outcome, invalid_tests, outcome_of
from gridwork.judging.with_jury import JuriedSuite
from gridwork.library.suites import Suites
from gridwork.packages.model import Filing, Solution
from gridwork.packages.opening import open_package, path_of_package
from gridwork.packages.programs import foreign, sources_of
from gridwork.reports import causes, words
from gridwork.running.batch import BatchRunner
from gridwork.running.building import MissingTool
from gridwork.running.threads import finished, open_pool

_GOOD, _BAD, _SKIPPED = Message("ok"), Message("WRONG"), Message("not run")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=Message("a problem's folder or zip"))
    add_limits(parser)


def run(args: Namespace) -> int:
    require_stdout()
    if not (path := path_of_package(args.problem)):
        raise InputError(
            Message(
                "`verify` takes a folder or a zip; `export` makes one of {name}", name=args.problem
            )
        )
    with Suites(args.time_limit, args.memory_limit, note) as suites:
        suite = suites.settled(suites.of_package(suites.enter_context(open_package(path))))
        _describe(suite)
        marks = _check_tests(suite)
        if _BAD not in marks or all(test.answer for test in suite.package.tests):
            with suite.preparing():
                marks += _check_solutions(suite, suites.runner())
    out("")
    if wrong := marks.count(_BAD):
        out(Plural("{count} check has failed.", "{count} checks have failed.").of(wrong))
    elif _SKIPPED in marks:
        out(Message("All that could be checked here is in order."))
    else:
        out(Message("All is in order."))
    return 1 if wrong else 0


def _describe(suite: JuriedSuite) -> None:
    tests = Plural("{count} test", "{count} tests").of(len(suite))
    out(joined([suite.name, joined([tests, words.limits(suite)])], ": "))
    for text in words.assumptions(suite):
        out(text)
    if unused := suite.package.unused:
        out(Message("These files are not used: {names}.", names=joined(unused)))
    out("")


def _told(mark: Message, text: str) -> Message:
    out(Message("{mark:8} {text}", mark=mark, text=text))
    return mark


def _check_tests(suite: JuriedSuite) -> list[Message]:
    if not suite.package.validators:
        return [_told(_SKIPPED, Message("there is no validator, so the tests were not checked"))]
    marks = []
    for validator in suite.package.validators:
        try:
            refused = list(invalid_tests(suite, validator))
        except Unsupported as lack:
            marks.append(_told(_SKIPPED, lack.name))
            continue
        marks += (
            _told(_BAD, invalid(Message("test {name}", name=name), cause))
            for name, cause in refused
        )
        if not refused:
            marks.append(_told(_GOOD, Message("{name} accepts every test", name=validator.path)))
    return marks


def _check_solutions(suite: JuriedSuite, runner: BatchRunner) -> list[Message]:
    def checked(solution: Solution) -> tuple[Message, str]:
        code, filing = solution
        if code.foreign:
            return _SKIPPED, foreign(code)
        if not filing:
            return _SKIPPED, Message("{path} is filed under no verdict", path=code.path)
        try:
            with runner.opened(*sources_of(code, suite.package.constants)) as source:
                outcome = outcome_of(suite, source.prepared(suite.limits), filing)
        except MissingTool as error:
            return _SKIPPED, joined([code.path, error.args[0]], ": ")
        runner.precompile()
        return _GOOD if outcome.is_as_filed else _BAD, joined(
            [code.path, _worded(outcome, filing)], ": "
        )

    if not suite.package.solutions:
        for test in suite.tests():
            suite.confirm_answer(test)
        return [_told(_SKIPPED, Message("there is no solution, so the answers were not checked"))]
    with open_pool(runner.host.cancelled) as pool:
        waiting = [pool.submit(checked, solution) for solution in suite.package.solutions]
        return [_told(*finished(one).result()) for one in waiting]


def _worded(outcome: Outcome, filing: Filing) -> Message:
    if outcome.error:
        text = joined([outcome.verdict, causes.first_error(outcome.error)], ": ")
    elif test := outcome.deciding:
        text = Message("{verdict} on test {name}", verdict=outcome.verdict, name=test.name)
        text = text if outcome.is_as_filed else joined([text, words.detail(test)], ": ")
    else:
        text = Message(
            "{verdict}, at most {seconds:.2f} s", verdict=outcome.verdict, seconds=outcome.slowest
        )
    if outcome.score is not None:
        text = joined([text, Message("points: {score}", score=outcome.score)], "; ")
    return (
        text
        if outcome.is_as_filed
        else joined([text, Message("it is filed as {label}", label=filing.label)], "; ")
    )
