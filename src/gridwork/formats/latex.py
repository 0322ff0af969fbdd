"""Turning a statement in LaTeX into Markdown. Formulas stay as they are, between dollar signs."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)

_ARGUMENTS = {
    **dict.fromkeys(["problemname", "t", "sout", "url", "caption", "textsc", "underline"], "{"),
    **dict.fromkeys(["href", "epigraph", "newcommand", "renewcommand", "setlength"], "{{"),
    **dict.fromkeys(["illustration", "multicolumn", "multirow"], "{{{"),
}
_MARKS = {"textbf": "**", "textit": "*", "emph": "*", "underline": "*"}
_CODE = "texttt", "t"
_HEADINGS = {"section": "##", "subsection": "###", "subsubsection": "###", "paragraph": "###"}
_DROPPED = "problemname label vspace hspace newcommand renewcommand setlength hline cline"
_LAST_ARGUMENT = "caption multicolumn multirow href url textsc sout footnote mbox text"
_SECTIONS = "Input", "Output", "Interaction"
_LISTS = {"itemize": "- ", "enumerate": "1. ", "description": "- "}
_FORMULAS = "equation", "align", "gather", "displaymath", "eqnarray", "multline"
_VERBATIM = r"(?s)\\begin\{(verbatim|lstlisting)\}(?:\[.*?\])?\n?(.*?)\\end\{\1\}"
_SIGNS = {"---": "—", "--": "–", "<<": "«", ">>": "»", "``": "“", "''": "”", "~": "\xa0"}


def as_markdown(latex: str) -> str:
    try:
        return _converted(latex)
    except Exception:  # on malformed LaTeX, the parser raises errors of every sort
        return fenced(latex)


def _converted(latex: str) -> str:
    context = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, shape) for name, shape in _ARGUMENTS.items()]
    environments = [macrospec.EnvironmentSpec("wrapfigure", "[{{")]
    context.add_context_category("statements", macros, environments, prepend=True)
    pieces = re.split(_VERBATIM, re.sub(r"\\def\s*\\\w+\s*\{[^{}]*\}", "", latex))
    texts = (latexwalker.LatexWalker(one, context).get_latex_nodes()[0] for one in pieces[::3])
    blocks = [f"\n\n{fenced(code)}\n\n" for code in pieces[2::3]]
    whole = "".join(_all(nodes) + block for nodes, block in zip(texts, [*blocks, ""], strict=True))
    return re.sub(r"\n[ \t]*\n\s*\n", "\n\n", whole).strip()


def fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}\n{code.rstrip()}\n{fence}"


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#$|&]", r"\\\g<0>", text)


def _all(nodes: Iterable[Any]) -> str:
    return "".join(map(_one, nodes))


def _one(node: Any) -> str:
    match node:
        case latexwalker.LatexCharsNode():
            text = re.sub(r"[ \t]*\n[ \t]*", "\n", node.chars)
            return escaped(re.sub("|".join(_SIGNS), lambda sign: _SIGNS[sign[0]], text))
        case latexwalker.LatexSpecialsNode():
            return _SIGNS.get(node.specials_chars, node.specials_chars)
        case latexwalker.LatexGroupNode():
            return _all(node.nodelist)
        case latexwalker.LatexMathNode():
            start, end = node.delimiters
            formula = " ".join(node.latex_verbatim()[len(start) : -len(end)].split())
            return f"${formula}$" if node.displaytype == "inline" else f"\n\n$${formula}$$\n\n"
        case latexwalker.LatexMacroNode():
            return _macro(node)
        case latexwalker.LatexEnvironmentNode():
            return f"\n\n{_environment(node)}\n\n"
    return ""


def _macro(node: Any) -> str:
    name, given = node.macroname, [*filter(None, node.nodeargd.argnlist if node.nodeargd else [])]
    last = _all(given[-1:]).strip()
    if name in _DROPPED.split():
        return ""
    if name in _MARKS:
        return last and f"{_MARKS[name]}{last}{_MARKS[name]}"
    if name in _CODE:
        return last if "$" in last.replace(r"\$", "") else "`" + re.sub(r"\\(.)", r"\1", last) + "`"
    if name in _HEADINGS:
        return f"\n\n{_HEADINGS[name]} {last}\n\n"
    if name in ("includegraphics", "illustration") and given:
        file = (
            given[-2 if name == "illustration" and given[1:] else -1].latex_verbatim().strip("{ }")
        )
        return f"\n\n![](<{file}>)\n\n" + (f"{last}\n\n" if name == "illustration" else "")
    if name in ("\\", "newline", "par"):
        return "\n\n"
    if name in _LAST_ARGUMENT.split():
        return last
    plain: str = latex2text.LatexNodes2Text().node_to_text(node)
    return escaped(plain) or _all(given)


def _environment(node: Any) -> str:
    name = node.environmentname.rstrip("*")
    if name in _FORMULAS:
        formula = " ".join("".join(one.latex_verbatim() for one in node.nodelist).split())
        return (
            rf"$$\begin{{align*}}{formula}\end{{align*}}$$" if "&" in formula else f"$${formula}$$"
        )
    if name in _LISTS:
        items = (_all(item).strip() for item in _split(node.nodelist, "item")[1:])
        indent = "\n" + " " * len(_LISTS[name])
        return "\n".join(_LISTS[name] + item.replace("\n", indent) for item in items)
    if name.startswith("tabular"):
        rows = [
            [" ".join(_all(cell).split()) for cell in _split(row, "&")]
            for row in _split(node.nodelist, "\\")
        ]
        rows = [row for row in rows if any(row)] or [[""]]
        width = max(map(len, rows))
        rows = [[*rows[0], *[""] * width][:width], ["---"] * width, *rows[1:]]
        return "\n".join(
            "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", one) for one in row) + " |"
            for row in rows
        )
    return (f"## {name}\n\n" if name in _SECTIONS else "") + _all(node.nodelist).strip()


def _split(nodes: Iterable[Any], separator: str) -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    for node in nodes:
        if separator in (getattr(node, "macroname", None), getattr(node, "specials_chars", None)):
            parts.append([])
        else:
            parts[-1].append(node)
    return parts
