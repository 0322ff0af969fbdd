"""Reading a package in the ICPC's or Kattis's format, of the version legacy or 2025-09."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.packages import icpc_data, programs
from gridwork.packages.model import (
    ACCEPTED,
    ANY_FAILURE,
    OWN_SCORING,
    WITH_GRADER,
    Code,
    Convention,
    Filing,
    Package,
    Solution,
    Statement,
    Timing,
    filing,
    unsupported,
)
from gridwork.packages.nodes import Node
from gridwork.packages.settings import Settings, number_in, read_metadata, with_constants

_LEGACY = "", "legacy", "legacy-icpc"
_CURRENT = "2025-09", "2025-09-draft", "2023-07", "2023-07-draft"
_USUAL_MEGABYTES = 2048  # the format's "typical system default"
# The format has no verdicts of its own for memory and output, and judges count them variously.
_VERDICTS = {"AC": "AC", "WA": "WA OLE", "TLE": "TLE OLE", "RTE": "RE MLE OLE"}
_FOLDERS = {
    "accepted": ("", ""),
    "wrong_answer": ("WA", "WA"),
    "time_limit_exceeded": ("TLE", "TLE"),
    "run_time_error": ("RTE", "RTE"),
    "rejected": ("WA TLE RTE", "WA TLE RTE"),
    "brute_force": ("TLE RTE", "TLE RTE"),
}
_LEGACY_FOLDERS = _FOLDERS | {
    "time_limit_exceeded": ("WA TLE", "TLE"),
    "run_time_error": ("WA TLE RTE", "RTE"),
}
_PARTIAL = filing("partially_accepted", ANY_FAILURE, ANY_FAILURE)._replace(is_partial=True)
_MODEL_ORDER = ".cpp .cc .c .py"  # a quick model makes reducing quick


def read(top: Node, package: Package) -> None:
    metadata = Settings.of(top.get("problem.yaml"))
    if (version := metadata.text("problem_format_version")) not in (*_LEGACY, *_CURRENT):
        raise metadata.unfit("problem_format_version")
    is_legacy = version in _LEGACY
    read_metadata(package, metadata)
    if (
        "score" in metadata.words("validation")
        or metadata.map("grading").text("objective") == "min"
    ):
        raise unsupported(OWN_SCORING)
    if top.inside("include"):
        raise unsupported(WITH_GRADER)
    if top.get("static_validator"):
        raise unsupported(Message("a problem that checks a program's text"))
    package.convention, package.usual_megabytes = Convention.ICPC, _USUAL_MEGABYTES
    package.constants = dict(_constants(metadata.map("constants")))
    _read_time(top, package, metadata.map("limits"), is_legacy)
    package.validators = _programs(top.inside("input_validators", "input_format_validators"))
    if not is_legacy or "custom" in metadata.words("validation"):
        package.checkers = _checkers(top, is_needed=is_legacy)
    icpc_data.read(top, package, metadata, is_legacy)
    package.solutions = _solutions(top, _LEGACY_FOLDERS if is_legacy else _FOLDERS)
    _read_statements(top, package)


def _constants(constants: Settings) -> Iterator[tuple[str, str]]:
    for name in constants.values:
        for variant, value in constants.texts_by_key(name, "value").items():
            yield f"{name}.{variant}", value
            if variant == "value":
                yield name, value


def _read_time(top: Node, package: Package, limits: Settings, is_legacy: bool) -> None:
    """DOMjudge and BAPCtools keep a legacy package's time limit in files of their own."""
    ini, own = top.get("domjudge-problem.ini"), top.get(".timelimit")
    line = ini and re.search(rb"""(?m)^\s*timelimit\s*=\s*['"]?([^'"\s]*)""", ini.text())
    for file, text in (own, own and own.text()), (ini, line and line[1]):
        if file and text and package.seconds is None:
            package.seconds = number_in(text.decode().strip())
            if package.seconds is None:
                raise Settings(path=file.path).unfit("timelimit")
    if is_legacy:
        package.timing = Timing(limits.number("time_multiplier") or 5, 1)
    else:
        multiplier = limits.map("time_multipliers").number("ac_to_time_limit") or 2
        package.timing = Timing(multiplier, limits.number("time_resolution") or 1)


