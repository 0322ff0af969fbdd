"""The comments and quoted texts of a source. One that is never closed still matches.

Otherwise a search would read on to the end of the text from every later opening.
"""

import re

C_COMMENT = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
C_QUOTED = r""""(?:\\.|[^"\\\n])*+"?|(?<!\d)'(?:\\.|[^'\\\n])*+'?"""  # 1'000 is a number
PASCAL_COMMENT = r"//.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|\Z)"
PASCAL_QUOTED = r"'[^'\n]*'?"


def bare_code(source: str, is_pascal: bool = False) -> str:
    """Replace comments and quoted texts with spaces, so that offsets and lines stay the same."""
    remark = f"{PASCAL_COMMENT}|{PASCAL_QUOTED}" if is_pascal else f"{C_COMMENT}|{C_QUOTED}"
    return re.sub(remark, lambda found: re.sub(".", " ", found[0]), source)
