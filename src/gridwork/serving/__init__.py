"""Building the site, and serving it to a class from the coach's computer."""

from pathlib import Path

# An installed package carries the site's sources. A checkout has them at its top.
_INSTALLED = Path(__file__).with_name("sources")
SOURCES = _INSTALLED if _INSTALLED.exists() else Path(__file__).parents[3] / "site"
