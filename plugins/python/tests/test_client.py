import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import approve, govmem

from governed_memory import AsyncHost, Host, OutcomeUnknown, Reader, Refused, Unavailable, cited, find_program, vouched

ROOT = Path(__file__).parents[3]


def ids(recall):
    return [memory["id"] for memory in recall["memories"]]


def pid_of(handle):
    return handle._child._running[0].popen.pid


def run(script):
    return subprocess.run([sys.executable, "-X", "utf8", "-c", script], capture_output=True, check=True, text=True)


def test_it_was_installed_where_there_is_no_rust_and_hooks_name_the_native_file():
    assert (
        shutil.which("cargo") is None and ROOT / "plugins" not in Path(sys.modules["governed_memory"].__file__).parents
    )
    assert Path(shutil.which("govmem")).read_bytes()[:4] == b"\x7fELF"
    assert f"{find_program()} hook" in str(govmem("install", "codex", "--dry-run"))


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md", "docs/packages.md"])
def test_the_first_example_of_each_page_runs(page):
    example = re.search(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)[1]
    assert run(example).stdout.count("make test-unit") == 1


def test_the_whole_job(host):
    Path("app.toml").write_text("port = 8080\n")
    captured = host.capture("服务监听 port 8080", id="port", evidence=[cited("app.toml", 1)], tags=["net"])
    assert ids(host.recall("port")) == [] and host.why("port")["reason"] == "quarantine"
    host.promote("port", approved=True, digest=captured["digest"])
    assert "服务监听" in host.recall("port \ud83d")["text"] and ids(host.recall("port", budget=5)) == []
    host.renew("port", approved=True, digest=captured["digest"], review_by="2999-01-01")
    host.revoke("port", "moved")
    assert ids(host.recall("port")) == []
    host.erase("port", "wrong")
    assert [memory["status"] for memory in host.memories()] == ["erased"]


def test_the_same_job_awaited():
    async def job():
        async with AsyncHost(project="shop") as host:
            captured = await host.capture("Deploy on Mondays", evidence=[vouched("wiki:page")])
            await host.promote(captured["id"], approved=True)
            reader = host.reader()
            recalls = await asyncio.gather(*(reader.recall("deploy") for _ in range(8)))
            assert all(ids(recall) == [captured["id"]] for recall in recalls) and not hasattr(reader, "promote")
            await host.revoke(captured["id"], "wrong")
            assert await reader.context("deploy") == ""

    asyncio.run(job())


def test_a_refusal_has_its_code_and_hint_and_a_reader_cannot_promote(host):
    proposed = host.reader().propose("Deploy at will")
    for approved, code in [(False, "no-consent"), (True, "no-evidence")]:
        with pytest.raises(Refused) as refused:
            host.promote(proposed["id"], approved=approved)
        assert refused.value.code == code
    assert refused.value.hint in str(refused.value)
    with pytest.raises(Refused) as refused:
        host.capture("Deploy", confidence=7)
    assert refused.value.problems[0]["field"] == "confidence"
    assert not hasattr(host.reader(), "promote")
    with Reader() as reader, pytest.raises(Refused, match="--host-key"):
        Host.promote(reader, proposed["id"], approved=True)


def test_a_mistyped_field_is_refused_by_name(host):
    with pytest.raises(Refused, match="pined") as refused:
        host.capture("Deploy", pined=True, expires_at="2999-01-01")
    assert [problem["field"] for problem in refused.value.problems] == ["pined"]
    assert host.memories() == []


def test_one_program_keeps_users_apart_among_threads(host):
    users = {name: host.at(project=f"user:{name}") for name in ["one", "One", "two", "用户", "../one"]}
    theirs = {
        name: approve(user, f"My door code is kept by {name}", pinned=name == "one") for name, user in users.items()
    }
    with ThreadPoolExecutor(8) as pool:
        for name, recall in pool.map(lambda name: (name, users[name].recall("door code")), list(users) * 20):
            assert ids(recall) == [theirs[name]]
    assert host.at(project="user:new").context("door code") == host.context("door code") == ""
    assert [memory["id"] for memory in users["two"].memories()] == [theirs["two"]]
    assert len({pid_of(user) for user in users.values()}) == 1


def test_a_program_that_has_died_or_hangs_is_started_again_and_no_write_is_repeated():
    with Host(timeout=5) as host:
        approve(host, "Deploy on Mondays", id="day")
        os.kill(pid_of(host), signal.SIGKILL)
        os.waitid(os.P_PID, pid_of(host), os.WEXITED | os.WNOWAIT)
        assert ids(host.recall("deploy")) == ["day"]

        os.kill(pid_of(host), signal.SIGSTOP)
        with pytest.raises(Unavailable, match="no answer in 5 s"):
            host.recall("deploy " * 100_000)
        assert ids(host.recall("deploy")) == ["day"]

        os.kill(pid_of(host), signal.SIGSTOP)
        threading.Timer(0.5, os.kill, [pid_of(host), signal.SIGKILL]).start()
        with pytest.raises(OutcomeUnknown):
            host.capture("Deploy twice")
        assert len(host.memories()) == 1


def test_a_program_that_cannot_start_says_why():
    for reader, cause in [(Reader(program="/nowhere"), "cannot start"), (Reader(settings={"budget": 1}), "budget")]:
        with pytest.raises(Unavailable, match=cause):
            reader.recall("deploy")


def test_an_interrupted_call_does_not_answer_the_next(host):
    approve(host, "Deploy on Mondays", id="day")
    os.kill(pid_of(host), signal.SIGSTOP)
    # A job that a shell starts in the background ignores this signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        host.recall("deploy")
    assert ids(host.recall("nothing")) == []


@pytest.mark.parametrize("ending", ["pass", "del reader; gc.collect()", "os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_a_fork_gets_its_own_program_and_none_is_left_behind(ending):
    script = f"""
import gc, os, sys
from governed_memory import Reader
reader = Reader()
def ask():
    reader.recall("deploy")
    print(reader._child._running[0].popen.pid, flush=True)
ask()
if os.fork() == 0:
    ask()
    sys.exit()
os.wait()
ask()
{ending}
"""
    before, forked, after = map(
        int, subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).stdout.split()
    )
    assert before == after != forked
    for pid in [before, forked]:
        subprocess.run(["tail", f"--pid={pid}", "--sleep-interval=0.05", "-f", os.devnull], check=True, timeout=60)
