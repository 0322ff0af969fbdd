"""Letting several programs be judged at once, without letting them change each other's verdicts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition

from gridwork.judging.protocol import Usage
from gridwork.running.backend import Request
from gridwork.running.threads import THREADS

_SHARE = 0.3  # a run that needs more than this share of its time limit is repeated alone
_LEAST_SECONDS = 0.3  # a shorter first try could not even start some interpreters


class Gate:
    """Each process takes one of THREADS places, and a run that must be timed exactly takes all."""

    def __init__(self) -> None:
        self._changed, self._free, self._waiting_for_all = Condition(), THREADS, 0

    def run(self, request: Request, start: Callable[[Request], Usage]) -> Usage:
        """Run a request beside others, and again alone if it is a program that needs long."""
        limits = request.limits
        seconds = min(max(_SHARE * limits.seconds, _LEAST_SECONDS), limits.seconds)
        is_timed = request.outputs and THREADS > 1
        with self._places(1):
            usage = start(
                request._replace(limits=limits._replace(seconds=seconds)) if is_timed else request
            )
        if is_timed and (usage.seconds > seconds or usage.stalled) and not usage.cap:
            with self._places(THREADS):
                return start(request)
        return usage

    @contextmanager
    def _places(self, count: int) -> Iterator[None]:
        with self._changed:
            self._waiting_for_all += count > 1
            self._changed.wait_for(
                lambda: self._free >= count and (count > 1 or not self._waiting_for_all)
            )
            self._waiting_for_all -= count > 1
            self._free -= count
        try:
            yield
        finally:
            with self._changed:
                self._free += count
                self._changed.notify_all()
