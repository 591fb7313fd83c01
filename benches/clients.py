"""Times a warm recall through the Python package, in turns with bare `govmem serve`."""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

from governed_memory import AsyncReader, Host, vouched


async def main(program: str, registry: str, bare: "subprocess.Popen[bytes]") -> None:
    with Host(registry, project="shop", program=program) as host:
        for number in range(200):
            memory = host.capture(f"Part {number} is built with tool{number % 40}", evidence=[vouched("wiki:page")])
            host.promote(memory["id"], approved=True)
    reader = AsyncReader(registry, project="shop", program=program)
    assert bare.stdin and bare.stdout
    times: dict[str, list[float]] = {"bare": [], "sync": [], "async": []}
    for turn in range(6000):
        way, prompt = list(times)[turn // 20 % 3], f"tool{turn % 40}"
        start = time.perf_counter()
        if way == "bare":
            request = {"jsonrpc": "2.0", "id": 1, "method": "recall", "params": {"project": "shop", "prompt": prompt}}
            bare.stdin.write(json.dumps(request).encode() + b"\n")
            bare.stdin.flush()
            recall = json.loads(bare.stdout.readline())["result"]
        else:
            recall = reader.sync.recall(prompt) if way == "sync" else await reader.recall(prompt)
        times[way].append(time.perf_counter() - start)
        assert recall["memories"]
    for way, samples in times.items():
        median = statistics.median(samples)
        print(f"Python, {way}: {median * 1000:.3f} ms ({median / statistics.median(times['bare']):.2f})")


with tempfile.TemporaryDirectory() as scratch:
    os.environ.clear()
    os.environ["HOME"] = scratch
    govmem, file = os.path.abspath(sys.argv[1]), f"{scratch}/memory.json"
    with subprocess.Popen([govmem, "serve", "--registry", file], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as peer:
        asyncio.run(main(govmem, file, peer))
