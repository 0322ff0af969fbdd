"""The statements of problems that are read from folders and packages."""

import json
from html.parser import HTMLParser

import pytest
from helpers import filled, gridwork
from hypothesis import given
from hypothesis import strategies as st
from sums import CURRENT, LEGACY, PLAIN, POLYGON

from gridwork.export.strangers import parser_for
from gridwork.formats.latex import as_markdown

HARMFUL = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    '<svg onload="alert(1)"></svg><iframe src="javascript:alert(1)"></iframe>',
    "[a](javascript:alert(1)) [b](JaVaScRiPt:alert(1)) [c](java&#115;cript:alert(1))",
    "<javascript:alert(1)> [d](data:text/html,<script>alert(1)</script>)",
    "[e]\n\n[e]: javascript:alert(1)",
    '![" onerror="alert(1)](dot.png) ![<script>](absent.png) ![f](https://example.org/f.png)',
    '[g](https://example.org "\\" onclick=\\"alert(1)")',
    '```"><script>alert(1)</script>\n</code></pre><script>alert(1)</script>\n```',
    r"$\text{<script>alert(1)</script>}$ $\text{&lt;script&gt;}$ $<script>\left($",
    r"$\href{javascript:alert(1)}{x}$ \href{javascript:alert(1)}{y} \url{javascript:alert(1)}",
    r'$\color{red" onclick="alert(1)}{x}$ $\hspace{1" onclick="alert(1)}$ $\style{color:red}{x}$',
    r"\texttt{`<script>alert(1)</script>} \includegraphics{x>) <script>alert(1)</script>}",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.attributes = html, [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def values(self, name):
        return [value for key, value in self.attributes if key == name]

    def assert_harmless(self):
        assert not {"script", "iframe", "svg", "object", "embed", "link"} & {*self.tags}
        assert not [name for name, _ in self.attributes if name.startswith("on")]
        assert all(one.startswith("data:image/") for one in self.values("src"))
        assert not [
            one for one in self.values("href") if one.lower().startswith(("javascript:", "data:"))
        ]


def statement(folder, files, *words):
    result = gridwork("statement", filled(folder / "sums", files), *words)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def page(folder, files):
    statement(folder, files, "--html", folder / "page.html")
    return Page((folder / "page.html").read_text())


@pytest.mark.parametrize(
    "files",
    [
        PLAIN | {"statement.md": "# Sums\nAdd **all** $a_i \\le 10^9$."},
        LEGACY
        | {"problem_statement/problem.tex": r"\problemname{Sums} Add \textbf{all} $a_i \le 10^9$."},
        CURRENT
        | {"problem.yaml": CURRENT["problem.yaml"] + "name: Sums\nconstants: {power: 9}"}
        | {"statement/problem.en.md": r"Add **all** $a_i \le 10^{{power}}$.{{nextsample}}"},
        POLYGON | {"statement-sections/english/legend.tex": r"Add \textbf{all} $a_i \le 10^9$."},
        POLYGON
        | {
            "statements/english/problem-properties.json": json.dumps(
                {"legend": r"Add \textbf{all} $a_i \le 10^9$."}
            )
        },
    ],
    ids=["plain", "legacy", "2025-09", "polygon", "polygon's properties"],
)
def test_a_statement_has_its_formulas_limits_and_sample(files, tmp_path):
    text = statement(tmp_path, files)
    assert text.startswith("# Sums\n\nAdd **all** $a_i \\le 10^9$.\n\n## Limits\n")
    assert "```\n2\n1 2\n```" in text and "4 5 6" not in text
    html = page(tmp_path, files).html
    assert "<msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo><msup><mn>10</mn><mn>9</mn></msup>" in html


def test_the_language_is_chosen_and_english_stands_in(tmp_path):
    files = PLAIN | {"statement.en.md": "# Sums\nAdd."}
    assert statement(tmp_path, files, "--lang", "ru").startswith("# Sums\n\nAdd.")
    files["statement.ru.md"] = "# Суммы\nСложите."
    assert statement(tmp_path, files, "--lang", "ru").startswith("# Суммы\n\nСложите.")
    assert statement(tmp_path, files).startswith("# Sums\n\nAdd.")


@pytest.mark.parametrize(
    ("files", "said"), [({}, "has no statement"), ({"statement.pdf": ""}, "file statement.pdf")]
)
def test_a_statement_that_cannot_be_shown(files, said, tmp_path):
    assert said in statement(tmp_path, PLAIN | files)


@pytest.mark.parametrize(
    ("latex", "markdown"),
    [
        (r"\emph{a} \texttt{b\_c} d~--- 5\% % unseen", "*a* `b_c` d\xa0— 5%"),
        (r"2 * 3 costs \$6", r"2 \* 3 costs \$6"),
        ("a \\(x +\n y\\) \\[z\\]", "a $x + y$ \n\n$$z$$"),
        (r"\section*{Input} a", "## Input\n\n a"),
        (r"\begin{itemize} \item a \item $b$ \end{itemize}", "- a\n- $b$"),
        (
            r"\begin{tabular}{ll} a & b \\ \hline 1 & 2 \end{tabular}",
            "| a | b |\n| --- | --- |\n| 1 | 2 |",
        ),
        ("\\begin{verbatim}\n$a  % b\n\\end{verbatim}", "```\n$a  % b\n```"),
        (r"\includegraphics[width=1cm]{dot}", "![](<dot>)"),
    ],
)
def test_latex_becomes_markdown(latex, markdown):
    assert as_markdown(latex) == markdown


def test_a_formula_that_cannot_be_set_is_shown_as_written():
    assert "<code>a &lt; \\left(</code>" in parser_for(lambda _: None).render(r"$a < \left($")


def test_only_the_problems_own_pictures_are_shown(tmp_path):
    filled(tmp_path, {"private.png": "private"})
    text = "![](dot.png) ![above](../private.png) ![far](https://example.org/a.png) ![](tests/1.in)"
    shown = page(tmp_path, PLAIN | {"statement.md": text, "dot.png": "dot"})
    assert shown.values("src") == ["data:image/png;base64,ZG90"]
    assert "[above] [far] [tests/1.in]" in shown.html


@pytest.mark.parametrize("name", ["problem.en.md", "problem.en.tex"])
def test_a_strangers_statement_runs_nothing(name, tmp_path):
    mark = "</title><script>alert(1)</script>"
    files = {
        f"statement/{name}": "\n\n".join([*HARMFUL, "The end"]),
        "statement/dot.png": "dot",
        "problem.yaml": CURRENT["problem.yaml"] + f"name: {mark}\nsource: {mark}",
        "data/sample/1.in": f"```\n{mark}\n",
    }
    shown = page(tmp_path, CURRENT | files)
    shown.assert_harmless()
    assert "The end" in shown.html and "&lt;script&gt;" in shown.html


PIECES = r"""
$ $$ { } [ ] \ \\ & % ` a \( \[ \item \textbf \texttt \href \url \includegraphics
\illustration \section \begin \end \begin{itemize} \end{itemize} \begin{tabular} \end{tabular}
\begin{align} \begin{verbatim} \begin{lstlisting} \footnote \def \verb \sqrt \input \frac
"""


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n\n", *HARMFUL]), max_size=6).map("".join))
def test_any_text_is_rendered_and_harmless(text):
    for markdown in text, as_markdown(text):
        Page(parser_for(lambda _: None).render(markdown)).assert_harmless()
