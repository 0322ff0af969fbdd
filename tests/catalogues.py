"""Brings the catalogues in step with the source: `make catalogues`. The tests share its search."""

import io
import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from gridwork import problems
from gridwork.export.comments import comments_in
from gridwork.wording import LANGUAGES

PACKAGE = Path(problems.__file__).parent.parent
METHODS = [
    ("problems/**", "ignore"),
    ("solutions/**", "ignore"),
    ("examples/**", "ignore"),
    ("node_modules/**", "ignore"),
    ("python/**", "ignore"),  # the site's Python uses only the package's messages
    ("**.py", "python"),
    ("**.js", "javascript"),
]
OPTIONS = {"**.js": {"parse_template_string": "true"}}
UNUSED_HEADERS = rb'(?m)^"(Report-M|POT-|PO-|Last-T|Language-T|Generated-).*\n'
KEYWORDS = {"Message": None, "Plural": (1, 2), "_": None, "N_": None}
FOLDERS = [
    *(problems.load(name).folder for name in problems.names()),
    Path(__file__).parent / "toy",
    Path(__file__).parent.parent / "site",
]
# Each catalogue, and the folder whose messages it holds.
CATALOGUES = {
    home / f"{language}.po": source
    for home, source in [(PACKAGE / "wording", PACKAGE), *zip(FOLDERS, FOLDERS, strict=True)]
    for language in LANGUAGES[1:]
}


def messages_in(folder):
    found = Catalog()
    for path, _, message, *_ in extract_from_dir(folder, METHODS, OPTIONS, KEYWORDS):
        found.add(message, locations=[(path, None)])
    for source in sorted(folder.glob("solutions/accepted/*.*")):
        for comment in comments_in(source):
            found.add(comment, locations=[(source.relative_to(folder).as_posix(), None)])
    return found


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue):
    text = io.BytesIO()
    write_po(text, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(re.sub(UNUSED_HEADERS, b"", text.getvalue()))


if __name__ == "__main__":
    for path, source in CATALOGUES.items():
        catalogue = read(path)
        catalogue.update(messages_in(source), no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalogue)
