"""The texts that the site shows before the judge has loaded: its own words, and the problems'."""

import json
from collections.abc import Sequence
from functools import partial
from html import escape

from babel.messages.pofile import read_po

from gridwork.core.contract import Problem
from gridwork.core.messages import Message
from gridwork.export.comments import with_comments_in
from gridwork.export.printable import as_html
from gridwork.export.strangers import parser_for
from gridwork.judging.packaged import PackageSuite
from gridwork.judging.scoring import rounded
from gridwork.judging.tests import Suite
from gridwork.reports import statements as strangers
from gridwork.reports import words
from gridwork.serving import SOURCES
from gridwork.wording import LANGUAGES, statements
from gridwork.wording.catalogues import translate

_NOTICES = {
    "waiting": Message(
        "The page is loading. If it stays empty, turn JavaScript on or use a newer browser."
    ),
    "disk": Message(
        "This site needs a web server, and cannot be opened from a disk. "
        "Run `gridwork serve`, or put this folder on any static host."
    ),
}


def site_words(language: str) -> dict[str, str]:
    """Return the translations of the site's own messages, keyed by their English text."""
    if language == "en":
        return {}
    with (SOURCES / f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def notices() -> dict[str, str]:
    """Return the paragraphs that index.html shows by itself, each in every language."""
    return {
        key: "".join(f'<p lang="{code}">{escape(translate(text, code))}</p>' for code in LANGUAGES)
        for key, text in _NOTICES.items()
    }


def texts_json(suites: Sequence[Suite], language: str) -> str:
    listed = [
        {
            "name": suite.name,
            "title": suite.title(language),
            "limits": translate(words.limits(suite), language),
            "points": rounded(sum(group.points for group in suite.groups)),
            "sample": next((one.input for one in suite.samples() if one.is_short), b"").decode(
                errors="replace"
            ),
            **(_package(suite, number, language) if isinstance(suite, PackageSuite) else {}),
            **(_own(suite.problem, language) if suite.problem else {}),
        }
        for number, suite in enumerate(suites)
    ]
    return json.dumps({"words": site_words(language), "problems": listed}, ensure_ascii=False)


def _own(problem: Problem, language: str) -> dict[str, object]:
    say = partial(translate, language=language)
    return {
        "file": None,
        "summary": say(problem.summary),
        "skills": list(map(say, statements.skills(problem))),
        "statement": as_html(statements.statement(problem, language)),
        "hints": list(map(as_html, statements.hints(problem, language))),
        "editorial": as_html(statements.editorial(problem, language)),
        "models": {
            one.suffix: with_comments_in(language, one).decode()
            for one in problem.solutions("accepted")
        },
    }


def _package(suite: PackageSuite, number: int, language: str) -> dict[str, object]:
    parser, package = parser_for(strangers.pictures(suite, language)), suite.package
    return {
        "file": f"{number}.pickle",
        "pdf": f"{number}.pdf" if package.pdf and not package.statements else None,
        "summary": package.origin,
        "skills": [],
        "statement": as_html(strangers.statement(suite, language), parser),
        "hints": [],
        "editorial": "",
        "models": {},
    }
