"""Memory for Pydantic AI: `Agent(model, capabilities=[MemoryCapability(reader)])`."""

import asyncio
from dataclasses import replace
from typing import Any

from pydantic_ai import FunctionToolset, RunContext, Tool
from pydantic_ai.capabilities import AbstractCapability, WrapModelRequestHandler
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, SystemPromptPart, UserPromptPart
from pydantic_ai.models import ModelRequestContext

from ._adapter import PROPOSE, Adapter, Source


class MemoryCapability(AbstractCapability[Any]):
    """Adds memories to a copy of each request. Instructions and history processors would both store them.

    A function as `memory` is given the run's `deps`. Receipts name the conversation's id, unless there is a `session`.
    """

    def __init__(self, memory: Source, *, propose: bool = False, session: str | None = None) -> None:
        self._adapter, self._proposes = Adapter(memory, session), propose

    def get_toolset(self) -> FunctionToolset[Any] | None:
        def propose(run: RunContext[Any], text: str) -> str:
            return self._adapter.propose(run.deps, text, run.conversation_id)

        return FunctionToolset([Tool(propose, description=PROPOSE)]) if self._proposes else None

    async def wrap_model_request(
        self, ctx: RunContext[Any], *, request_context: ModelRequestContext, handler: WrapModelRequestHandler
    ) -> ModelResponse:
        messages = request_context.messages
        text = await asyncio.to_thread(self._adapter.context, ctx.deps, _last_prompt(messages), ctx.conversation_id)
        if not text:
            return await handler(request_context)
        return await handler(replace(request_context, messages=[ModelRequest([SystemPromptPart(text)]), *messages]))


def _last_prompt(messages: list[ModelMessage]) -> str:
    prompts = [part.content for message in messages for part in message.parts if isinstance(part, UserPromptPart)]
    content = prompts[-1] if prompts else ""
    return content if isinstance(content, str) else "\n".join(item for item in content if isinstance(item, str))
