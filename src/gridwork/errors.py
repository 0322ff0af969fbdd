"""The one error for anything that the caller can correct."""


class InputError(ValueError):
    """An argument, option or input that cannot be used. The message names the cause."""
