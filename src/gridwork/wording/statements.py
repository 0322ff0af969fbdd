"""Assembles statements and editorials in Markdown from a problem's texts, limits and samples."""

import re

from gridwork.core.contract import Group, Problem
from gridwork.core.messages import Message, Plural, joined
from gridwork.wording.catalogues import translate

DIGITS, SUPERSCRIPTS = "0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"


def _read_text(problem: Problem, name: str, language: str) -> str:
    return (problem.folder / f"{name}.{language}.md").read_text("utf-8")


def editorial(problem: Problem, language: str, groups: bool = True) -> str:
    """Return the editorial. If `groups` is false, leave out its "Partial solutions" section."""
    parts = re.split(r"(?m)^(?=## )", _read_text(problem, "editorial", language))
    partial = translate(_heading(Message("Partial solutions")), language) + "\n"
    return "".join(part for part in parts if groups or not part.startswith(partial))


def hints(problem: Problem, language: str) -> list[str]:
    """Return the hints, which are the numbered lines of the editorial's first section."""
    return re.findall(r"(?m)^[0-9]+\. (.*)", editorial(problem, language).split("\n## ")[1])


def short_limits(problem: Problem) -> Message:
    return Message(
        "{seconds} s, {megabytes} MB", seconds=problem.seconds, megabytes=problem.megabytes
    )


def skills(problem: Problem) -> tuple[Message, Message]:
    """Return what a learner needs to know for the problem, and what it teaches."""
    needs = Message("You need: {skills}", skills=problem.needs)
    return needs, Message("You learn: {skills}", skills=problem.teaches)


def statement(problem: Problem, language: str, groups: bool = True) -> str:
    body = statement_body(problem, language, samples=True, groups=groups)
    return f"# {translate(problem.title, language)}\n\n{body}"


def statement_body(problem: Problem, language: str, samples: bool, groups: bool) -> str:
    """Return the statement without its title. The flags add the samples and the scoring."""
    parts = [_read_text(problem, "statement", language).strip(), _limits_section(problem)]
    if groups:
        parts += scoring_heading(), scoring(problem)
    for number, (text, answer) in enumerate(problem.samples() if samples else [], 1):
        parts.append(_heading(Message("Example {number}", number=number)))
        for role, data in (Message("Input:"), text), (Message("Output:"), answer):
            parts += role, f"```\n{data.decode()}```"
    if notes := _notes(problem, language):
        parts += _heading(Message("Notes")), notes
    return translate(joined([*parts, _origin_section(problem)], "\n\n"), language) + "\n"


def sections(problem: Problem, language: str, groups: bool) -> dict[str, str]:
    """Return the statement's parts by their Polygon names. Polygon adds headings and samples."""
    texts = re.split(r"(?m)^## .*", _read_text(problem, "statement", language), maxsplit=2)
    legend, input_format, output_format = [*texts, "", ""][:3]
    parts = {
        "legend": [legend],
        "input": [input_format, _limits_section(problem)],
        "output": [output_format],
        "notes": [_notes(problem, language), _origin_section(problem)],
    }
    if groups:
        parts["scoring"] = [scoring(problem)]
    return {name: translate(joined(part, "\n\n"), language) for name, part in parts.items()}


def _heading(text: Message) -> Message:
    return joined(["##", text], " ")


def _notes(problem: Problem, language: str) -> str:
    exists = (problem.folder / f"notes.{language}.md").exists()
    return _read_text(problem, "notes", language).strip() if exists else ""


def _limits_section(problem: Problem) -> Message:
    lines = joined((joined(["-", limit], " ") for limit in _limits(problem)), "\n")
    return joined([_heading(Message("Limits")), lines], "\n\n")


def _origin_section(problem: Problem) -> Message:
    origin = Message(
        "{origin}. This statement retells the rules in gridwork's words.", origin=problem.origin
    )
    return joined([_heading(Message("Origin")), origin], "\n\n")


def scoring_heading() -> Message:
    return _heading(Message("Groups and points"))


def scoring(problem: Problem) -> Message:
    rule = Message(
        "The groups and their points are gridwork's own. A group earns its points when all its "
        "tests pass, and so do the groups that it needs."
    )
    lines = (_group_line(problem, number, group) for number, group in enumerate(problem.groups, 1))
    return joined([rule, joined(lines, "\n")], "\n\n")


def _group_line(problem: Problem, number: int, group: Group) -> Message:
    limits = joined(
        joined([_area(problem) if name == "cells" else f"*{name}*", _format_number(most)], " ≤ ")
        for name, most in group.most.items()
    )
    line = Plural(
        "- Group {number}, {count} point: {limits}.", "- Group {number}, {count} points: {limits}."
    ).of(int(group.points), number=number, limits=limits or Message("no further limits"))
    if not group.needs:
        return line
    needs = Plural("Needs group {groups}.", "Needs groups {groups}.")
    return joined([line, needs.of(len(group.needs), groups=joined(group.needs))], " ")


def _area(problem: Problem) -> str:
    """Return the formula for the number of cells, such as "*m*·*n*"."""
    return "·".join(f"*{field.name}*" for field in problem.layout.header[:2])


def _format_number(value: int) -> str:
    power = len(str(value)) - 1
    if power > 4 and value == 10**power:
        return "10" + str(power).translate(str.maketrans(DIGITS, SUPERSCRIPTS))
    return Message("{number:,}", number=value)


def _limits(problem: Problem) -> list[Message]:
    layout, cells = problem.layout, _area(problem)

    def bound(value: int | str) -> str:
        if isinstance(value, str):
            return f"{cells} − 1" if value == "cells-1" else f"*{value}*"
        return _format_number(value)

    def between(low: int, name: str, high: int | str) -> Message:
        return joined([bound(low), name, bound(high)], " ≤ ")

    limits = [between(low, f"*{name}*", high) for name, low, high in layout.header]
    if layout.cells:
        limits.append(between(layout.cells[0], cells, layout.cells[1]))
    for name, _, high in layout.grids:
        if high is None:
            limit = Message(
                "each cell's {name} is from 1 to {cells}, and no two are equal",
                name=name,
                cells=cells,
            )
        else:
            limit = Message("0 ≤ each {name} ≤ {high}", name=name, high=bound(high))
        limits.append(limit)
    resources = Message(
        "time: {seconds} s; memory: {megabytes} MB",
        seconds=problem.seconds,
        megabytes=problem.megabytes,
    )
    remark = Message("(these two are gridwork's own: the original ones are unknown)")
    return [*limits, resources if problem.original_limits else joined([resources, remark], " ")]
