"""The errors for anything that the caller can correct."""


class InputError(ValueError):
    """An argument, option or input that cannot be used. The message names the cause."""


class MachineFault(InputError):
    """This computer has failed, so what happened says nothing about any program."""


class ProblemFault(InputError):
    """A problem's own test or program has failed, so there is no verdict for anybody's."""


class CheckerChoked(ProblemFault):
    """A checker that takes the jury's answer has failed on one program's output."""
