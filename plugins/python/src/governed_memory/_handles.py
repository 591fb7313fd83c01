"""The two handles. Each method is one call of docs/serve.md."""

import copy
import json
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from ._child import Child
from ._program import find_program
from ._types import Approved, Captured, Evidence, Kind, Memory, Recall, Status, Verdict, Withdrawn

if TYPE_CHECKING:
    # Type checkers bring it with them. The package depends on nothing.
    from typing_extensions import Self

Path = str | os.PathLike[str]
Handle = TypeVar("Handle", bound="Reader")


class Reader:
    """Recalls and proposes, and nothing else. Give this to code that a model can drive.

    `registry` is the file of memories; the default is the one that `govmem` uses. The place is a `project` by name, or
    else a `folder`, by default the current one. `settings` has keys of the config file. `name` is who acts, in the
    history and in receipts.
    """

    _flags: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self,
        registry: Path | None = None,
        *,
        project: str | None = None,
        folder: Path | None = None,
        settings: Mapping[str, object] | None = None,
        name: str = "python",
        timeout: float = 30,
        program: Path | None = None,
    ) -> None:
        if not timeout > 0:
            raise ValueError("`timeout` must be over 0")
        command = [os.fspath(program or find_program()), "serve", *self._flags]
        command += [] if registry is None else ["--registry", os.path.abspath(registry)]
        command += ["--settings", json.dumps(dict(settings))] if settings else []
        self._child, self._name = Child(command, timeout), name
        self._place = _place(project, os.getcwd() if project is None and folder is None else folder)

    def at(self, *, project: str | None = None, folder: Path | None = None) -> "Self":
        """Returns a handle for another place, which shares this one's program."""
        moved = copy.copy(self)
        moved._place = _place(project, folder)
        return moved

    def recall(
        self, prompt: str, *, files: Sequence[Path] = (), budget: int | None = None, session: str | None = None
    ) -> Recall:
        """Returns what bears on the prompt and the files. With a `session`, it leaves receipts."""
        recall: Recall = self._child.call("recall", self._request(prompt, files, budget, session))
        return recall

    def context(
        self, prompt: str, *, files: Sequence[Path] = (), budget: int | None = None, session: str | None = None
    ) -> str:
        """Returns the text for one model call: the pinned memories, and then those of `recall`. Do not store it."""
        parts = self._child.call("update", self._request(prompt, files, budget, session))["parts"]
        return "".join(part["text"] for part in parts)

    def why(self, id: str, prompt: str | None = None) -> Verdict:
        """Says whether a memory is served and, if not, what to do."""
        return cast(Verdict, self._child.call("why", {**self._place, "id": id, "prompt": prompt}))

    def propose(self, text: str, *, triggers: Sequence[str] = (), paths: Sequence[str] = ()) -> Captured:
        """Puts a model's proposal in quarantine."""
        candidate = {"text": text, "triggers": triggers, "paths": paths}
        return cast(Captured, self._write("propose", candidate=candidate, actor=self._name))

    def suggest(self, text: str, *, session: str) -> str:
        """Does the same as a model's tool: it is refused while many wait, and its answer gives nothing away."""
        return str(self._write("suggest", arguments={"text": text}, session=session)["text"])

    def close(self) -> None:
        """Ends the program. A later call starts it again."""
        self._child.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, prompt: str, files: Sequence[Path], budget: int | None, session: str | None) -> dict[str, Any]:
        request: dict[str, Any] = {**self._place, "prompt": prompt}
        if files:
            request["files"] = [os.fspath(file) for file in ([files] if isinstance(files, str) else files)]
        if budget is not None:
            request["budget"] = budget
        if session is not None:
            request.update(session=session, host=self._name)
        return request

    def _write(self, method: str, **params: object) -> Any:
        return self._child.call(method, {**self._place, **params}, writes=True)


class Host(Reader):
    """Also captures, promotes and revokes, with an unattended key that it makes beside a new registry."""

    _flags = ("--host-key",)

    def reader(self) -> Reader:
        """Returns the handle for code that a model can drive."""
        reader = Reader.__new__(Reader)
        vars(reader).update(vars(self))
        return reader

    def capture(
        self,
        /,
        text: str,
        *,
        evidence: Sequence[Evidence] = (),
        id: str | None = None,
        kind: Kind | None = None,
        pinned: bool = False,
        **fields: object,
    ) -> Captured:
        """Puts a memory in quarantine. `fields` are the others of docs/model.md, such as `tags` or `expiresAt`."""
        named = {"text": text, "evidence": evidence, "id": id, "kind": kind, "pinned": pinned}
        candidate = {key: value for key, value in named.items() if value is not None} | fields
        return cast(Captured, self._write("capture", candidate=candidate, partial=True, actor=self._name))

    def promote(self, id: str, *, approved: bool, digest: str | None = None, supersede: Sequence[str] = ()) -> Approved:
        """Signs a memory. Give the `digest` that a person was shown; `supersede` needs it."""
        terms = {"approved": approved, "digest": digest, "supersede": supersede}
        return cast(Approved, self._write("promote", id=id, actor=self._name, **terms))

    def renew(self, id: str, *, approved: bool, digest: str, review_by: str | None = None) -> Approved:
        """Signs a promoted memory again, with a new review date."""
        terms = {"approved": approved, "digest": digest, "reviewBy": review_by}
        return cast(Approved, self._write("renew", id=id, actor=self._name, **terms))

    def revoke(self, id: str, reason: str) -> Withdrawn:
        """Takes a memory back, from the next recall. One that is still in quarantine is rejected."""
        return cast(Withdrawn, self._write("revoke", id=id, reason=reason, actor=self._name))

    def erase(self, id: str, reason: str) -> Withdrawn:
        """Removes a memory's content for good."""
        return cast(Withdrawn, self._write("erase", id=id, reason=reason, actor=self._name))

    def memories(self, status: Status | None = None) -> list[Memory]:
        """Lists this place's memories. Keep them out of prompts: they are not all approved."""
        return cast(list[Memory], self._child.call("list", {**self._place, "status": status})["memories"])


def _place(project: str | None, folder: Path | None) -> dict[str, str]:
    if project is not None and folder is None:
        return {"project": project}
    if folder is not None and project is None:
        return {"cwd": os.path.abspath(folder)}
    raise ValueError("give either `project` or `folder`")