def _programs(nodes: list[Node]) -> list[Code]:
    """Return the programs in a folder, where headers and notes may lie too."""
    wanted = (one for one in nodes if one.is_folder or programs.is_source(one) or _is_viva(one))
    return [programs.program(one, filter(programs.is_header, nodes)) for one in wanted]


def _is_viva(file: Node) -> bool:
    return file.name.endswith(".viva")


def _checkers(top: Node, is_needed: bool) -> list[Code]:
    if folder := top.get("output_validator"):
        only, *rest = folder.children or [folder]
        return [programs.program(only if only.is_folder and not rest else folder)]
    if not (found := _programs(top.inside("output_validators"))) and is_needed:
        raise InputError(Message("problem.yaml asks for an output validator, but there is none"))
    return found


def _solutions(top: Node, folders: dict[str, tuple[str, str]]) -> list[Solution]:
    metadata, solutions = Settings.of(top.get("submissions/submissions.yaml")), []
    for folder in top.inside("submissions"):
        for node in folder.children:
            if programs.is_header(node) or node.name.lower().startswith("readme"):
                continue
            code, path = (
                programs.program(node, filter(programs.is_header, folder.children)),
                node.path,
            )
            rules = [metadata.map(key) for key in metadata.values if _matches(str(key), path)]
            entries = (one.text("entrypoint") for one in rules)
            code = code._replace(
                main=next((one for one in entries if one in code.files), code.main)
            )
            if any(one.text("language") == "python2" for one in rules):
                code = code._replace(foreign="Python 2")
            solutions.append(Solution(code, _filing(folder.name, folders, metadata, rules)))

    def rank(solution: Solution) -> int:
        suffixes = _MODEL_ORDER.split()
        ends = (at for at, one in enumerate(suffixes) if solution.code.main.endswith(one))
        return next(ends, len(suffixes))

    return sorted(
        solutions, key=lambda one: (one.filing != ACCEPTED, one.filing == ACCEPTED and rank(one))
    )


def _matches(pattern: str, path: str) -> bool:
    """Return whether a pattern of submissions.yaml fits a submission or its folder."""
    if braces := re.search(r"\{([^{}]*)\}", pattern):
        start, end = pattern[: braces.start()], pattern[braces.end() :]
        return any(_matches(start + one + end, path) for one in braces[1].split(","))
    parts, names = pattern.split("/"), path.split("/")[1:]
    return len(parts) <= len(names) and all(map(fnmatchcase, names, parts))


def _filing(
    folder: str, folders: dict[str, tuple[str, str]], metadata: Settings, rules: list[Settings]
) -> Filing | None:
    if folder == _PARTIAL.label:
        return _PARTIAL
    permitted, required = folders.get(folder, (" ".join(_VERDICTS), ""))
    own = metadata.map(folder)  # this replaces the folder's usual rules, and the others add to them
    allowed = {"AC", *(own.words("permitted") or permitted.split())}
    for one in rules:
        allowed &= {*(one.words("permitted") or allowed)}
    needed = next(filter(None, (one.words("required") for one in rules)), required.split())
    if folder not in folders and not needed and allowed == _VERDICTS.keys():
        return None
    ours = (" ".join(_VERDICTS.get(one, "") for one in verdicts) for verdicts in (allowed, needed))
    return filing(folder, *ours)


def _read_statements(top: Node, package: Package) -> None:
    folder = top.get("statement", "problem_statement") or top
    for file in folder.children:
        if not (match := re.fullmatch(r"problem(?:\.([\w-]+))?\.(tex|md|pdf)", file.name)):
            continue
        language, is_latex = (match[1] or "en").partition("-")[0], match[2] == "tex"
        if match[2] == "pdf":
            package.pdf = file
            continue
        text = with_constants(file.text(), package.constants).decode()
        text = re.sub(r"\{\{(nextsample|remainingsamples)\}\}", "", text)
        text = re.sub(
            r"\\constant\{([\w.]+)\}", lambda use: package.constants.get(use[1], ""), text
        )
        if name := re.search(r"plainproblemname: *(.+)|\\problemname\{([^{}\\]+)\}", text):
            package.titles.setdefault(language, (name[1] or name[2]).strip())
        package.statements[language] = Statement(((None, text),), is_latex, folder)
