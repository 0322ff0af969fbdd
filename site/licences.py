"""The notices and licences of all the software that the site carries."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

_SITE = Path(__file__).resolve().parent
_STANDARD_TEXTS = _SITE / "node_modules/spdx-license-list/licenses"


def licences(wheel_files: Iterable[tuple[str, bytes]]) -> str:
    notices = [(_SITE / "notices.txt").read_text("utf-8")]
    named = set(re.findall(r"\[([\w.-]+)\]", notices[0]))
    for path, entry in json.loads((_SITE / "package-lock.json").read_bytes())["packages"].items():
        if path and not entry.get("dev"):
            name = path.removeprefix("node_modules/")
            texts = [file.read_text("utf-8") for file in sorted((_SITE / path).glob("LICEN[CS]E*"))]
            notices.append("\n\n".join([f"{name} {entry['version']}: {entry['license']}", *texts]))
            if not texts:
                named.add(entry["license"])
    for name, data in wheel_files:
        if re.search(r"dist-info/.*(LICENSE|COPYING)|LICENSE\.unicode", name) and data:
            notices.append(f"{name}\n\n{data.decode(errors='replace')}")
    for name in sorted(named):
        text = json.loads((_STANDARD_TEXTS / f"{name}.json").read_bytes())["licenseText"]
        notices.append(f"[{name}]\n\n{text}")
    return f"\n\n{'=' * 80}\n\n".join(notices)
