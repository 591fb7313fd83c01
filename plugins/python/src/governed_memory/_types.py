"""What goes in and what comes out. Results are the dictionaries of docs/serve.md, and may have further keys."""

from typing import Literal, TypedDict

Status = Literal["quarantine", "promoted", "rejected", "revoked", "superseded", "erased", "damaged"]
Kind = Literal["fact", "decision", "preference", "pitfall", "rule"]


class Evidence(TypedDict):
    uri: str
    locator: str
    level: Literal["A", "B", "C"]
    verified: bool


def vouched(uri: str, locator: str = "") -> Evidence:
    """Names a source that the host has checked, and gives its word for."""
    return {"uri": uri, "locator": locator, "level": "B", "verified": True}


def cited(path: str, lines: str | int) -> Evidence:
    """Cites lines of one of the project's files. They are checked at each recall."""
    return {"uri": f"file:{path}", "locator": str(lines), "level": "A", "verified": True}


class Served(TypedDict):
    id: str
    text: str
    score: float
    kind: Kind
    digest: str
    tokens: int


class Recall(TypedDict):
    text: str
    tokens: int
    memories: list[Served]


class Captured(TypedDict):
    id: str
    status: Status
    digest: str
    folded: bool


class Approved(TypedDict):
    id: str
    reviewBy: str
    superseded: list[str]


class Withdrawn(TypedDict):
    id: str
    status: Status


class Verdict(TypedDict):
    reason: str
    detail: str
    remedy: str | None


class Memory(TypedDict):
    id: str
    status: Status
    text: str
