# Our librdkafka driver, as the driver of an own client that has every ability.
import protocol
from librdkafka import Consumer, Producer, defaults

READY = {
    "can": ["subscribe", "assign", "seek", "commit", "pause", "store", "produce", "defaults"],
    "names": {
        "fetch.max.wait.ms": "fetch.wait.max.ms",
        "heartbeat.interval.ms": "heartbeat.interval.ms",
        "session.timeout.ms": "session.timeout.ms",
    },
    "read_committed": True,
}


def start(request):
    request["connection"]["enable.partition.eof"] = "true"
    return Consumer(request)


send = protocol.send
protocol.send = lambda event, **fields: send(event, **fields, **(READY if event == "ready" else {}))
protocol.serve("1.4.0", {"start": start, "produce": Producer, "defaults": defaults})
