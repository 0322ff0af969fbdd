"""The feedback folder: a page for each failed program, and an index to them by pupil."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

from gridwork.core.files import PAGE_MARK, write_folder
from gridwork.core.messages import Message
from gridwork.grading import table
from gridwork.grading.results import Attempt, Results
from gridwork.grading.submissions import plain_name
from gridwork.wording.catalogues import printable, translate

_INDEX = """<!DOCTYPE html>
<html lang="{language}">
<meta charset="utf-8">
{mark}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ max-width: 50rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; }}
body {{ overflow-wrap: anywhere; }}
h2 {{ margin-bottom: 0; border-top: 1px solid #8886; padding-top: .7rem; font-size: 1.15rem; }}
ul {{ margin: .3rem 0; padding-left: 1.2rem; }}
</style>
<h1>{title}</h1>
{sections}
</html>
"""


def write_feedback(results: Results, pages: Path, folder: Path, language: str, force: bool) -> None:
    """Write the folder from the grader's pages, and remove the pages that it has outdated."""
    earlier = _earlier_pages(folder)
    others = {path.name.casefold() for path in folder.glob("*") if path.name not in earlier}
    names, taken = {}, {"index.html", *others}
    for attempt in results.attempts():
        if (pages / str(attempt.number)).exists():
            name = f"{plain_name(attempt.name)}.html"
            while name.casefold() in taken:
                name = f"_{name}"
            taken.add(name.casefold())
            names[attempt.number] = name

    def files() -> Iterator[tuple[str, bytes]]:
        yield from ((name, (pages / str(number)).read_bytes()) for number, name in names.items())
        yield "index.html", _index(results, names, language).encode()

    write_folder(folder, files(), force)
    for name in earlier:
        if name.casefold() not in taken:
            (folder / name).unlink(missing_ok=True)


def _earlier_pages(folder: Path) -> set[str]:
    """Return the names of our own pages to which the folder's present index links."""
    names = set()
    with suppress(OSError):
        index = (folder / "index.html").read_text("utf-8", "replace")
        linked = set(map(unquote, re.findall(r'<a href="([^"]+)">', index)))
        for path in folder.glob("*.html"):
            if (
                path.name in linked
                and not path.is_symlink()
                and PAGE_MARK.encode() in path.read_bytes()
            ):
                names.add(path.name)
    return names


def _index(results: Results, pages: dict[int, str], language: str) -> str:
    def say(text: object) -> str:
        return escape(printable(translate(text, language)))

    def item(attempt: Attempt) -> str:
        name, mark = say(attempt.name), attempt.mark
        if page := pages.get(attempt.number):
            name = f'<a href="{quote(page)}">{name}</a>'
        score = (
            f"{mark.problem}, {mark.verdict}, {mark.score}" if mark.verdict else table.NOT_JUDGED
        )
        return f"<li>{name}: <b>{say(score)}</b>. {say(table.remark(attempt, language))}"

    sections = list[str]()
    for pupil in results.pupils():
        total = results.total(pupil)
        unusable = [] if pupil.attempts else table.pupil_remarks(results, pupil, language)
        items = [*map(item, pupil.attempts), *(f"<li>{say(one)}" for one in unusable)]
        sections += (
            f"<h2>{say(pupil.name)}: {say(table.NOT_JUDGED if total is None else total)}</h2>",
            "<ul>",
            *items,
            "</ul>",
        )
    title = (
        Message("The class's marks")
        if results.problems[1:]
        else results.problems[0].title(language)
    )
    return _INDEX.format(
        language=language, mark=PAGE_MARK, title=say(title), sections="\n".join(sections)
    )
