"""The diagnosis explains a verdict: a small input, the rule that is broken, and the cause."""

from pathlib import Path


def script(name: str) -> str:
    """Return the text of a helper script, which a runner runs in place of a learner's program."""
    return (Path(__file__).parent / "scripts" / name).read_text("utf-8")
