"""The replay page: one self-contained file, made of the shared frame and a problem's view.js."""

import html
import json
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from string import Template
from urllib.parse import quote

from gridwork.core.contract import Case, Problem
from gridwork.core.files import PAGE_MARK
from gridwork.core.grids import Cell, Grid
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats.digits import render
from gridwork.formats.printing import format_answer, format_case
from gridwork.page.attempts import Attempt, attempt_data
from gridwork.page.labels import LABELS
from gridwork.wording.catalogues import for_page, for_scripts

MAX_PAGE_CELLS = 1_000_000

_FOLDER = Path(__file__).parent
_STYLE_SHEETS = "text.css", "frame.css", "print.css"


def render_page(
    problem: Problem,
    case: Case,
    name: str,
    attempt: Attempt | None = None,
    language: str = "en",
    chosen: Sequence[Cell] = (),
    is_concealed: bool = False,
) -> bytes:
    if case.cells > MAX_PAGE_CELLS:
        raise InputError(
            Message(
                "a page holds at most {most:,} cells, not {cells:,}",
                most=MAX_PAGE_CELLS,
                cells=case.cells,
            )
        )
    answer, say = problem.solve(case), partial(for_page, language=language)
    # Numbers travel as text, since JSON numbers lose digits past 2**53 in a browser.
    data: dict[str, object] = {
        "rows": case.shape[0],
        "columns": case.shape[1],
        "params": list(map(str, case.params)),
        "grids": case.grids,
        "answer": None if isinstance(answer, str) else answer,
        "extra": problem.explainer.page_data(case, say),
        "words": for_scripts(problem.folder, language),
        "chosen": [row * case.shape[1] + column for row, column in chosen],
        "isConcealed": is_concealed,
        "attempt": attempt
        and attempt_data(
            attempt, format_case(case).decode(), format_answer(answer).decode(), case.cells
        ),
    }
    text = json.dumps(data, separators=(",", ":"), default=_text).replace("<", "\\u003c")
    page = Template((_FOLDER / "frame.html").read_text("utf-8")).substitute(
        {
            key: html.escape(say(text))
            for key, text in {"title": problem.title, "name": name, **LABELS}.items()
        },
        language=language,
        mark=PAGE_MARK,
        style="".join((_FOLDER / sheet).read_text("utf-8") for sheet in _STYLE_SHEETS),
        data=text,
        fingerprint=zlib.crc32(text.encode()),
        import_map=_import_map(problem),
    )
    return page.encode(errors="replace")


def _import_map(problem: Problem) -> str:
    """Return an import map that holds each module as a data: URL, under its tsconfig.json name."""
    modules = {f"page/{path.stem}": path for path in sorted(_FOLDER.glob("*.js"))}
    modules["problem/view"] = problem.folder / "view.js"
    imports = {name: _module_url(name, path) for name, path in modules.items()}
    return json.dumps({"imports": imports}, indent=2)


def _module_url(name: str, path: Path) -> str:
    # Without a sourceURL, a stack trace would name the module by its whole text.
    source = f"{path.read_text('utf-8')}\n//# sourceURL={name}.js"
    return f"data:text/javascript,{quote(source)}"


def _text(array: Grid) -> str:
    return b"".join(render(array.reshape(1, -1))).decode().strip() if array.size else ""
