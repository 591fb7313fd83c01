"""Memory for the OpenAI Agents SDK: `RunConfig(call_model_input_filter=MemoryFilter(reader))`."""

import asyncio
import inspect
from typing import Any

from agents import FunctionTool, RunContextWrapper, function_tool
from agents.run_config import CallModelData, CallModelInputFilter, ModelInputData

from ._adapter import PROPOSE, Adapter, Source


class MemoryFilter:
    """Adds memories to each call's instructions, which no session keeps.

    A function as `memory` is given the run's `context`. A run has one filter, so pass your own as `after`.
    """

    def __init__(
        self, memory: Source, *, session: str | None = None, after: CallModelInputFilter | None = None
    ) -> None:
        self._adapter, self._after = Adapter(memory, session), after

    async def __call__(self, call: CallModelData[Any]) -> ModelInputData:
        filtered = self._after(call) if self._after else call.model_data
        data = await filtered if inspect.isawaitable(filtered) else filtered
        text = await asyncio.to_thread(self._adapter.context, call.context, _last_prompt(data.input), None)
        return ModelInputData(data.input, "\n\n".join(filter(None, [data.instructions, text])) or data.instructions)

    def propose_tool(self) -> FunctionTool:
        """Returns the tool with which the model puts a fact in quarantine."""

        async def propose(run: RunContextWrapper[Any], text: str) -> str:
            return await asyncio.to_thread(self._adapter.propose, run.context, text, None)

        return function_tool(propose, description_override=PROPOSE)


def _last_prompt(items: list[Any]) -> str:
    content = next((item.get("content", "") for item in reversed(items) if item.get("role") == "user"), "")
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)
