"""Errors that users see. A message is one or two lines: the file or setting, the cause and the remedy."""


class QacgenError(Exception):
    """A run or a gate failed."""

    exit_status = 1


class InputError(QacgenError):
    """Bad input or usage."""

    exit_status = 2


class BudgetExceeded(QacgenError):
    """A cap on calls or cost stopped the run; running again resumes it."""

    exit_status = 3
