"""Makes an example's confluent-kafka consumers trust the model's certificate.

The wheel's librdkafka looks for certificates in fixed places and ignores SSL_CERT_FILE.
"""

import os
from typing import Any

import confluent_kafka


def trusting(base: Any) -> type:
    def init(self: Any, config: dict[str, Any] | None = None, **more: Any) -> None:
        base.__init__(self, {"ssl.ca.location": os.environ["SSL_CERT_FILE"], **(config or {})}, **more)

    return type(base.__name__, (base,), {"__init__": init})


for name in ("Consumer", "DeserializingConsumer"):
    setattr(confluent_kafka, name, trusting(getattr(confluent_kafka, name)))
