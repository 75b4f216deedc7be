"""Asks librdkafka for its defaults. confluent-kafka has no call for that, so this uses the library's C interface."""

import ctypes
import tempfile
from collections.abc import Iterator
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from typing import Any

from confluent_kafka import cimpl
from protocol import Json

library = ctypes.CDLL(cimpl.__file__)  # a look-up in the extension also searches the libraries that it links to


def call(name: str, result: Any, *arguments: Any) -> Any:
    """Calls a C function. A pointer that it returns keeps its type, so that it can be passed on."""
    function = library[name]
    function.restype = result
    value = function(*(argument.encode() if isinstance(argument, str) else argument for argument in arguments))
    return c_void_p(value) if result is c_void_p else value


def properties() -> Iterator[tuple[str, list[str]]]:
    """The rows of the library's own table of properties, each with its scope: "conf" or "topic_conf"."""
    with tempfile.NamedTemporaryFile("r") as table:
        stream = call("fopen", c_void_p, table.name, "w")
        call("rd_kafka_conf_properties_show", None, stream)
        call("fclose", c_int, stream)
        scope = "conf"
        for line in table:
            scope = "topic_conf" if line.startswith("## Topic") else scope
            if len(cells := [cell.strip() for cell in line.split("|", 5)]) == 6:
                yield scope, cells


def get(scope: str, conf: c_void_p, name: str) -> str | None:
    text = ctypes.create_string_buffer(4096)
    failed = call(f"rd_kafka_{scope}_get", c_int, conf, name, text, ctypes.byref(c_size_t(len(text))))
    return None if failed else text.value.decode()


def means(scope: str, name: str, word: str) -> str | None:
    """What the library makes of a word as the value of a property: "latest" becomes "largest"."""
    conf = call(f"rd_kafka_{scope}_new", c_void_p)
    failed = call(f"rd_kafka_{scope}_set", c_int, conf, name, word, c_char_p(), c_size_t(0))
    value = None if failed else get(scope, conf, name)
    call(f"rd_kafka_{scope}_destroy", None, conf)
    return value


def spellings(scope: str, name: str, value: str, allowed: str) -> list[object]:
    """The value in its own type, and the other words for it. The table does not list "all", which acks takes."""
    if allowed == "true, false" and value in ("true", "false"):
        return [value == "true"]
    words = [word for word in [*allowed.split(", "), "all"] if word not in ("", value) and ".." not in word]
    typed = value if not value.lstrip("-").isdigit() else int(value)
    return [typed, *(word for word in words if means(scope, name, word) == value)]


def defaults(request: Json) -> Json:
    """Reads a client that has no broker, since the library settles some defaults only as it makes one."""
    is_consumer = request["role"] == "consumer"
    client = call("rd_kafka_new", c_void_p, int(is_consumer), c_void_p(), c_char_p(), c_size_t(0))
    confs = {"conf": call("rd_kafka_conf", c_void_p, client), "topic_conf": call("rd_kafka_topic_conf_new", c_void_p)}
    found: Json = {}
    for scope, (name, role, allowed, _, _, about) in properties():
        if role in ("*", "C" if is_consumer else "P") and name not in found:
            value = get(scope, confs[scope], name)
            if "see dedicated API" in about:
                found[name] = {}
            else:
                found[name] = None if value is None else spellings(scope, name, value, allowed)
    call("rd_kafka_topic_conf_destroy", None, confs["topic_conf"])
    call("rd_kafka_destroy", None, client)
    return {"defaults": found}
