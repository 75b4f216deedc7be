"""Drives kafka-python."""

import json
import logging
import threading
from importlib.metadata import version
from typing import Any

import kafka
from kafka.errors import KafkaError
from protocol import ClientError, Json, Running, client_errors, serve

# These take Python objects, which a table cannot hold.
OBJECTS = ("serializer", "callback", "partitioner", "strategy", "selector", "context", "provider", "reporters")


def literal(text: str) -> Any:
    """A number, a boolean or None where the text is one, in Python's spelling or in Kafka's."""
    try:
        return json.loads({"None": "null", "True": "true", "False": "false"}.get(text, text))
    except ValueError:
        return text


def create(kind: Any, request: Json, **ours: Any) -> Any:
    settings = request.get("settings", {})
    for name in settings:
        if name not in kind.DEFAULT_CONFIG:
            raise ClientError(f"unknown setting {name}", "refused")
        if name.endswith(OBJECTS):
            raise ClientError(f"our kafka-python driver cannot give {name} an object", "gap")
    config = {
        name: text if name.startswith(("sasl_", "group_")) else literal(text)
        for name, text in {**request["connection"], **settings}.items()
    }
    with client_errors(KafkaError, AssertionError, TypeError, ValueError):
        return kind(**{**ours, **config})


class Consumer(Running, kafka.ConsumerRebalanceListener):
    def __init__(self, request: Json) -> None:
        super().__init__(request)
        self.consumer = create(kafka.KafkaConsumer, request, group_id=request.get("group"))
        # Rebalances are announced on another thread. A position from before one must not follow it.
        self.rebalancing = threading.Lock()
        self.reported: dict[int, int | None] = {}

    def begin(self) -> None:
        with client_errors(KafkaError):
            if self.assignment is None:
                self.consumer.subscribe([self.topic], listener=self)
                # Without the metadata, a quick join can get no partitions, and the client does not join again.
                self.consumer.partitions_for_topic(self.topic)
                return
            partition = kafka.TopicPartition(self.topic, self.assignment["partition"])
            self.consumer.assign([partition])
            self.reported = {partition.partition: None}
            match self.assignment["offset"]:
                case "BEGINNING":
                    self.consumer.seek_to_beginning(partition)
                case "END":
                    self.consumer.seek_to_end(partition)
                case number if number != "STORED":
                    self.consumer.seek(partition, int(number))

    def on_partitions_assigned(self, assigned: set[Any]) -> None:
        with self.rebalancing:
            self.reported = {**self.reported, **{p.partition: None for p in assigned}}
            self.report("assigned", partitions=[p.partition for p in assigned])

    def on_partitions_revoked(self, revoked: set[Any]) -> None:
        gone = [p.partition for p in revoked]
        with self.rebalancing:
            self.reported = {p: position for p, position in self.reported.items() if p not in gone}
            self.report("revoked", partitions=gone)

    def poll(self, seconds: float) -> None:
        with client_errors(KafkaError):
            self.finish_joining()
            batches = self.consumer.poll(int(seconds * 1000))
        for records in batches.values():
            for record in records:
                self.deliver(record.partition, record.offset, record.key, record.value)
        self.report_positions()
        if batches:
            self.pause()

    def finish_joining(self) -> None:
        """Waits as a longer poll would. The client forgets a join that ends between two polls, and ours are short."""
        coordinator = self.consumer._coordinator
        if coordinator.rejoining:
            coordinator.request_rejoin()
            coordinator.poll(timeout_ms=5000)

    def report_positions(self) -> None:
        """Reads the client's own record of them, since position() would start lookups of its own."""
        with self.rebalancing:
            for partition, state in list(self.consumer._subscription.assignment.items()):
                number, position = partition.partition, state.position
                if position is not None and self.reported.get(number, position.offset) != position.offset:
                    self.reported[number] = position.offset
                    self.report("position", partition=number, offset=position.offset)

    def on_commit(self, request: Json) -> None:
        offsets = None
        if at := request.get("at"):
            offsets = {kafka.TopicPartition(self.topic, at["partition"]): kafka.OffsetAndMetadata(at["offset"], "", -1)}
        with client_errors(KafkaError):
            self.consumer.commit(offsets)

    def on_stop(self, _: Json) -> None:
        self.last_poll()
        self.consumer.close()


class Producer(Running):
    def __init__(self, request: Json) -> None:
        super().__init__(request)
        self.producer = create(kafka.KafkaProducer, request)
        self.polling = False

    def on_send(self, request: Json) -> None:
        with client_errors(KafkaError):
            for key in request["keys"]:
                sent = self.producer.send(self.topic, key.encode(), key.encode(), partition=request["at"]["partition"])
                sent.add_callback(lambda key, _: self.settle(key, None), key).add_errback(self.settle, key)

    def on_flush(self, _: Json) -> None:
        with client_errors(KafkaError):
            self.producer.flush()

    def on_stop(self, _: Json) -> None:
        with client_errors(KafkaError):
            self.producer.close()


def defaults(request: Json) -> Json:
    def spelt(value: object) -> object:
        if value == float("inf"):  # JSON has no such number
            return ["inf", "float('inf')"]
        return value if value is None or isinstance(value, str | int | float) else {}

    kind = kafka.KafkaProducer if request["role"] == "producer" else kafka.KafkaConsumer
    return {"defaults": {name: spelt(value) for name, value in kind.DEFAULT_CONFIG.items()}}


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    serve(version("kafka-python"), {"start": Consumer, "produce": Producer, "defaults": defaults})
