"""The page for a program that did not compile. No test ran, so it has no grid and no script."""

from html import escape
from pathlib import Path
from string import Template

from gridwork.core.contract import Problem
from gridwork.core.files import PAGE_MARK
from gridwork.core.messages import Message
from gridwork.page.attempts import Attempt
from gridwork.wording.catalogues import for_page

_FOLDER = Path(__file__).parent


def unrun_page(problem: Problem, name: str, attempt: Attempt, language: str) -> bytes:
    texts = {
        "title": problem.title,
        "name": name,
        "verdict": attempt.verdict,
        "heading": Message("The compiler's message"),
        "errors": attempt.errors,
    }
    page = Template((_FOLDER / "unrun.html").read_text("utf-8")).substitute(
        {key: escape(for_page(text, language)) for key, text in texts.items()},
        findings="".join(f"<p>{escape(text)}</p>" for text in attempt.findings),
        language=language,
        mark=PAGE_MARK,
        style=(_FOLDER / "text.css").read_text("utf-8"),
    )
    return page.encode(errors="replace")
