"""The review of a class: one page to go over with everyone, and one page for each pupil."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path
from urllib.parse import quote

from gridwork import page
from gridwork.core.files import PAGE_MARK
from gridwork.core.messages import Message, Plural
from gridwork.grading import table
from gridwork.grading.results import Attempt, Pupil, Results
from gridwork.grading.studies import Study
from gridwork.grading.submissions import plain_name
from gridwork.wording.catalogues import printable, translate

INDEX = "index.html"

_FOLDER = Path(page.__file__).parent
_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<meta charset="utf-8">
{mark}
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}</style>
<h1>{title}</h1>
{body}
<script type="module">
{script}</script>
</html>
"""
_DEVICES = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?"  # Windows has no files of these names
_NONE, _LATE, _TOTAL = Message("None were found."), Message("late"), Message("Total")
_MOST_COPIES = 4  # of a group that has one program, these many are shown


class Review:
    def __init__(
        self, results: Results, study: Callable[[int], Study | None], language: str
    ) -> None:
        """`study` gives the study of a failed program by its number."""
        self._results, self._study, self._language = results, study, language
        self._pupils = results.pupils()
        self._style, self._script = (
            (_FOLDER / name).read_text("utf-8") for name in ("review.css", "review.mjs")
        )
        self._titles = {suite.name: suite.title(language) for suite in results.problems}

    def files(self, taken: Iterable[str] = ()) -> Iterator[tuple[str, bytes]]:
        """Yield each page with its file's name, which is none of those taken."""
        names, used = dict[str, str](), {INDEX, *map(str.casefold, taken)}
        for pupil in self._pupils:
            name = f"{plain_name(pupil.name).strip('. ')}.html"
            while name.casefold() in used or name[0] == "." or re.fullmatch(_DEVICES, name):
                name = f"_{name}"
            used.add(name.casefold())
            names[pupil.name] = name
            yield name, self._page(pupil.name, self._own_page(pupil))
        title = (
            Message("The class's marks")
            if self._results.problems[1:]
            else next(iter(self._titles.values()))
        )
        yield INDEX, self._page(title, self._index(names))

    def _say(self, text: object) -> str:
        return escape(printable(translate(text, self._language)))

    def _heading(self, *parts: str) -> str:
        return f"<h3>{' · '.join(map(self._say, parts))}</h3>"

    def _page(self, title: str, body: Iterable[str]) -> bytes:
        parts = {
            "title": self._say(title),
            "body": "\n".join(body),
            "style": self._style,
            "script": self._script,
        }
        return _PAGE.format(language=self._language, mark=PAGE_MARK, **parts).encode(
            errors="replace"
        )

    def _index(self, files: dict[str, str]) -> Iterator[str]:
        sections = {
            "marks": (Message("Marks"), self._table(files)),
            "mistakes": (Message("Mistakes"), self._mistakes()),
            "copies": (Message("Likely copies"), self._copies()),
        }
        label = self._say(Message("Show the names"))
        yield f'<input type="checkbox" id="names"> <label for="names">{label}</label>'
        links = (f'<a href="#{key}">{self._say(title)}</a>' for key, (title, _) in sections.items())
        yield f"<nav>{''.join(links)}</nav>"
        for key, (title, parts) in sections.items():
            contents = "\n".join(parts) or f"<p>{self._say(_NONE)}</p>"
            yield f'<section id="{key}"><h2>{self._say(title)}</h2>\n{contents}</section>'

    def _table(self, files: dict[str, str]) -> Iterator[str]:
        def row(tag: str, cells: Iterable[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

        yield '<div class="scrolling"><table>'
        yield row(
            "th",
            map(self._say, [Message("Pupil"), *self._titles, _TOTAL, Message("Remark")]),
        )
        # While the names are hidden, their order must not give them away.
        for number, pupil in enumerate(sorted(self._pupils, key=self._rank), 1):
            link = f'<a class="name" href="{quote(files[pupil.name])}">{self._say(pupil.name)}</a>'
            scores = (self._score(pupil.best(problem)) for problem in self._titles)
            remark = next(table.row_remarks(self._results, pupil, self._language), "")
            total = self._say(table.as_text(self._results.total(pupil)))
            yield row(
                "td",
                [
                    f'<span class="number">{number}</span>{link}',
                    *scores,
                    total,
                    f'<span class="name">{self._say(remark)}</span>',
                ],
            )
        yield "</table></div>"

    def _rank(self, pupil: Pupil) -> float:
        return -(self._results.total(pupil) or 0)

    def _score(self, best: Attempt | None) -> str:
        if not best:
            return ""
        score = self._say(best.mark.score if best.mark.verdict else table.NOT_JUDGED)
        return f'{score} <span class="late">{self._say(_LATE)}</span>' if best.is_late else score

    def _mistakes(self) -> Iterator[str]:
        examples = defaultdict(list)
        for attempt in self._results.attempts():
            if attempt.mark.mistake:
                examples[attempt.mark.problem, attempt.mark.mistake[self._language]].append(attempt)
        for problem, text, names in self._results.mistakes(self._language):
            studied = ((one, self._study(one.number)) for one in examples[problem, text])
            attempt, study = min(
                studied,
                key=lambda pair: (
                    not (pair[1] and pair[1].lines),
                    len(pair[0].submission.program.data),
                ),
            )
            count = Plural("{count} pupil", "{count} pupils").of(len(names))
            shown = Message(
                "{names}. The program is by {name}.",
                names=", ".join(names),
                name=attempt.submission.pupil,
            )
            yield f'<article class="slide">{self._heading(problem, count, text)}'
            yield f'<p class="name muted">{self._say(shown)}</p>'
            yield f"{self._program(attempt, study)}</article>"

    def _copies(self) -> Iterator[str]:
        attempts = {one.submission.program.name: one for one in self._results.attempts()}
        for twins, is_model in self._results.copies:
            group = list({one.pupil: attempts[one.program.name] for one in twins}.values())
            count = Plural("{count} pupil", "{count} pupils").of(len(group))
            same = (
                Message("the model solution")
                if is_model
                else Message("the same, apart from names and comments")
            )
            names = ", ".join(one.submission.pupil for one in group)
            yield f"<article>{self._heading(group[0].mark.problem or '?', count, same)}"
            yield f'<p class="name muted">{self._say(names)}</p><div class="pair">'
            for one in group[:_MOST_COPIES]:
                name = f'<p class="name">{self._say(one.submission.pupil)}</p>'
                yield f"<div>{name}{_listing(one, [])}</div>"
            yield "</div></article>"

    def _own_page(self, pupil: Pupil) -> Iterator[str]:
        if (total := self._results.total(pupil)) is not None:
            yield f"<p>{self._say(_TOTAL)}: <b>{self._say(total)}</b></p>"
        for problem, title in self._titles.items():
            best = pupil.best(problem)
            yield f"<article><h3>{self._say(title)}{': ' + self._score(best) if best else ''}</h3>"
            yield (self._own_program(best) if best else f"<p>{self._say(table.ABSENT)}</p>")
            yield "</article>"
        for attempt in pupil.attempts:
            if not attempt.mark.problem:
                yield f"<article><h3>{self._score(attempt)}</h3>"
                yield f"{self._own_program(attempt)}</article>"

    def _own_program(self, attempt: Attempt) -> str:
        """Why a program was not judged is for the coach, and may name a command or a classmate."""
        study, mark = self._study(attempt.number), attempt.mark
        remark = mark.cause[self._language] if mark.verdict and not study else ""
        return (remark and f"<p>{self._say(remark)}</p>") + self._program(attempt, study)

    def _program(self, attempt: Attempt, study: Study | None) -> str:
        if not study:
            return _listing(attempt, [])
        parts = [f"<p><b>{self._say(study.summary)}</b></p>"]
        parts += (f'<p class="said">{self._say(text)}</p>' for text in study.paragraphs)
        parts += (
            [f"<pre>{self._say(study.compiler_output)}</pre>"]
            if study.compiler_output
            else [study.case]
        )
        if study.replay:
            label = self._say(Message("Replay step by step"))
            parts.append(f'<p><button data-page="{escape(study.replay)}">{label}</button></p>')
        return (
            f'<div class="pair">{_listing(attempt, study.lines)}<div>{"".join(parts)}</div></div>'
        )


def _listing(attempt: Attempt, marked: list[int]) -> str:
    lines = re.split(r"\r\n?|\n", attempt.submission.program.text.rstrip())
    items = (
        f"<li{' class=guilty' * (number in marked)}>{escape(printable(line)) or ' '}</li>"
        for number, line in enumerate(lines, 1)
    )
    return f'<ol class="code">{"".join(items)}</ol>'
