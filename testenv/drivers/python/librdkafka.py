"""Drives librdkafka, through confluent-kafka, and fastavro.

Speaks the JSON-lines protocol of testenv/internal/driver. It reports and never judges.
"""

import base64
import io
import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import confluent_kafka as kafka
import fastavro

Json = dict[str, Any]

LOGICAL_OFFSETS = {
    "BEGINNING": kafka.OFFSET_BEGINNING,
    "END": kafka.OFFSET_END,
    "STORED": kafka.OFFSET_STORED,
}
TAIL_BASE = -2000  # RD_KAFKA_OFFSET_TAIL_BASE in rdkafka.h

output = threading.Lock()


def send(event: str, **fields: Any) -> None:
    line = json.dumps({"event": event, **fields})
    with output:
        print(line, flush=True)


def encode(data: bytes | None) -> str | None:
    return None if data is None else base64.b64encode(data).decode()


def offset_of(text: str) -> int:
    if text.startswith("TAIL("):
        return TAIL_BASE - int(text[len("TAIL(") : -1])
    return LOGICAL_OFFSETS[text] if text in LOGICAL_OFFSETS else int(text)


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


class Poller:
    """One consumer. Its polls and the runner's requests take turns on one thread."""

    def __init__(self, request: Json) -> None:
        self.name: str = request["consumer"]
        self.assignment: Json | None = request.get("assign")
        self.polling = True
        self.consumer = kafka.Consumer(
            {
                **request["connection"],
                "group.id": request["group"],
                **request.get("settings", {}),
                "enable.partition.eof": True,
                "error_cb": self.on_error,
            }
        )
        self.thread = ThreadPoolExecutor(1)
        self.thread.submit(self.begin, request["topic"])

    def send(self, event: str, **fields: Any) -> None:
        send(event, consumer=self.name, **fields)

    def begin(self, topic: str) -> None:
        try:
            if self.assignment is None or self.assignment.get("callback"):
                self.consumer.subscribe([topic], on_assign=self.on_assign, on_revoke=self.on_revoke)
            else:
                # Known metadata saves the half-second retry of a logical offset's lookup.
                self.consumer.list_topics(topic, timeout=30)
                start = offset_of(self.assignment["offset"])
                self.consumer.assign([kafka.TopicPartition(topic, self.assignment["partition"], start)])
        except kafka.KafkaException as error:
            self.send("error", error=describe(error))
        self.poll_again()

    def on_assign(self, consumer: kafka.Consumer, partitions: list[kafka.TopicPartition]) -> None:
        self.send("assigned", partitions=[p.partition for p in partitions])
        if self.assignment is not None:
            for p in partitions:
                if p.partition == self.assignment["partition"]:
                    p.offset = offset_of(self.assignment["offset"])
            consumer.assign(partitions)

    def on_revoke(self, _: kafka.Consumer, partitions: list[kafka.TopicPartition]) -> None:
        self.send("revoked", partitions=[p.partition for p in partitions])

    def on_error(self, error: kafka.KafkaError) -> None:
        """Most errors here are notices of a reconnect, so they go to the log."""
        if error.fatal() or error.code() == kafka.KafkaError._AUTHENTICATION:
            self.send("error", error=str(error))
        else:
            print(error, file=sys.stderr)

    def poll_again(self) -> None:
        if self.polling:
            self.poll(0.02)
            self.thread.submit(self.poll_again)

    def poll(self, seconds: float) -> None:
        try:
            message = self.consumer.poll(seconds)
        except:  # noqa: E722 - a KafkaError from a callback is not even a BaseException
            self.send("error", error=str(sys.exc_info()[1]))
            return
        if message is None:
            return
        problem, partition, offset = message.error(), message.partition(), message.offset() or 0
        if problem is None:
            key, value = encode(message.key()), encode(message.value())
            self.send("record", partition=partition, offset=offset, key=key, value=value)
            self.send("position", partition=partition, offset=offset + 1)
        elif problem.code() == kafka.KafkaError._PARTITION_EOF:
            self.send("position", partition=partition, offset=offset)
        else:
            self.send("error", error=str(problem))

    def commit(self) -> Json:
        try:
            self.consumer.commit(asynchronous=False)
        except kafka.KafkaException as error:
            if error.args[0].code() != kafka.KafkaError._NO_OFFSET:  # auto-commit was first
                raise
        return {}

    def holds(self) -> Json:
        return {"partitions": [p.partition for p in self.consumer.assignment()]}

    def stop(self) -> Json:
        self.polling = False
        self.poll(0)
        self.consumer.close()
        return {}


def decode(request: Json) -> Json:
    data = io.BytesIO(base64.b64decode(request["value"]))
    record = fastavro.schemaless_reader(data, json.loads(request["schema"]), None)
    assert isinstance(record, dict)
    return {"fields": [{"name": n, "type": type(v).__name__, "value": str(v)} for n, v in record.items()]}


pollers: dict[str, Poller] = {}


def perform(request: Json) -> Json:
    op = request["op"]
    if op == "decode":
        return decode(request)
    if op == "start":
        pollers[request["consumer"]] = Poller(request)
        return {}
    poller = pollers.pop(request["consumer"]) if op == "stop" else pollers[request["consumer"]]
    call = {"commit": poller.commit, "holds": poller.holds, "stop": poller.stop}[op]
    reply = poller.thread.submit(call).result()
    if op == "stop":
        poller.thread.shutdown()
    return reply


def answer(request: Json) -> None:
    try:
        send("reply", id=request["id"], **perform(request))
    except BaseException as error:
        send("reply", id=request["id"], error=describe(error))


def main() -> None:
    send("ready", version=kafka.libversion()[0], versions={"fastavro": fastavro.__version__})
    for line in sys.stdin:
        threading.Thread(target=answer, args=(json.loads(line),)).start()
    os._exit(0)


if __name__ == "__main__":
    main()
