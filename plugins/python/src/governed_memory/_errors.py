"""What a call can raise."""

from collections.abc import Sequence
from typing import TypedDict


class Problem(TypedDict):
    field: str
    message: str


class GovmemError(Exception):
    """`code` is one of those in docs/cli.md, and `hint` is the next step."""

    def __init__(
        self, message: str, code: str = "unavailable", hint: str | None = None, problems: Sequence[Problem] = ()
    ) -> None:
        super().__init__(message)
        self.message, self.code, self.hint, self.problems = message, code, hint, list(problems)

    def __str__(self) -> str:
        return f"{self.message}; {self.hint}" if self.hint else self.message


class Refused(GovmemError):
    """Nothing was changed, and the same call would be refused again."""


class Unavailable(GovmemError):
    """The program or the registry has failed. The next call tries again."""


class OutcomeUnknown(Unavailable):
    """The program ended during a write, which may have landed. It is not repeated for you."""
