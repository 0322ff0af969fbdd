"""Renders a statement or an editorial as one HTML page that works offline and prints on A4."""

import html
import re

from markdown_it import MarkdownIt

from gridwork.core.files import PAGE_MARK
from gridwork.wording.typography import unbreakable

_STYLE = """\
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 sans-serif; }
pre { padding: .4em .6em; border: 1px solid #bbb; white-space: pre-wrap; }
pre, code { font: 1em/1.3 monospace; }
:not(pre) > code { white-space: nowrap; }
img { max-width: 100%; }
table { border-collapse: collapse; margin: 1em 0; }
th, td { padding: .15em .6em; border: 1px solid #bbb; text-align: left; }
.example { display: grid; grid: auto 1fr / auto-flow 1fr; column-gap: 1em; }
.example > * { margin: .15em 0; }
@media screen {
  body { overflow-wrap: break-word; }
  table { display: block; overflow-x: auto; }
}
@media screen and (max-width: 30rem) {
  table { font-size: .8rem; }
  th, td { padding: .15em .3em; }
}
@page { size: A4; margin: 16mm 18mm; }
@media print {
  body { max-width: none; margin: 0; padding: 0 1px; font: 10pt/1.35 sans-serif; }
  h1 { margin: 0 0 .5em; font-size: 17pt; }
  h2 { margin: 1em 0 .3em; font-size: 12pt; }
  p, ul, ol, pre, table { margin: .45em 0; }
  pre, table, li, .example { break-inside: avoid; }
  h1, h2, p:has(+ pre, + table) { break-after: avoid; }
}
"""
# An example is two captioned code blocks under a heading. The page shows them side by side.
_EXAMPLE = re.compile(r"(?<=</h2>\n)(?:<p>.*</p>\n<pre><code>[^<]*</code></pre>\n){2}")
_PAGE = """\
<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{mark}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"""


def page(markdown: str, language: str, parser: MarkdownIt | None = None) -> bytes:
    """Return the Markdown as an HTML page, whose title is the heading on the first line."""
    title = html.escape(markdown.partition("\n")[0].removeprefix("# "))
    return _PAGE.format(
        language=language, mark=PAGE_MARK, title=title, style=_STYLE, body=as_html(markdown, parser)
    ).encode()


def as_html(markdown: str, parser: MarkdownIt | None = None) -> str:
    """Render our own text, or a stranger's with a parser that is made for that."""
    ours = MarkdownIt(options_update={"html": False}).enable("table")
    body = parser.render(markdown) if parser else ours.render(unbreakable(markdown))
    return _EXAMPLE.sub(r'<div class="example">\n\g<0></div>\n', body)
