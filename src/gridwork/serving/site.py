"""A site as its files. A folder is named after its contents, so a browser may keep it."""

import json
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from string import Template

from gridwork.core.files import PAGE_MARK, check_empty_folder, write_folder
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.judging.tests import Suite
from gridwork.judging.with_jury import JuriedSuite
from gridwork.serving import SOURCES
from gridwork.serving.bundles import bundle
from gridwork.serving.kit import SUFFIX, Kit, compressed, files_in, hash_of
from gridwork.serving.texts import notices, texts_json
from gridwork.wording import LANGUAGES

Site = dict[str, Path | bytes]

COACH_PAGE = "coach.html"
HASHED = re.compile(r"(app|clang|package|problems|pyodide)-[0-9a-f]{10}")

_ON_DEMAND = "checked.pch", "marking.zip"


def build(
    suites: Sequence[Suite], tell: Callable[[str], None], takes_hand_ins: bool = False
) -> Site:
    names = [suite.name.casefold() for suite in suites]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(Message("two problems are named {name}; rename one", name=twice))
    own = _problem_files(suites)  # a problem is refused before anything is downloaded
    parts, folder = Kit(tell).parts(), f"problems-{hash_of(own.values())}"
    site: Site = {f"{folder}/{name}": data for name, data in own.items()}
    site |= {f"{part.name}/{file.name}": file for part in parts.values() for file in files_in(part)}
    site["licenses.txt"] = site.pop(f"{parts['pyodide'].name}/licenses.txt")
    app = parts["app"].name
    kept = [path for path in site if path.startswith(f"{app}/") or path.endswith(".json")]
    worker = (SOURCES / "src/service-worker.js").read_text("utf-8")
    site["service-worker.js"] = f"const SCRIPTS = {json.dumps(kept)};\n\n{worker}".encode()
    facts = {"problems": folder, "files": _large_files(site), "takesHandIns": takes_hand_ins}
    page = Template((SOURCES / "index.html").read_text("utf-8"))
    for name, script in ("index.html", "main"), (COACH_PAGE, "coach"):
        values = {"app": app, "script": script, "mark": PAGE_MARK, "build": json.dumps(facts)}
        site[name] = page.substitute(notices(), **values).encode()
    return site


def _problem_files(suites: Sequence[Suite]) -> dict[str, bytes]:
    """A problem's files are named by its number, since its name may be any text."""
    files = {}
    for number, suite in enumerate(suites):
        if isinstance(suite, JuriedSuite):
            files[f"{number}.pickle{SUFFIX}"] = compressed(bundle(suite))
            if suite.package.pdf and not suite.package.statements:
                files[f"{number}.pdf"] = suite.package.pdf.read()
    return files | {f"texts.{code}.json": texts_json(suites, code).encode() for code in LANGUAGES}


def _large_files(site: Site) -> dict[str, dict[str, object]]:
    """Describe the files that the page keeps. Those of one part are fetched together."""
    files = {}
    for path, file in site.items():
        if path.endswith(SUFFIX):
            folder, _, name = path.removesuffix(SUFFIX).partition("/")
            part = (
                "" if name in _ON_DEMAND else folder.partition("-")[0].replace("package", "pyodide")
            )
            size = len(file) if isinstance(file, bytes) else file.stat().st_size
            files[name] = {"part": part, "path": path, "bytes": size}
    return files


def check_destination(folder: Path, force: bool) -> None:
    """A folder that holds an earlier site may be written into again."""
    index = folder / COACH_PAGE
    check_empty_folder(
        folder, force or (index.is_file() and PAGE_MARK.encode() in index.read_bytes())
    )


def write(site: Site, folder: Path) -> None:
    contents = (
        (name, one if isinstance(one, bytes) else one.read_bytes()) for name, one in site.items()
    )
    write_folder(folder, contents, overwrite=True)
    current = {name.partition("/")[0] for name in site}
    for old in folder.iterdir():
        if HASHED.fullmatch(old.name) and old.name not in current and not old.is_symlink():
            shutil.rmtree(old)
