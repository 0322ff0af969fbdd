"""Python sources run in the judge's own process, for the `inline` fixture."""

from contextlib import suppress

from gridwork.judging.inprocess import InProcess
from gridwork.running.programs import Source

VARIABLE = "GRIDWORK_TESTS_INLINE"  # This tells the server to do the same.

_really_prepared = Source.prepared


def prepared(source, limits):
    """Stand in for `Source.prepared`. An edited copy may never end, so it still gets a process."""
    if source.path.suffix == ".py" and source.text is None:
        with suppress(SyntaxError):
            return InProcess(source.path).prepared(limits)
    return _really_prepared(source, limits)
