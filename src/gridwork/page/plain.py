"""The page for a report that has no grid to replay. It needs no script."""

from html import escape
from pathlib import Path
from string import Template

from gridwork.core.files import PAGE_MARK
from gridwork.core.messages import Message
from gridwork.judging.verdicts import Verdict
from gridwork.reports.comparison import Compared
from gridwork.reports.view import CaseView, View

_FOLDER = Path(__file__).parent


def plain_page(title: str, name: str, view: View, language: str) -> bytes:
    sections = [case_html(view.main, view)] if view.main else []
    if view.compiler_output:
        heading = view.say(Message("The compiler's message"))
        sections.append(_block(heading, escape(view.compiler_output), "errors"))
    page = Template((_FOLDER / "plain.html").read_text("utf-8")).substitute(
        {key: escape(text) for key, text in {"title": title, "name": name}.items()},
        verdict=escape(view.summary),
        mood="passed" if view.verdict == Verdict.AC else "",
        findings="".join(f"<p>{escape(text)}</p>" for text in view.paragraphs()),
        sections="\n".join(sections),
        language=language,
        mark=PAGE_MARK,
        style=(_FOLDER / "text.css").read_text("utf-8"),
    )
    return page.encode(errors="replace")


def case_html(case: CaseView, view: View) -> str:
    answer = Message("The jury's answer") if case.has_checker else Message("Expected output")
    headings = map(view.say, [Message("Input"), answer, Message("The program's output")])
    columns = "".join(map(_block, headings, map(_marked, case.texts)))
    errors = case.stderr and _block(view.say(Message("Standard error:")), escape(case.stderr))
    return f'<p>{escape(case.title)}</p><div class="columns">{columns}</div>{errors}'


def _marked(text: Compared) -> str:
    return "\n".join(
        " ".join(
            f"<mark>{escape(token)}</mark>" if differs else escape(token) for token, differs in line
        )
        for line in text
    )


def _block(heading: str, contents: str, name: str = "") -> str:
    attribute = f' id="{name}"' if name else ""
    return f"<section><h2>{escape(heading)}</h2><pre{attribute}>{contents}</pre></section>"
