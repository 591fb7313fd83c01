"""Does the main job in an environment that has only the wheel, and so no pytest."""

import asyncio
from importlib import metadata

from governed_memory import AsyncReader, Host, vouched

assert [each.name for each in metadata.distributions()] == ["governed-memory"]

with Host("registry.json", project="shop") as host:
    memory = host.capture("Deploy on Mondays", evidence=[vouched("wiki:page")])
    host.promote(memory["id"], approved=True)


async def recall():
    async with AsyncReader("registry.json", project="shop") as reader:
        return await reader.context("When do we deploy?")


assert "Deploy on Mondays" in asyncio.run(recall())
