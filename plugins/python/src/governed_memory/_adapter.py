"""What the adapters share: whose memory a call gets, and what a fault costs."""

import logging
import uuid
from collections.abc import Callable
from typing import Any

from ._async import AsyncReader
from ._errors import GovmemError, Unavailable
from ._handles import Reader

#: A handle, or a function that picks one by the context of the framework's run.
Source = Reader | AsyncReader | Callable[[Any], Reader | AsyncReader]

PROPOSE = "Suggests a lasting fact. No one can recall it until a person has approved it."
_log = logging.getLogger("governed_memory")


class Adapter:
    def __init__(self, source: Source, session: str | None) -> None:
        self._source, self._session, self._fallback = source, session, str(uuid.uuid4())

    def context(self, run: object, prompt: str, session: str | None) -> str:
        """A fault costs the memories, and not the model call."""
        try:
            return self._reader(run).context(prompt, session=self._session or session or self._fallback)
        except Unavailable as error:
            _log.warning("no memories were sent: %s", error)
            return ""

    def propose(self, run: object, text: str, session: str | None) -> str:
        try:
            return self._reader(run).suggest(text, session=self._session or session or self._fallback)
        except GovmemError as error:
            # Its hint is for a person.
            return f"It was not taken: {error.message}"

    def _reader(self, run: object) -> Reader:
        handle = self._source(run) if callable(self._source) else self._source
        return handle.sync if isinstance(handle, AsyncReader) else handle
