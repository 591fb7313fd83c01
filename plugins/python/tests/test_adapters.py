"""Each framework, with its own fake model. A tool revokes a memory between two calls, and the model then proposes."""

import asyncio
import json
from pathlib import Path

import pytest
from conftest import approve, govmem

PROMPT, PROPOSAL = "When do deploys go out?", {"text": "Tests need Docker"}


def with_langchain(memory, revoke, variant):
    from langchain.agents import create_agent
    from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage
    from langgraph.checkpoint.memory import InMemorySaver

    from governed_memory.langchain import MemoryMiddleware

    requests = []

    class Model(GenericFakeChatModel):
        def bind_tools(self, tools, **kwargs):
            return self

        def _generate(self, messages, *args, **kwargs):
            requests.append(repr(messages))
            return super()._generate(messages, *args, **kwargs)

    calls = [{"name": "revoke", "args": {}, "id": "1"}, {"name": "propose", "args": PROPOSAL, "id": "2"}]
    model = Model(messages=iter([AIMessage("", tool_calls=calls), "Done"]))
    middleware = [MemoryMiddleware(memory, propose=True)]
    own = "Be kind" if variant else None
    agent = create_agent(model, [revoke], system_prompt=own, middleware=middleware, checkpointer=InMemorySaver())
    config, given = {"configurable": {"thread_id": "chat"}}, {"messages": [("user", PROMPT)]}
    asyncio.run(agent.ainvoke(given, config, context="shop")) if variant else agent.invoke(
        given, config, context="shop"
    )
    return requests, repr(list(agent.get_state_history(config)))


def with_openai_agents(memory, revoke, variant):
    from agents import Agent, RunConfig, Runner, SQLiteSession, function_tool
    from agents.run_config import ModelInputData
    from agents.testing import ScriptedModel, assistant_message, function_call

    from governed_memory.openai_agents import MemoryFilter

    calls = [function_call("revoke", {}, call_id="1"), function_call("propose", PROPOSAL, call_id="2")]
    model, session = ScriptedModel([calls, [assistant_message("Done")]]), SQLiteSession("chat")
    own = (lambda call: ModelInputData(call.model_data.input, "Be kind")) if variant else None
    memories = MemoryFilter(memory, session="chat", after=own)
    agent = Agent(name="helper", model=model, tools=[function_tool(revoke), memories.propose_tool()])
    config = RunConfig(call_model_input_filter=memories, tracing_disabled=True)

    async def run():
        result = await Runner.run(agent, PROMPT, run_config=config, session=session, context="shop")
        return json.dumps([result.to_input_list(), await session.get_items()])

    stored = asyncio.run(run())
    return [repr((call.system_instructions, call.input)) for call in model.calls], stored


def with_pydantic_ai(memory, revoke, variant):
    from pydantic_ai import Agent
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    from governed_memory.pydantic_ai import MemoryCapability

    requests = []

    def model(messages, info):
        requests.append(repr((messages, info.instructions)))
        calls = [ToolCallPart("revoke", {}), ToolCallPart("propose", PROPOSAL)]
        return ModelResponse(calls if len(requests) == 1 else [TextPart("Done")])

    capabilities, own = [MemoryCapability(memory, propose=True)], "Be kind" if variant else None
    agent = Agent(FunctionModel(model), tools=[revoke], instructions=own, capabilities=capabilities)
    return requests, asyncio.run(agent.run(PROMPT, deps="shop", conversation_id="chat")).all_messages_json().decode()


FRAMEWORKS = [with_langchain, with_openai_agents, with_pydantic_ai]


@pytest.mark.parametrize("has_more", [False, True], ids=["alone", "beside instructions and a pin"])
@pytest.mark.parametrize("run", FRAMEWORKS)
def test_a_revoked_memory_is_gone_from_the_next_call_and_was_never_stored(host, run, has_more):
    approve(host, "Deploys go out on Tuesdays", id="day")
    if has_more:
        approve(host, "Answer briefly", pinned=True)

    def revoke() -> str:
        """Revokes it."""
        return host.revoke("day", "wrong")["status"]

    (first, second), stored = run((lambda name: host.at(project=name)) if has_more else host.reader(), revoke, has_more)
    assert first.count("Tuesdays") == 1 and "Tuesdays" not in second and "Received." in second
    assert PROMPT in stored and "Tuesdays" not in stored and "notes from memory" not in stored
    assert [("Be kind" in call, "briefly" in call) for call in [first, second]] == [(has_more, has_more)] * 2
    assert [memory["text"] for memory in host.memories("quarantine")] == [PROPOSAL["text"]]
    assert [(got["session"], got["host"]) for got in govmem("deliveries", "day")["deliveries"]] == [("chat", "python")]


@pytest.mark.parametrize("run", FRAMEWORKS)
def test_a_damaged_registry_costs_the_memories_and_not_the_run(host, run, caplog):
    approve(host, "Deploys go out on Tuesdays")
    (Path.home() / ".dsh/governed-memory.json").write_text('{"cut')

    def revoke() -> str:
        """Does nothing."""
        return ""

    (first, second), _ = run(host.reader(), revoke, False)
    assert "Tuesdays" not in first and "It was not taken" in second and "no memories were sent" in caplog.text
