"""Which lines of a program run on the inputs that it fails, and on those that it passes."""

from collections import Counter
from collections.abc import Sequence, Set

from gridwork.judging.examiner import Trial

_LEAST_PASSED = 10  # a line can miss fewer inputs than this by chance


class Coverage:
    """With no runs, nothing is known: every line may have run, and all are equally suspect."""

    def __init__(self, runs: Sequence[tuple[Trial, Set[int] | None]] = ()) -> None:
        """The counterexample's run comes first. A run that was not seen whole has no lines."""
        self._reached = runs[0][1] if runs else None
        known = [(one.has_failed, lines) for one, lines in runs if lines and self._reached]
        failed = [lines for has_failed, lines in known if has_failed]
        self.failed, self.passed = len(failed), len(known) - len(failed)
        self.on_failed = Counter(line for lines in failed for line in lines)
        self._on_passed = Counter(line for _, lines in known for line in lines) - self.on_failed

    def is_reached(self, line: int) -> bool:
        """Return whether a line may have run on the counterexample."""
        return not self._reached or line in self._reached

    def innocence(self, line: int) -> tuple[bool, int]:
        """Rank a line. One slip must lie on the way to every failure, and on few to a pass."""
        thirds = 3 * self._on_passed[line] // (self.passed + 1)
        return self.on_failed[line] < self.failed, thirds

    def only_on_failures(self) -> list[int]:
        """Return the counterexample's lines that no pass has run, and that most failures have."""
        lines = [one for one in sorted(self._reached or ()) if not self._on_passed[one]]
        most = max((self.on_failed[one] for one in lines), default=0)
        is_telling = self.passed >= _LEAST_PASSED
        return [one for one in lines if is_telling and self.on_failed[one] == most]
