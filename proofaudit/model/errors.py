"""Failures that reach the user as a message, never as a traceback."""


class ProofError(Exception):
    """The job could not be done. The command line prints it and exits with status 3."""


class InputError(ProofError):
    """A file cannot be read as it stands."""

    def __init__(self, path: str, line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path = path
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        where = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{where}: {self.cause}"


class MissingExtraError(ProofError):
    """An optional part is not installed."""

    def __init__(self, extra: str, purpose: str) -> None:
        super().__init__(extra, purpose)
        self.extra = extra
        self.purpose = purpose

    def __str__(self) -> str:
        return (
            f"{self.purpose} needs the `{self.extra}` extra. "
            f'In a clone of proofaudit, run: pip install ".[{self.extra}]"'
        )
