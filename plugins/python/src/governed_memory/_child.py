"""One `govmem serve`: started on demand, and again after it has died or hung."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from typing import Any

from ._errors import OutcomeUnknown, Refused, Unavailable

GRACE_SECONDS = 1
STORAGE_FAULT = -32003
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
_decode = json.JSONDecoder().decode


class _Process:
    def __init__(self, command: list[str], timeout: float) -> None:
        self.errors = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `end` closes it.
        try:
            # Unbuffered pipes hold no lock that a fork could inherit. Its own session keeps Ctrl+C from it.
            self.popen = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors,
                start_new_session=True,
            )  # fmt: skip
        except OSError as error:
            self.errors.close()
            raise Unavailable(f"cannot start `{command[0]}`: {error.strerror}") from None
        self.timeout, self.owner = timeout, os.getpid()
        self.asked_at: float | None = None
        self.has_hung = False
        self.ended = threading.Event()
        # Windows cannot wait on a pipe with a time-out, and a thread that read would double a call's time.
        threading.Thread(target=self._watch, name="govmem watchdog", daemon=True).start()

    def exchange(self, request: bytes) -> bytes | None:
        """Returns the answer, or `None` if the process has ended."""
        requests, answers = self.popen.stdin, self.popen.stdout
        if requests is None or answers is None:
            return None
        self.asked_at = time.monotonic()
        try:
            while request:
                request = request[requests.write(request) :]
            pieces = [answers.read(65536)]
            while pieces[-1] and not pieces[-1].endswith(b"\n"):
                pieces.append(answers.read(65536))
            return b"".join(pieces) if pieces[-1] else None
        except OSError:
            return None
        finally:
            self.asked_at = None

    def _watch(self) -> None:
        while not self.ended.wait(min(self.timeout / 4, 1)):
            asked_at = self.asked_at
            if asked_at is not None and time.monotonic() - asked_at > self.timeout:
                self.has_hung = True
                self._kill()

    def _kill(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self.popen.kill()
            elif self.popen.returncode is None:
                os.killpg(self.popen.pid, signal.SIGKILL)

    def end(self) -> str:
        """Returns why it ended. In a fork it only lets go, since the process is the parent's."""
        for pipe in filter(None, [self.popen.stdin, self.popen.stdout]):
            pipe.close()
        with self.errors:
            if self.owner != os.getpid():
                self.popen.returncode = 0
                return ""
            self.ended.set()
            try:
                self.popen.wait(GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                self._kill()
                self.popen.wait()
            self.errors.seek(0)
            said = self.errors.read(4096).decode(errors="replace").strip().removeprefix("error: ")
        if self.has_hung:
            return f"`govmem` gave no answer in {self.timeout:g} s"
        return said.replace("\nhint: ", "; ") or f"`govmem` ended with status {self.popen.returncode}"


class Child:
    """Calls take turns, so any number of threads may share one."""

    def __init__(self, command: list[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._lock = threading.Lock()
        self._running: tuple[_Process, weakref.finalize[[], Child]] | None = None
        _children.add(self)

    def call(self, method: str, params: dict[str, Any], *, writes: bool = False) -> Any:
        request = _encode({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n"
        with self._lock:
            process = self._process()
            try:
                line = process.exchange(request)
                answer = _decode(line.decode()) if line else None
            except ValueError:
                answer = None
            except BaseException:
                # Its answer would be taken for that of the next call.
                self._end()
                raise
            if not isinstance(answer, dict):
                cause = self._end()
                if writes:
                    raise OutcomeUnknown(
                        cause, "outcome-unknown", "the write may have landed; look before you repeat it"
                    )
                raise Unavailable(cause)
        if "error" not in answer:
            return answer["result"]
        error = answer["error"]
        data, kind = error.get("data", {}), Unavailable if error["code"] == STORAGE_FAULT else Refused
        raise kind(error["message"], data.get("code", "usage"), data.get("hint"), data.get("problems", ()))

    def close(self) -> None:
        with self._lock:
            self._end()

    def _process(self) -> _Process:
        if self._running and self._running[0].popen.poll() is not None:
            self._end()
        if self._running is None:
            process = _Process(self._command, self._timeout)
            self._running = (process, weakref.finalize(self, process.end))
        return self._running[0]

    def _end(self) -> str:
        running, self._running = self._running, None
        return str(running[1]()) if running else ""

    def _after_fork(self) -> None:
        self._lock = threading.Lock()
        self._end()


_children: "weakref.WeakSet[Child]" = weakref.WeakSet()


def _after_fork() -> None:
    for child in list(_children):
        child._after_fork()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
