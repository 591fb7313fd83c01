"""A host in Python. Each line of standard input is a prompt; it prints what the model should be given."""

import json
import subprocess
import sys
from typing import Any


class Memory:
    """One conversation with `govmem serve`, which keeps its index warm between calls."""

    def __init__(self, server: "subprocess.Popen[str]") -> None:
        self.server = server
        self.held: set[str] = set()

    def call(self, method: str, **params: object) -> Any:
        assert self.server.stdin and self.server.stdout
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        print(json.dumps(request), file=self.server.stdin, flush=True)
        reply = json.loads(self.server.stdout.readline())
        if "error" in reply:
            raise RuntimeError(reply["error"]["message"])
        return reply["result"]

    def before_step(self, prompt: str) -> str:
        """Returns what has been withdrawn, and the memories that the conversation lacks."""
        update = self.call("update", prompt=prompt, held=sorted(self.held))
        self.held -= {gone["receipt"] for gone in update["retractions"]}
        self.held |= {part["receipt"] for part in update["parts"] if part["receipt"]}
        return "".join(piece["text"] for piece in update["retractions"] + update["parts"])


def main() -> None:
    command = [sys.argv[1] if len(sys.argv) > 1 else "govmem", "serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        memory = Memory(server)
        for prompt in sys.stdin:
            print(memory.before_step(prompt) or "(nothing new)", flush=True)


if __name__ == "__main__":
    main()
