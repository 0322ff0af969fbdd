"""The judge awaits its runner, because a browser cannot block. Other runners answer at once."""

from collections.abc import Awaitable, Coroutine
from typing import Any, TypeAlias, TypeVar, cast

T = TypeVar("T")
Later: TypeAlias = T | Awaitable[T]


async def ready(value: Later[T]) -> T:
    return cast(T, await value) if isinstance(value, Awaitable) else value


def completed(work: Coroutine[Any, Any, T]) -> T:
    """Finish work whose runner answers at once. That takes no event loop, so it works in one."""
    try:
        work.send(None)
    except StopIteration as end:
        return cast(T, end.value)
    raise RuntimeError("this runner needs an event loop")
