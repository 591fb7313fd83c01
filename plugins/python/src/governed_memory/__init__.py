"""Reviewed, checked and revocable memory for AI agents. Every decision is made by `govmem`, which comes with it."""

from ._async import AsyncHost, AsyncReader
from ._errors import GovmemError, OutcomeUnknown, Problem, Refused, Unavailable
from ._handles import Host, Reader
from ._program import find_program
from ._types import Approved, Captured, Evidence, Memory, Recall, Served, Verdict, Withdrawn, cited, vouched

__all__ = [
    "Approved", "AsyncHost", "AsyncReader", "Captured", "Evidence", "GovmemError", "Host", "Memory",
    "OutcomeUnknown", "Problem", "Reader", "Recall", "Refused", "Served", "Unavailable", "Verdict", "Withdrawn",
    "cited", "find_program", "vouched",
]  # fmt: skip
