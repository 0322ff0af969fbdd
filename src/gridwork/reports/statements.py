"""A package's statement in Markdown, with its limits and its samples."""

import base64
from collections.abc import Callable
from urllib.parse import unquote

from gridwork.core.messages import Message, joined
from gridwork.formats.latex import as_markdown, escaped, fenced
from gridwork.judging.packaged import PackageSuite
from gridwork.packages.model import Statement
from gridwork.reports import words
from gridwork.wording.catalogues import translate

_PICTURES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "svg": "svg+xml"}
_MOST_PICTURE_BYTES, _MOST_SAMPLE_BYTES = 4 << 20, 10_000


def _chosen(suite: PackageSuite, language: str) -> Statement | None:
    known = suite.package.statements
    return next((known[one] for one in (language, "", "en", *known) if one in known), None)


def statement(suite: PackageSuite, language: str) -> str:
    parts, package = [f"# {escaped(suite.title(language))}"], suite.package

    def add(heading: Message | None, *texts: str) -> None:
        parts.extend([joined(["##", heading], " "), *texts] if heading else texts)

    if chosen := _chosen(suite, language):
        for heading, text in chosen.parts:
            add(heading, as_markdown(text) if chosen.is_latex else text.strip())
    elif package.pdf:
        add(None, Message("The statement is in the file {name}.", name=escaped(package.pdf.name)))
    else:
        add(None, Message("This problem has no statement."))
    add(Message("Limits"), words.limits(suite), *words.assumptions(suite))
    reads, writes = package.files
    if reads:
        parts.append(Message("The input is in the file `{name}`.", name=reads))
    if writes:
        parts.append(Message("The output goes to the file `{name}`.", name=writes))
    samples = [
        one for one in suite.samples() if len(one.input + one.expected) <= _MOST_SAMPLE_BYTES
    ]
    for number, test in enumerate(samples, 1):
        given, answer = (
            fenced(one.decode(errors="replace")) for one in (test.input, test.expected)
        )
        add(
            Message("Example {number}", number=number),
            Message("Input:"),
            given,
            Message("Output:"),
            answer,
        )
    if package.origin:
        add(Message("Origin"), escaped(package.origin))
    return translate(joined(parts, "\n\n"), language) + "\n"


def pictures(suite: PackageSuite, language: str) -> Callable[[str], str | None]:
    """Return a function that gives the data: URL of a statement's picture, if it can be shown."""
    chosen = _chosen(suite, language)

    def address(name: str) -> str | None:
        name = unquote(name).removeprefix("./")
        file = chosen and chosen.folder.get(name, *(f"{name}.{suffix}" for suffix in _PICTURES))
        kind = file and _PICTURES.get(file.name.rpartition(".")[2].lower())
        if not (file and kind) or file.is_folder or file.size > _MOST_PICTURE_BYTES:
            return None
        return f"data:image/{kind};base64,{base64.b64encode(file.read()).decode()}"

    return address
