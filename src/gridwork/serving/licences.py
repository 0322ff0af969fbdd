"""The notices and licences of all the software that the site carries."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from gridwork.serving import SOURCES

_STANDARD_TEXTS = "node_modules/spdx-license-list/licenses"


def licences(modules: Path, wheel_files: Iterable[tuple[str, bytes]]) -> str:
    """`modules` is the folder that holds node_modules."""
    notices = [(SOURCES / "notices.txt").read_text("utf-8")]
    named = set(re.findall(r"\[([\w.-]+)\]", notices[0]))
    for path, entry in json.loads((SOURCES / "package-lock.json").read_bytes())["packages"].items():
        if path and not entry.get("dev"):
            name = path.removeprefix("node_modules/")
            texts = [
                file.read_text("utf-8") for file in sorted((modules / path).glob("LICEN[CS]E*"))
            ]
            notices.append("\n\n".join([f"{name} {entry['version']}: {entry['license']}", *texts]))
            if not texts:
                named.add(entry["license"])
    for name, data in wheel_files:
        if re.search(r"dist-info/.*(LICENSE|COPYING)|LICENSE\.unicode", name) and data:
            notices.append(f"{name}\n\n{data.decode(errors='replace')}")
    for name in sorted(named):
        text = json.loads((modules / _STANDARD_TEXTS / f"{name}.json").read_bytes())["licenseText"]
        notices.append(f"[{name}]\n\n{text}")
    return f"\n\n{'=' * 80}\n\n".join(notices)
