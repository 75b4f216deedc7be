"""The JSON-lines protocol of docs/drivers.md, for clients in Python. A driver reports and never judges."""

import base64
import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

Json = dict[str, Any]

output = threading.Lock()


def send(event: str, **fields: Any) -> None:
    line = json.dumps({"event": event, **fields})
    with output:
        print(line, flush=True)


def encode(data: bytes | None) -> str | None:
    return None if data is None else base64.b64encode(data).decode()


def describe(error: object) -> str:
    name = type(error).__name__
    return str(error) if name in str(error) else f"{name}: {error}"


class ClientError(Exception):
    """An error that the library itself gave. Any other exception is a fault of this driver."""

    def __init__(self, text: str, kind: str = "own") -> None:
        super().__init__(text)
        self.kind = kind


@contextmanager
def client_errors(*types: type[BaseException]) -> Iterator[None]:
    """Marks exceptions of these types as the library's own errors, which a scenario may expect."""
    try:
        yield
    except types as error:
        raise ClientError(describe(error)) from error


def failure(error: BaseException) -> Json:
    if isinstance(error, ClientError):
        return {"kind": error.kind, "error": str(error)}
    return {"kind": "harness", "error": describe(error)}


class Running:
    """One consumer or producer. Its polls and the runner's requests, each a method on_OP, take turns on one thread."""

    def __init__(self, request: Json) -> None:
        self.name: str = request["consumer"]
        self.topic: str = request["topic"]
        self.stepped: bool = request.get("stepped", False)
        self.assignment: Json | None = request.get("assign")
        self.polling = True
        self.thread = ThreadPoolExecutor(1)

    def poll(self, seconds: float) -> None:
        raise NotImplementedError

    def begin(self) -> None:
        """Runs before the first poll."""

    def report(self, event: str, **fields: Any) -> None:
        send(event, consumer=self.name, **fields)

    def deliver(self, partition: int, offset: int, key: bytes | None, value: bytes | None) -> None:
        self.report("record", partition=partition, offset=offset, key=encode(key), value=encode(value))

    def settle(self, key: str, error: object) -> None:
        """Passes on the delivery report of a record that was sent."""
        self.report("report", key=encode(key.encode()), error="" if error is None else describe(error))

    def pause(self) -> None:
        """Must be called after a poll that gave records. A stepped consumer then waits for a resume."""
        if self.stepped:
            self.polling = False
            self.report("paused")

    def keep_polling(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self.polling = False
            self.report("error", **failure(error))
        if self.polling:
            self.thread.submit(self.keep_polling, lambda: self.poll(0.02) if self.polling else None)

    def on_resume(self, _: Json) -> None:
        self.polling = True
        self.keep_polling(lambda: None)

    def on_ping(self, _: Json) -> None:
        """Does nothing, but only after the poll that is under way."""

    def on_exit(self, _: Json) -> None:
        self.polling = False

    def last_poll(self) -> None:
        if self.polling:
            self.poll(0)
        self.polling = False


def serve(version: str, ops: dict[str, Callable[[Json], Running | Json]], **versions: str) -> None:
    """Answers each request on a thread of its own. ops start a consumer or a producer, or give a reply's fields.

    It returns after "exit", so that the interpreter ends as it does when a program has run to its end.
    """
    running: dict[str, Running] = {}

    def perform(request: Json) -> Json:
        op, name = request["op"], request.get("consumer", "")
        if op not in ops:
            found = running.pop(name) if op == "stop" else running[name]
            found.thread.submit(getattr(found, "on_" + op), request).result()
        elif isinstance(result := ops[op](request), Running):
            running[name] = result
            result.thread.submit(result.keep_polling, result.begin)
        else:
            return result
        return {}

    def answer(request: Json) -> None:
        try:
            send("reply", id=request["id"], **perform(request))
        except BaseException as error:
            send("reply", id=request["id"], **failure(error))

    send("ready", protocol=1, version=version, versions=versions)
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "exit":
            return answer(request)
        threading.Thread(target=answer, args=(request,)).start()
    os._exit(0)
