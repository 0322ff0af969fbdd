"""Rendering a stranger's Markdown, with its formulas, as HTML that runs and fetches nothing."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

_TAGS = re.compile(
    "math|m(i|n|o|s|text|space|row|frac|sqrt|root|style|padded|phantom|enclose|table|tr|td)"
    "|m(sub|sup|subsup|under|over|underover)"
)
_ATTRIBUTES = (
    "display displaystyle mathvariant stretchy fence form accent width linethickness columnalign "
    "lspace rspace minsize maxsize movablelimits scriptlevel"
)


def parser_for(picture: Callable[[str], str | None]) -> MarkdownIt:
    """`picture` gives the data: URL for a picture's name. Any other picture is only named."""

    def image(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
        name, text = str(tokens[at].attrs["src"]), html.escape(tokens[at].content)
        if address := picture(name):
            return f'<img src="{address}" alt="{text}">'
        return f"[{text or html.escape(name[:100])}]"

    def formula(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
        return _mathml(tokens[at].content, is_block=tokens[at].type != "math_inline")

    parser = MarkdownIt(options_update={"html": False}).enable("table")
    parser.use(dollarmath_plugin, allow_space=False, allow_labels=False, double_inline=True)
    parser.add_render_rule("image", image)
    for rule in "math_inline", "math_inline_double", "math_block":
        parser.add_render_rule(rule, formula)
    return parser


def _mathml(latex: str, is_block: bool) -> str:
    try:
        return _written(convert_to_element(latex, display="block" if is_block else "inline"))
    except Exception:  # the library's errors have no common base
        return f"<code>{html.escape(latex)}</code>"


def _written(element: Element) -> str:
    """The library's own writer would let a formula's text through as markup."""
    tag = element.tag if _TAGS.fullmatch(element.tag) else "mrow"
    kept = ((name, value) for name, value in element.items() if name in _ATTRIBUTES.split())
    attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in kept)
    text = html.escape(html.unescape(element.text or ""))
    return f"<{tag}{attributes}>{text}{''.join(map(_written, element))}</{tag}>"
