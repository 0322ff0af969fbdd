"""The problems that `site` and `serve` are given."""

from argparse import ArgumentParser

from gridwork import problems
from gridwork.cli.streams import note
from gridwork.core.messages import Message, joined
from gridwork.judging.tests import Suite
from gridwork.library.suites import Suites
from gridwork.reports.words import assumptions


def add_problems(parser: ArgumentParser) -> None:
    summary = Message("problems' folders, zips or names (default: our own three)")
    usual = [problem.name for problem in problems.by_difficulty()]
    parser.add_argument("problems", metavar="PROBLEM", nargs="*", default=usual, help=summary)


def opened(words: list[str], suites: Suites) -> list[Suite]:
    found = [suites.open(word) for word in words]
    for suite in found:
        for text in assumptions(suite):
            note(joined([suite.name, text], ": "))
    return found
