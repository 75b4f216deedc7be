"""Drives fastavro, and confluent-kafka's AvroDeserializer."""

import base64
import io
import json
from collections.abc import Callable
from importlib.metadata import version

import fastavro
from protocol import Json, serve

# A call of the library with its arguments ready, so that whatever it raises is the library's own error.
Call = Callable[[], object]


def plain(request: Json, data: bytes | None) -> Call:
    writer, reader = json.loads(request["schema"]), json.loads(request.get("reader", "null"))
    stream = io.BytesIO(data or b"")  # as io.BytesIO(None) is
    return lambda: fastavro.schemaless_reader(stream, writer, reader)


def by_registry(request: Json, data: bytes | None) -> Call:
    # These take a second to import, which fastavro's scenarios need not wait for.
    from confluent_kafka.schema_registry import SchemaRegistryClient
    from confluent_kafka.schema_registry.avro import AvroDeserializer
    from confluent_kafka.serialization import MessageField, SerializationContext

    registry = request["registry"]
    config = {"url": registry["url"]}
    if "username" in registry:
        config["basic.auth.user.info"] = f"{registry['username']}:{registry['password']}"
    client, reader = SchemaRegistryClient(config), request.get("reader")
    context = SerializationContext(request["topic"], MessageField.KEY if request.get("is_key") else MessageField.VALUE)
    return lambda: AvroDeserializer(client, reader)(data, context)


def field(name: str, value: object) -> Json:
    return {"name": name, "type": type(value).__name__, "value": "null" if value is None else str(value)}


def decode(request: Json) -> Json:
    data = None if request["value"] is None else base64.b64decode(request["value"])
    call = {"fastavro": plain, "AvroDeserializer": by_registry}[request["client"]](request, data)
    try:
        record = call()
    except Exception as error:
        return {"kind": "own", "error": f"{type(error).__name__}: {error}"}
    if record is None:
        return {}
    if not isinstance(record, dict):
        return {"kind": "gap", "error": f"our driver shows only records, and this is a {type(record).__name__}"}
    return {"fields": [field(name, value) for name, value in record.items()]}


if __name__ == "__main__":
    serve(fastavro.__version__, {"decode": decode}, AvroDeserializer=version("confluent-kafka"))
