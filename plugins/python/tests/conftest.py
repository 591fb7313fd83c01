import json
import os
import subprocess

import pytest

from governed_memory import Host, find_program, vouched


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name != "PATH" and not name.startswith("PYTEST"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    (tmp_path / "shop").mkdir()
    monkeypatch.chdir(tmp_path / "shop")


@pytest.fixture
def host():
    with Host() as host:
        yield host


def approve(host, text, **fields):
    captured = host.capture(text, evidence=[vouched("wiki:page")], **fields)
    return host.promote(captured["id"], approved=True)["id"]


def govmem(*args):
    return json.loads(subprocess.run([find_program(), *args, "--json"], capture_output=True, check=True).stdout)
