"""The same handles for `asyncio`. Each call waits in a thread, so one that is cancelled still runs to its end."""

import asyncio
import functools
from collections.abc import Callable, Coroutine, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, ParamSpec, TypeVar

from ._handles import Host, Path, Reader

if TYPE_CHECKING:
    # Type checkers bring it with them. The package depends on nothing.
    from typing_extensions import Self

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
Handle = TypeVar("Handle", bound="AsyncReader")


def _in_a_thread(
    method: Callable[Concatenate[Any, Parameters], Result],
) -> Callable[Concatenate[Any, Parameters], Coroutine[Any, Any, Result]]:
    async def call(self: "AsyncReader", /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        return await asyncio.to_thread(method, self.sync, *args, **kwargs)

    functools.update_wrapper(call, method)
    return call


class AsyncReader:
    """A `Reader` whose methods are awaited. `sync` is that `Reader`."""

    _kind: ClassVar[type[Reader]] = Reader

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
        self.sync = self._kind(
            registry, project=project, folder=folder, settings=settings, name=name, timeout=timeout, program=program
        )

    recall = _in_a_thread(Reader.recall)
    context = _in_a_thread(Reader.context)
    why = _in_a_thread(Reader.why)
    propose = _in_a_thread(Reader.propose)
    suggest = _in_a_thread(Reader.suggest)
    close = _in_a_thread(Reader.close)

    def at(self, *, project: str | None = None, folder: Path | None = None) -> "Self":
        """Returns a handle for another place, which shares this one's program."""
        return self._around(self.sync.at(project=project, folder=folder))

    async def __aenter__(self) -> "Self":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @classmethod
    def _around(cls, sync: Reader) -> "Self":
        handle = cls.__new__(cls)
        handle.sync = sync
        return handle


class AsyncHost(AsyncReader):
    """A `Host` whose methods are awaited."""

    _kind = Host
    sync: Host

    capture = _in_a_thread(Host.capture)
    promote = _in_a_thread(Host.promote)
    renew = _in_a_thread(Host.renew)
    revoke = _in_a_thread(Host.revoke)
    erase = _in_a_thread(Host.erase)
    memories = _in_a_thread(Host.memories)

    def reader(self) -> AsyncReader:
        """Returns the handle for code that a model can drive."""
        return AsyncReader._around(self.sync.reader())
