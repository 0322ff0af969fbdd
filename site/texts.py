"""The texts that the site shows before the judge has loaded: its own words, and the problems'."""

import json
from functools import partial
from html import escape
from pathlib import Path

from babel.messages.pofile import read_po

from gridwork import problems
from gridwork.core.contract import Problem
from gridwork.core.messages import Message
from gridwork.export.printable import as_html
from gridwork.wording import LANGUAGES, statements
from gridwork.wording.catalogues import translate

_NOTICES = {
    "waiting": Message(
        "The page is loading. If it stays empty, turn JavaScript on or use a newer browser."
    ),
    "disk": Message(
        "This site needs a web server, and cannot be opened from a disk. "
        "Run `make serve`, or put this folder on any static host."
    ),
}


def site_words(language: str) -> dict[str, str]:
    """Return the translations of the site's own messages, keyed by their English text."""
    if language == "en":
        return {}
    with Path(__file__).with_name(f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def notices() -> dict[str, str]:
    """Return the paragraphs that index.html shows by itself, each in every language."""
    return {
        key: "".join(
            f'<p lang="{code}">{escape(site_words(code).get(text, text))}</p>' for code in LANGUAGES
        )
        for key, text in _NOTICES.items()
    }


def texts_json(language: str) -> str:
    loaded = problems.by_difficulty()
    texts = {"words": site_words(language), "problems": [_problem(one, language) for one in loaded]}
    return json.dumps(texts, ensure_ascii=False)


def _problem(problem: Problem, language: str) -> dict[str, object]:
    say = partial(translate, language=language)
    return {
        "name": problem.name,
        "title": say(problem.title),
        "summary": say(problem.summary),
        "limits": say(statements.short_limits(problem)),
        "skills": list(map(say, statements.skills(problem))),
        "sample": problem.samples()[0][0].decode(),
        "statement": as_html(statements.statement(problem, language)),
        "hints": list(map(as_html, statements.hints(problem, language))),
        "editorial": as_html(statements.editorial(problem, language)),
    }
