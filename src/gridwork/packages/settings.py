"""Reading the YAML files of the ICPC format, whose keys a plain folder shares."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.packages.model import (
    INTERACTIVE,
    MULTI_PASS,
    Comparison,
    Package,
    Spacing,
    unsupported,
)
from gridwork.packages.nodes import Node

_MOST_BYTES = 1 << 18
_REFUSED_TYPES = {
    "interactive": INTERACTIVE,
    "multi-pass": MULTI_PASS,
    "submit-answer": Message("a problem whose answers are handed in instead of a program"),
}


class Settings:
    """One map of a YAML file. Each getter names the file and the key if a value is unfit."""

    def __init__(self, values: dict[Any, Any] | None = None, path: str = "") -> None:
        self.values, self.path = values or {}, path

    @classmethod
    def of(cls, file: Node | None, constants: dict[str, str] | None = None) -> "Settings":
        if not file:
            return cls()
        import yaml  # slow to import

        text = with_constants(file.text()[:_MOST_BYTES], constants or {})
        try:
            values = yaml.safe_load(text)
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
            raise _unreadable(file, line) from None
        if file.size > _MOST_BYTES or not isinstance(values, dict | None):
            raise _unreadable(file, 1)
        return cls(values, file.path)

    def over(self, inherited: "Settings") -> "Settings":
        return Settings(inherited.values | self.values, self.path or inherited.path)

    def unfit(self, key: str) -> InputError:
        return InputError(Message("{path}: cannot use the value of {key}", path=self.path, key=key))

    def refuse_others(self, known: Iterable[str]) -> None:
        """A misspelt key would silently leave a limit as it was."""
        for key in self.values.keys() - set(known):
            raise InputError(
                Message(
                    "{path}: the key {key} is not known here; the keys are: {keys}",
                    path=self.path,
                    key=key,
                    keys=", ".join(known),
                )
            )

    def map(self, key: str) -> "Settings":
        if not isinstance(value := self.values.get(key), dict | None):
            raise self.unfit(key)
        return Settings(value, self.path)

    def text(self, key: str) -> str:
        if isinstance(value := self.values.get(key), dict | list):
            raise self.unfit(key)
        return "" if value is None else str(value)

    def words(self, key: str) -> tuple[str, ...]:
        """Return a list of texts, or the words of one text."""
        if isinstance(value := self.values.get(key), list):
            return tuple(Settings({key: one}, self.path).text(key) for one in value)
        return tuple(self.text(key).split())

    def number(self, key: str) -> float | None:
        if not (text := self.text(key)):
            return None
        if (value := number_in(text)) is None:
            raise self.unfit(key)
        return value

    def texts_by_key(self, key: str, usual: str) -> dict[str, str]:
        """Return a map of texts, for which one text may stand."""
        if not isinstance(self.values.get(key), dict):
            return {usual: text} if (text := self.text(key)) else {}
        return {str(name): self.map(key).text(name) for name in self.values[key]}


def _unreadable(file: Node, line: int) -> InputError:
    return InputError(
        Message("{path}, line {line}: this is not YAML's `key: value`", path=file.path, line=line)
    )


def number_in(text: str) -> float | None:
    """Return a finite number that is not negative. It may have a decimal comma, as in 1,5."""
    with suppress(ValueError):
        if 0 <= (value := float(re.sub(r",(?=\d\d?$)", ".", text))) < float("inf"):
            return value
    return None


def with_constants(text: bytes, constants: dict[str, str]) -> bytes:
    def value(use: re.Match[bytes]) -> bytes:
        return constants.get(use[1].decode(), use[0].decode()).encode()

    return re.sub(rb"\{\{([\w.]+)\}\}", value, text) if constants else text


def read_metadata(package: Package, metadata: Settings) -> None:
    """Take a package's names, source and limits from problem.yaml."""
    for kind in *metadata.words("type"), *metadata.words("validation"):
        if kind in _REFUSED_TYPES:
            raise unsupported(_REFUSED_TYPES[kind])
    limits = metadata.map("limits")
    package.titles = metadata.texts_by_key("name", "en")
    package.seconds, megabytes = limits.number("time_limit"), limits.number("memory")
    package.megabytes = None if megabytes is None else int(megabytes)
    source = metadata.values.get("source")
    sources = source if isinstance(source, list) else [source]
    names = (one.get("name") if isinstance(one, dict) else one for one in sources)
    package.origin = "; ".join(one for one in names if isinstance(one, str))


def comparison_of(flags: Sequence[str], ignores_case: bool = True) -> Comparison:
    """Read the flags of the ICPC format's default output validator."""
    comparison, words = Comparison(ignores_case), iter(flags)
    for flag in words:
        tolerance = re.fullmatch("float_(absolute_|relative_|)tolerance", flag)
        if flag == "case_sensitive":
            comparison = comparison._replace(ignores_case=False)
        elif flag == "space_change_sensitive":
            comparison = comparison._replace(spacing=Spacing.EXACT)
        elif tolerance and (value := number_in(next(words, ""))) is not None:
            comparison = comparison._replace(
                absolute=comparison.absolute if tolerance[1] == "relative_" else value,
                relative=comparison.relative if tolerance[1] == "absolute_" else value,
            )
        else:
            raise InputError(
                Message("cannot compare outputs by the flags “{flags}”", flags=" ".join(flags))
            )
    return comparison
