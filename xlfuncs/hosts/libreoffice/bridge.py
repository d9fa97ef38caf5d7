"""Passing Calc's calls to `server.py`, which runs in the Python that has xlfuncs."""

from __future__ import annotations

import json
import os
import struct
import subprocess
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .formula_text import Form

INTERFACE = "org.xlfuncs.XFunctions"

NO_ENGINE = "#N/A"
_NO_ANSWER = (
    "Python did not start, or took over a minute; if xlfuncs has moved, "
    "close LibreOffice and run: xlfuncs install libreoffice"
)
_ERROR_CODES = {"#VALUE!": 519, "#NUM!": 503, NO_ENGINE: 32767}
_QUIET_NAN = 0x7FF8 << 48
# LibreOffice sets these for its own Python, and they would break another one.
_NOT_INHERITED = ("PYTHONHOME", "PYTHONPATH", "PYTHONEXECUTABLE", "LD_LIBRARY_PATH")


def error_value(kind: str) -> float:
    """Calc holds an error as a NaN with the error's code in its low bits."""
    value: float = struct.unpack("<d", struct.pack("<Q", _QUIET_NAN | _ERROR_CODES[kind]))[0]
    return value


class Engine:
    """One long-lived child process that answers a line of JSON with a line of JSON."""

    def __init__(self, command: list[str], timeout: float = 60, pause: float = 5) -> None:
        self._command = command
        self._timeout = timeout
        self._pause = pause
        self._paused_until = 0.0
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: Any) -> dict[str, Any]:
        """The child's reply, or the error `NO_ENGINE` if none can be had."""
        line = json.dumps(request).encode() + b"\n"
        with self._lock:
            if time.monotonic() < self._paused_until:
                return {"error": NO_ENGINE}
            deadline = time.monotonic() + self._timeout
            for _ in range(2):  # the child may have been killed since the last call
                with suppress(OSError, ValueError):
                    return self._exchange(line, deadline - time.monotonic())
                self.stop()
                if time.monotonic() >= deadline:
                    break
            # Otherwise each of a thousand cells would wait for the same failure.
            self._paused_until = time.monotonic() + self._pause
            return {"error": NO_ENGINE}

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()

    def _exchange(self, line: bytes, seconds: float) -> dict[str, Any]:
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(seconds, process.kill)
        watchdog.start()
        try:
            process.stdin.write(line)
            process.stdin.flush()
            # Start-up hooks in the child's Python may print lines of their own.
            replies = (reply for reply in process.stdout if reply.startswith(b'{"'))
            answer: dict[str, Any] = json.loads(next(replies, b""))
            return answer
        finally:
            watchdog.cancel()

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name not in _NOT_INHERITED},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )


def _cell(value: Any) -> Any:
    if value is None or value != value:  # an error inside an array; NaN would pass for a blank
        return "#ERROR"
    return None if value == "" else value


def _grid(argument: Any) -> list[list[Any]] | None:
    if argument is None:
        return None
    rows = argument if isinstance(argument, tuple) else ((argument,),)
    return [[_cell(value) for value in row] for row in rows]


def call(
    engine: Engine, name: str, arguments: tuple[Any, ...], refusals: Any = None
) -> tuple[tuple[Any, ...], ...]:
    """Run a function on arguments as Calc passes them, and give the result as Calc takes it."""
    reply = engine.ask({"function": name, "arguments": [_grid(value) for value in arguments]})
    if "error" in reply:
        if refusals:
            refusals.keep(name, arguments, reply.get("reason", _NO_ANSWER))
        return ((error_value(reply["error"]),),)
    return tuple(tuple("" if value is None else value for value in row) for row in reply["grid"])


class Answers:
    """What the functions that can give several cells have given so far."""

    def __init__(self, functions: list[str]) -> None:
        self.functions = functions
        self.has_news = False  # one was called since the last look at the formulas
        self.gave_several: dict[Form, bool] = {}  # at any time, for each form that has had a result

    def note(self, name: str, arguments: tuple[Any, ...], result: tuple[Any, ...]) -> None:
        self.has_news = True
        first = result[0][0]
        if first == first:  # not an error
            form = name, tuple(at for at, value in enumerate(arguments) if value is not None)
            is_several = len(result) > 1 or len(result[0]) > 1
            self.gave_several[form] = is_several or self.gave_several.get(form, False)
