#!/usr/bin/env python3
"""A whole driver for confluent-kafka, in the protocol of drivers.md. Copy it to drive a client of your own."""

import base64
import json
import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

import confluent_kafka as kafka

Fields = dict[str, Any]
output = threading.Lock()


def send(event: str, **fields: object) -> None:
    with output:
        print(json.dumps({"event": event, **fields}), flush=True)


def encode(data: bytes | None) -> str | None:
    return None if data is None else base64.b64encode(data).decode()


def failure(error: object) -> Fields:
    unknown = "No such configuration property" in str(error)
    return {"error": str(error), "kind": "refused" if unknown else "own"}


def consume(start: Fields, requests: queue.Queue[Fields]) -> None:
    def report(event: str, **fields: object) -> None:
        send(event, consumer=start["consumer"], **fields)

    def moved(event: str) -> Callable[[kafka.Consumer, list[kafka.TopicPartition]], None]:
        return lambda _, parts: report(event, partitions=[p.partition for p in parts])

    config = {**start["connection"], "group.id": start["group"], **start.get("settings", {})}
    try:
        consumer = kafka.Consumer({**config, "enable.partition.eof": True})
    except kafka.KafkaException as error:
        return send("reply", id=start["id"], **failure(error))
    consumer.subscribe([start["topic"]], on_assign=moved("assigned"), on_revoke=moved("revoked"))
    send("reply", id=start["id"])
    paused = False
    while True:
        if paused or not requests.empty():
            request, result = requests.get(), {}
            op, at = request["op"], request.get("at")
            try:
                if op == "commit" and at:
                    offsets = [kafka.TopicPartition(start["topic"], at["partition"], at["offset"])]
                    consumer.commit(offsets=offsets, asynchronous=False)
                elif op == "commit":
                    consumer.commit(asynchronous=False)
                elif op == "resume":
                    paused = False
                elif op == "stop":
                    consumer.close()
            except kafka.KafkaException as error:
                if error.args[0].code() != kafka.KafkaError._NO_OFFSET:  # nothing new to commit
                    result = failure(error)
            send("reply", id=request["id"], **result)
            if op == "stop":
                return
        elif (message := consumer.poll(0.02)) is not None:
            partition, offset, fault = message.partition(), message.offset() or 0, message.error()
            if fault is None:
                key, value = encode(message.key()), encode(message.value())
                report("record", partition=partition, offset=offset, key=key, value=value)
                report("position", partition=partition, offset=offset + 1)
                if paused := start.get("stepped", False):
                    report("paused")
            elif fault.code() == kafka.KafkaError._PARTITION_EOF:
                report("position", partition=partition, offset=offset)
            else:
                report("error", **failure(fault))


def crash(_: object) -> None:
    traceback.print_exc()
    os._exit(1)


threading.excepthook = crash
send("ready", protocol=1, version=kafka.version(), can=["subscribe", "commit", "pause"], read_committed=True,
     names={"fetch.max.wait.ms": "fetch.wait.max.ms", "heartbeat.interval.ms": "heartbeat.interval.ms",
            "session.timeout.ms": "session.timeout.ms"})
queues: dict[str, queue.Queue[Fields]] = {}
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "start":
        queues[request["consumer"]] = queue.Queue()
        threading.Thread(target=consume, args=(request, queues[request["consumer"]]), daemon=True).start()
    else:
        queues[request["consumer"]].put(request)
