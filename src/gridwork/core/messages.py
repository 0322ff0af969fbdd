"""Messages for users, which are translated only when they are shown.

Exported validators embed this file, so it may use only the standard library of Python 3.8.
"""

from __future__ import annotations

from typing import Iterable, NamedTuple


class Message(str):
    """English text that remembers its template and values, so that it can be translated.

    Values may be messages too. Any string operation gives plain, untranslatable text.
    """

    template: str | Plural
    values: dict[str, object]

    def __new__(cls, template: str | Plural, /, **values: object) -> Message:
        english = template if isinstance(template, str) else template[values["count"] != 1]
        message = super().__new__(cls, english.format_map(values))
        message.template, message.values = template, values
        return message

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


N_ = str  # this marks a template for translation, where its values are not known yet


class Plural(NamedTuple):
    """A template whose form depends on `count`."""

    one: str
    many: str

    def of(self, count: int, /, **values: object) -> Message:
        return Message(self, count=int(count), **values)


def joined(parts: Iterable[object], separator: str = ", ") -> Message:
    """Join the parts into one message in which each part can still be translated."""
    values = {f"part{number}": part for number, part in enumerate(parts)}
    template = separator.join("{" + name + "}" for name in values)
    return Message(template, **values)
