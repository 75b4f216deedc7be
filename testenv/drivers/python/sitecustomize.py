"""Runs first in each Python that an example starts.

It notes the exceptions that Python would print and pass over, in the format of example/failure.go. It also makes
confluent-kafka's consumers trust the model's certificate, since the wheel's librdkafka ignores SSL_CERT_FILE.

Each module is patched when the program imports it, so that nothing is loaded that the program does not ask for.
The program may be run by the system's Python, so this file keeps to what old releases have.
"""

from __future__ import annotations

import atexit
import os
import signal
import sys
from collections.abc import Callable
from typing import Any

NOTES, HOME = os.environ.get("VERIFY_DOCS_NOTES"), os.path.realpath(os.environ.get("TMPDIR", "."))
CA = os.environ.get("VERIFY_DOCS_CA")
MISTAKES = (SyntaxError, NameError, ImportError)


def note(kind: str, error: BaseException) -> None:
    # A broken pipe means that a reader such as head has had enough.
    if not NOTES or not isinstance(error, Exception) or isinstance(error, BrokenPipeError):
        return
    if sys.meta_path:
        import traceback

        text = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    else:  # Python is shutting down, and can import nothing.
        text = f"{type(error).__name__}: {error}\n"
    record = f"{kind}\t0\t0\t{text[-8000:]}".replace("\0", "") + "\0"
    file = os.open(NOTES, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    os.write(file, record.encode(errors="replace"))
    os.close(file)


def is_examples_own(error: BaseException) -> bool:
    """Reports whether the exception passed through the example's code, and not only through libraries."""
    place = error.__traceback__
    while place:
        file = place.tb_frame.f_code.co_filename
        if file in ("<stdin>", "<string>") or not file.startswith("<") and os.path.realpath(file).startswith(HOME):
            return True
        place = place.tb_next
    return False


def may_follow_ctrl_c(error: BaseException | None) -> bool:
    """Reports whether our Ctrl-C may have caused the exception, directly or through the program's own handler."""
    if isinstance(error, MISTAKES):
        return False
    seen = set()
    while error is not None and id(error) not in seen:
        if isinstance(error, KeyboardInterrupt):
            return True
        seen.add(id(error))
        error = error.__context__
    return signal.getsignal(signal.SIGINT) is not signal.default_int_handler


def hide_this_frame(error: BaseException) -> None:
    """Keeps the function that has just caught the exception out of its traceback."""
    error.__traceback__ = error.__traceback__.tb_next if error.__traceback__ else None


def before(owner: Any, name: str, look: Callable[..., None]) -> None:
    """Patches a function or method so that each call first passes its arguments to look."""
    original = getattr(owner, name)

    def watched(*args: Any, **more: Any) -> Any:
        look(*args, **more)
        try:
            return original(*args, **more)
        except BaseException as error:
            hide_this_frame(error)
            raise

    setattr(owner, name, watched)


def main_thread_died(_kind: type, error: BaseException, _place: Any) -> None:
    """A crash of the example's own process is its error even if our Ctrl-C comes before the process has gone."""
    if os.environ.get("VERIFY_DOCS_MAIN") != sys.argv[0] or may_follow_ctrl_c(error):
        return
    note("fatal", error)
    threading = sys.modules.get("threading")
    if threading and sum(not thread.daemon for thread in threading.enumerate()) > 1:
        note("uncaught", error)  # Python waits for the other threads, perhaps for ever.


def could_not_raise(what: Any) -> None:
    """Sees the exceptions of __del__, of atexit's functions and of callbacks from C."""
    if what.exc_value and is_examples_own(what.exc_value):
        note("uncaught", what.exc_value)


def watch_threads(threading: Any) -> None:
    if hasattr(threading, "excepthook"):
        before(threading, "excepthook", lambda what: note("uncaught", what.exc_value))


def watch_tasks(base_events: Any) -> None:
    def unhandled(_loop: Any, context: dict[str, Any]) -> None:
        if context.get("exception") and is_examples_own(context["exception"]):
            note("uncaught", context["exception"])

    before(base_events.BaseEventLoop, "default_exception_handler", unhandled)


def watch_processes(process: Any) -> None:
    def begins(child: Any, *_args: Any, **_more: Any) -> None:
        run = child.run

        def watched() -> None:
            try:
                run()
            except Exception as error:
                hide_this_frame(error)
                note("uncaught", error)
                raise

        child.run = watched

    before(process.BaseProcess, "_bootstrap", begins)


def watch_futures(base: Any) -> None:
    """An executor keeps a task's exception until someone asks for it. One that nobody asked for is uncaught."""
    unseen: dict[Any, BaseException] = {}

    def fails(future: Any, exception: BaseException) -> None:
        # From a pool of processes, an exception comes with the text of its traceback as its cause.
        remote = type(exception.__cause__).__name__ == "_RemoteTraceback"
        if exception and (remote or is_examples_own(exception)):
            unseen[future] = exception

    def seen(future: Any, *_args: Any, **_more: Any) -> None:
        future._verify_docs_seen = True
        unseen.pop(future, None)

    def at_exit() -> None:
        for future, error in list(unseen.items()):
            if not hasattr(future, "_verify_docs_seen"):
                note("uncaught", error)

    before(base.Future, "set_exception", fails)
    for name in ("result", "exception", "cancel", "add_done_callback"):
        before(base.Future, name, seen)
    atexit.register(at_exit)


def trust_the_model(confluent_kafka: Any) -> None:
    def trusting(base: Any) -> type:
        def init(self: Any, config: dict[str, Any] | None = None, **more: Any) -> None:
            base.__init__(self, {"ssl.ca.location": CA, **(config or {})}, **more)

        return type(base.__name__, (base,), {"__init__": init})

    for name in ("Consumer", "DeserializingConsumer"):
        if CA and hasattr(confluent_kafka, name):
            setattr(confluent_kafka, name, trusting(getattr(confluent_kafka, name)))


PATCHES = {
    "threading": watch_threads,
    "asyncio.base_events": watch_tasks,
    "multiprocessing.process": watch_processes,
    "concurrent.futures._base": watch_futures,
    "confluent_kafka": trust_the_model,
}


class Patcher:
    """Finds a module as Python would, and patches it once it has run."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> Any:
        if name not in PATCHES:
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path, target)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_patch(module: Any) -> None:
                execute(module)
                PATCHES[name](module)

            spec.loader.exec_module = execute_and_patch
        return spec


before(sys, "excepthook", main_thread_died)
if hasattr(sys, "unraisablehook"):
    before(sys, "unraisablehook", could_not_raise)
for loaded in PATCHES.keys() & sys.modules.keys():
    PATCHES[loaded](sys.modules[loaded])
sys.meta_path.insert(0, Patcher)
