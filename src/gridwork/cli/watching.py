"""`judge --watch` judges a program again at each save."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import NoReturn

from gridwork.cli.file_watcher import watched
from gridwork.cli.streams import error
from gridwork.core.messages import Message
from gridwork.diagnosis.report import Report
from gridwork.errors import InputError
from gridwork.judging.result import LAST_FAILURE
from gridwork.judging.tests import Test
from gridwork.judging.verdicts import Verdict
from gridwork.running.backend import Cancelled
from gridwork.wording.errors import described


def watch(
    files: Callable[[], list[Path]],
    saved: Event,
    judge: Callable[[Test | None], Report],
    warm_up: Callable[[], None],
    tell: Callable[[str], None],
) -> NoReturn:
    """Call `judge` with the last counterexample, then `warm_up`, after each save until Ctrl-C.

    A save sets the event, which must make both functions return or raise Cancelled at once.
    """
    if not files():
        raise InputError(Message("--watch needs a SOURCE, or a command that names a file"))
    last, has_judged = None, False
    with watched(files, saved) as wait_for_a_save:
        while True:
            saved.clear()
            try:
                with suppress(Cancelled):
                    report, has_judged = judge(last), True
                    if trial := report.counterexample or report.failure:
                        family = report.failure and report.failure.test.family
                        last = replace(
                            trial.test,
                            name=LAST_FAILURE,
                            family=family,
                            group=None,
                            is_random=False,
                        )
                    elif report.verdict == Verdict.AC:
                        last = None
                    tell(Message("Waiting for the next save. Ctrl-C stops."))
                    warm_up()
            except (InputError, FileNotFoundError, PermissionError) as failure:
                if not has_judged:  # the command line is wrong, and no save can fix that
                    raise
                error(described(failure))
            wait_for_a_save()
            tell("")
            tell(Message("Saved at {time}: judging again.", time=time.strftime("%H:%M:%S")))
