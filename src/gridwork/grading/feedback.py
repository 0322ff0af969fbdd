"""The feedback folder, which holds the review and the pupils' pages."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from gridwork.core.files import PAGE_MARK, write_folder
from gridwork.grading.review import INDEX, Review


def write_feedback(review: Review, folder: Path, force: bool) -> None:
    """Write the folder, and remove the pages that it has outdated."""
    earlier, written = _earlier_pages(folder), set[str]()
    others = [path.name for path in folder.glob("*") if path.name not in earlier]

    def files() -> Iterator[tuple[str, bytes]]:
        for name, data in review.files(others):
            written.add(name.casefold())
            yield name, data

    write_folder(folder, files(), force)
    for name in earlier:
        if name.casefold() not in written:
            (folder / name).unlink(missing_ok=True)


def _earlier_pages(folder: Path) -> set[str]:
    """Return the names of our own pages to which the folder's present index links."""
    names = set()
    with suppress(OSError):
        index = (folder / INDEX).read_text("utf-8", "replace")
        linked = set(map(unquote, re.findall(r'<a [^>]*href="([^"]+)">', index)))
        for path in folder.glob("*.html"):
            if (
                path.name in linked
                and not path.is_symlink()
                and PAGE_MARK.encode() in path.read_bytes()
            ):
                names.add(path.name)
    return names
