"""Drives librdkafka, through confluent-kafka."""

import logging
import sys
from typing import Any

import confluent_kafka as kafka
from librdkafka_defaults import defaults
from protocol import ClientError, Json, Running, client_errors, describe, send, serve

LOGICAL_OFFSETS = {
    "BEGINNING": kafka.OFFSET_BEGINNING,
    "END": kafka.OFFSET_END,
    "STORED": kafka.OFFSET_STORED,
}
TAIL_BASE = -2000  # RD_KAFKA_OFFSET_TAIL_BASE in rdkafka.h


def offset_of(text: str) -> int:
    if text.startswith("TAIL("):
        return TAIL_BASE - int(text[len("TAIL(") : -1])
    return LOGICAL_OFFSETS[text] if text in LOGICAL_OFFSETS else int(text)


class Notices(logging.Handler):
    """Passes librdkafka's log on, and refuses a setting that it says it will ignore."""

    def __init__(self, consumer: str) -> None:
        super().__init__()
        self.consumer = consumer

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage()
        print(text, file=sys.stderr)
        if text.startswith("CONFWARN") and "will be ignored" in text:
            send("error", consumer=self.consumer, kind="refused", error=text)


class Librdkafka(Running):
    def create(self, kind: Any, request: Json, ours: Json) -> Any:
        log = logging.Logger(self.name)
        log.addHandler(Notices(self.name))
        config = {**request["connection"], **ours, **request.get("settings", {})}
        try:
            return kind({**config, "error_cb": self.note, "logger": log})
        except (kafka.KafkaException, TypeError, ValueError) as error:
            unknown = "No such configuration property" in str(error)
            raise ClientError(describe(error), "refused" if unknown else "own") from error

    def note(self, error: kafka.KafkaError) -> None:
        """Most errors here are notices of a reconnect, so they go to the log."""
        if error.fatal() or error.code() == kafka.KafkaError._AUTHENTICATION:
            self.report("error", kind="own", error=str(error))
        else:
            print(error, file=sys.stderr)


class Consumer(Librdkafka):
    def __init__(self, request: Json) -> None:
        super().__init__(request)
        self.consumer: kafka.Consumer = self.create(kafka.Consumer, request, {"group.id": request["group"]})

    def begin(self) -> None:
        with client_errors(kafka.KafkaException):
            if self.assignment is None or self.assignment.get("callback"):
                self.consumer.subscribe([self.topic], on_assign=self.assigned, on_revoke=self.revoked)
            else:
                # Known metadata saves the half-second retry of a logical offset's lookup.
                self.consumer.list_topics(self.topic, timeout=30)
                start = offset_of(self.assignment["offset"])
                self.consumer.assign([kafka.TopicPartition(self.topic, self.assignment["partition"], start)])

    def assigned(self, consumer: kafka.Consumer, partitions: list[kafka.TopicPartition]) -> None:
        if self.assignment is None:
            self.report("assigned", partitions=[p.partition for p in partitions])
            return
        for p in partitions:
            if p.partition == self.assignment["partition"]:
                p.offset = offset_of(self.assignment["offset"])
        try:
            consumer.assign(partitions)
        finally:
            self.report("assigned", partitions=[p.partition for p in consumer.assignment()])

    def revoked(self, _: kafka.Consumer, partitions: list[kafka.TopicPartition]) -> None:
        self.report("revoked", partitions=[p.partition for p in partitions])

    def poll(self, seconds: float) -> None:
        try:
            message = self.consumer.poll(seconds)
        except:  # noqa: E722 - a KafkaError from a callback is not even a BaseException
            raised: object = sys.exc_info()[1]
            own = isinstance(raised, kafka.KafkaError | kafka.KafkaException)
            self.report("error", kind="own" if own else "harness", error=str(raised))
            return
        if message is None:
            return
        problem, partition, offset = message.error(), message.partition() or 0, message.offset() or 0
        if problem is None:
            self.deliver(partition, offset, message.key(), message.value())
            self.report("position", partition=partition, offset=offset + 1)
            self.pause()
        elif problem.code() == kafka.KafkaError._PARTITION_EOF:
            self.report("position", partition=partition, offset=offset)
        else:
            left = [partition] if problem.code() == kafka.KafkaError._AUTO_OFFSET_RESET else []
            self.report("error", kind="own", error=str(problem), reads_on=not problem.fatal(), partitions=left)

    def offsets(self, request: Json) -> list[kafka.TopicPartition]:
        return [kafka.TopicPartition(self.topic, request["at"]["partition"], request["at"]["offset"])]

    def on_store(self, request: Json) -> None:
        with client_errors(kafka.KafkaException):
            self.consumer.store_offsets(offsets=self.offsets(request))

    def on_commit(self, request: Json) -> None:
        try:
            if "at" in request:
                self.consumer.commit(offsets=self.offsets(request), asynchronous=False)
            else:
                self.consumer.commit(asynchronous=False)
        except kafka.KafkaException as error:
            if error.args[0].code() != kafka.KafkaError._NO_OFFSET:  # auto-commit was first
                raise ClientError(describe(error)) from error

    def on_stop(self, _: Json) -> None:
        self.last_poll()
        self.consumer.close()


class Producer(Librdkafka):
    def __init__(self, request: Json) -> None:
        super().__init__(request)
        self.producer: kafka.Producer = self.create(kafka.Producer, request, {})

    def poll(self, seconds: float) -> None:
        self.producer.poll(seconds)

    def delivered(self, error: kafka.KafkaError | None, message: kafka.Message) -> None:
        self.settle((message.key() or b"").decode(), error)

    def on_send(self, request: Json) -> None:
        with client_errors(kafka.KafkaException, BufferError):
            for key in request["keys"]:
                self.producer.produce(self.topic, key, key, request["at"]["partition"], on_delivery=self.delivered)

    def on_flush(self, _: Json) -> None:
        with client_errors(kafka.KafkaException):
            self.producer.flush()

    def on_stop(self, _: Json) -> None:
        self.polling = False
        with client_errors(kafka.KafkaException):
            self.producer.close()


if __name__ == "__main__":
    serve(kafka.libversion()[0], {"start": Consumer, "produce": Producer, "defaults": defaults})
