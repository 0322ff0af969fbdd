"""Reading a full Polygon package, which problem.xml describes."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring

from gridwork.core.contract import Group
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.packages import programs
from gridwork.packages.model import (
    ACCEPTED,
    ANY_FAILURE,
    INTERACTIVE,
    MULTI_PASS,
    WITH_GRADER,
    Code,
    Comparison,
    Package,
    Rules,
    Solution,
    Spacing,
    Statement,
    TestFiles,
    filing,
    unsupported,
)
from gridwork.packages.nodes import Node
from gridwork.packages.settings import Settings, number_in

_SLACK = 1e-15  # testlib adds this to a tolerance
# These standard checkers need no compiler, and so they work on the site too.
_STANDARD = {
    **dict.fromkeys(["wcmp", "ncmp", "hcmp"], Comparison()),
    **dict.fromkeys(["yesno", "nyesno"], Comparison(ignores_case=True)),
    "lcmp": Comparison(spacing=Spacing.LINES),
    "fcmp": Comparison(spacing=Spacing.TEXT),
    **{f"rcmp{n}": Comparison(False, Spacing.ANY, *[10**-n + _SLACK] * 2) for n in (4, 6, 9)},
}
_TAGS = {
    "wrong-answer": ("WA OLE", "WA OLE"),
    "presentation-error": ("WA", "WA"),
    "time-limit-exceeded": ("TLE OLE", "TLE OLE"),
    "memory-limit-exceeded": ("MLE", "MLE"),
    "time-limit-exceeded-or-accepted": ("TLE", ""),
    "time-limit-exceeded-or-memory-limit-exceeded": ("TLE MLE", "TLE MLE"),
    "rejected": (ANY_FAILURE, ANY_FAILURE),
}
_LANGUAGES = {"english": "en", "russian": "ru"}
_SECTIONS = {
    "legend": None,
    "input": Message("Input"),
    "output": Message("Output"),
    "scoring": Message("Groups and points"),
    "notes": Message("Notes"),
}
_MANIFEST = Settings(path="problem.xml")


def read(top: Node, package: Package) -> None:
    try:
        root = fromstring(top.need("problem.xml").text().decode())
    except ParseError as error:
        raise InputError(
            Message("problem.xml, line {line}: this is not XML", line=error.position[0])
        ) from None
    testset = root.find("judging/testset[@name='tests']")
    if (judging := root.find("judging")) is None or testset is None:
        raise _MANIFEST.unfit("testset")
    if root.find("assets/interactor") is not None:
        raise unsupported(INTERACTIVE)
    if judging.get("run-count", "1") != "1":
        raise unsupported(MULTI_PASS)
    if root.find("files/resources/file/assets/asset[@name='solution']") is not None:
        raise unsupported(WITH_GRADER)
    package.seconds = _number(testset.findtext("time-limit"), "time-limit") / 1000
    package.megabytes = int(_number(testset.findtext("memory-limit"), "memory-limit")) >> 20
    package.files = _file_name(judging, "input-file"), _file_name(judging, "output-file")
    _read_programs(top, root, package)
    package.tests = list(_tests(top, testset, package.rules))
    _read_groups(testset, package)
    for name in root.iterfind("names/name"):
        language = name.get("language", "")
        package.titles[_LANGUAGES.get(language, language)] = name.get("value", "")
        if statement := _statement(top, language):
            package.statements[_LANGUAGES.get(language, language)] = statement


def _number(text: str | None, key: str) -> float:
    if (value := number_in(text or "")) is None:
        raise _MANIFEST.unfit(key)
    return value


def _file_name(judging: Element, key: str) -> str | None:
    if (name := judging.get(key, "")) in ("", "stdin", "stdout"):
        return None
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise _MANIFEST.unfit(key)
    return name


def _read_programs(top: Node, root: Element, package: Package) -> None:
    paths = (one.get("path", "") for one in root.iterfind("files/resources/file"))
    resources = list(filter(None, map(top.get, paths)))

    def code(owner: Element) -> Code:
        source = owner.find("source")
        path, kind = (
            ("", "") if source is None else (source.get(key, "") for key in ("path", "type"))
        )
        found = programs.program(top.need(path), resources)
        return found._replace(foreign="Python 2") if re.match(r"python\.(pypy)?2", kind) else found

    if (checker := root.find("assets/checker")) is not None:
        standard = re.fullmatch(r"std::(\w+)\.cpp", checker.get("name", ""))
        package.rules = Rules(_STANDARD.get(standard[1]) if standard else None)
        package.checkers = [] if package.rules.comparison else [code(checker)]
    package.validators = list(map(code, root.iterfind("assets/validators/validator")))
    listed = root.findall("assets/solutions/solution")
    for solution in sorted(listed, key=lambda one: one.get("tag") != "main"):
        tag = solution.get("tag", "")
        other = filing(tag, *_TAGS[tag]) if tag in _TAGS else None
        package.solutions.append(
            Solution(code(solution), ACCEPTED if tag in ("main", "accepted") else other)
        )


def _tests(top: Node, testset: Element, rules: Rules) -> Iterator[TestFiles]:
    def file(key: str, number: int) -> Node | None:
        pattern = re.fullmatch(r"([^%]*)(%0?\d?d)([^%]*)", testset.findtext(key, "").strip())
        if not pattern:
            raise _MANIFEST.unfit(key)
        return top.get(pattern[1] + pattern[2] % number + pattern[3])

    for number, test in enumerate(testset.iterfind("tests/test"), 1):
        if not (given := file("input-path-pattern", number)):
            raise InputError(
                Message(
                    "test {number} is missing, so this is not a full package; "
                    "in Polygon, create a full one, and download it for Linux or Windows",
                    number=number,
                )
            )
        words = ("--testset", "tests", *(["--group", name] if (name := test.get("group")) else []))
        own = rules._replace(validator_words=(("", words),))
        answer, is_sample = file("answer-path-pattern", number), test.get("sample") == "true"
        yield TestFiles(given.name, given, answer, is_sample, rules=own)


def _read_groups(testset: Element, package: Package) -> None:
    listed = testset.findall("tests/test")
    points = [_number(test.get("points", "0"), "points") for test in listed]
    names = [test.get("group", "") for test in listed]
    described = {one.get("name"): one for one in testset.iterfind("groups/group")}
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names), 1)}
    groups = []
    for name in numbers:
        element = described.get(name, Element("group"))
        is_split = element.get("points-policy") != "complete-group"
        total = sum(one for one, group in zip(points, names, strict=True) if group == name)
        if not (total or is_split):
            total = _number(element.get("points", "0"), "points")
        needed = (one.get("group") for one in element.iterfind("dependencies/dependency"))
        needs = tuple(numbers[one] for one in needed if one in numbers and one != name)
        groups.append(Group(total, {}, needs, is_split=is_split, name=name))
    if any(group.points for group in groups):
        package.groups = tuple(groups)
        package.tests = [
            test._replace(group=numbers[name], points=own)
            for test, name, own in zip(package.tests, names, points, strict=True)
        ]


def _statement(top: Node, language: str) -> Statement | None:
    texts = dict[str, object]()
    if folder := top.get(f"statement-sections/{language}"):
        files = {name: folder.get(f"{name}.tex") for name in _SECTIONS}
        texts = {name: file.text().decode() for name, file in files.items() if file}
    elif (folder := top.get(f"statements/{language}")) and (
        file := folder.get("problem-properties.json")
    ):
        with suppress(ValueError, TypeError):
            texts = dict(json.loads(file.text()))
    parts = ((heading, texts.get(name)) for name, heading in _SECTIONS.items())
    kept = tuple((heading, text) for heading, text in parts if text and isinstance(text, str))
    return Statement(kept, True, folder) if folder and kept else None
