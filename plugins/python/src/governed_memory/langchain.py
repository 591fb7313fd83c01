"""Memory for LangChain and LangGraph: `create_agent(model, middleware=[MemoryMiddleware(reader)])`."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain.tools import ToolRuntime
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_core.runnables import ensure_config
from langchain_core.tools import StructuredTool

from ._adapter import PROPOSE, Adapter, Source

Request = ModelRequest[Any]
Response = ModelResponse[Any]


class MemoryMiddleware(AgentMiddleware[Any, Any]):
    """Adds memories to each call's system message, which no checkpoint keeps.

    A function as `memory` is given the run's `context`. Receipts name the `thread_id`, unless there is a `session`.
    """

    def __init__(self, memory: Source, *, propose: bool = False, session: str | None = None) -> None:
        self._adapter = adapter = Adapter(memory, session)

        def suggest(text: str, runtime: ToolRuntime[Any, Any]) -> str:
            return adapter.propose(runtime.context, text, _thread())

        self.tools = [StructuredTool.from_function(suggest, name="propose", description=PROPOSE)] if propose else []

    def wrap_model_call(self, request: Request, handler: Callable[[Request], Response]) -> Response:
        return handler(self._with_memories(request))

    async def awrap_model_call(self, request: Request, handler: Callable[[Request], Awaitable[Response]]) -> Response:
        return await handler(await asyncio.to_thread(self._with_memories, request))

    def _with_memories(self, request: Request) -> Request:
        prompt = next((message.text for message in reversed(request.messages) if isinstance(message, HumanMessage)), "")
        text = self._adapter.context(request.runtime.context, prompt, _thread())
        if not text:
            return request
        own = request.system_message or SystemMessage("")
        content = (
            f"{own.content}\n\n{text}".lstrip()
            if isinstance(own.content, str)
            else [*own.content, {"type": "text", "text": text}]
        )
        return request.override(system_message=own.model_copy(update={"content": content}))


def _thread() -> str | None:
    thread = ensure_config().get("configurable", {}).get("thread_id")
    return None if thread is None else str(thread)
