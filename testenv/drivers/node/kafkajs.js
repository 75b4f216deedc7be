// Drives KafkaJS. Speaks the JSON-lines protocol of docs/drivers.md: it reports and never judges.
"use strict";

const fs = require("node:fs");
const readline = require("node:readline");
const { Kafka, Partitioners, logLevel } = require("kafkajs");
const Broker = require("kafkajs/src/broker");

// The options that a table can hold, by the call that takes them. KafkaJS ignores any that it does not know.
const CLIENT = ["connectionTimeout", "authenticationTimeout", "requestTimeout", "enforceRequestTimeout"];
const SHARED = ["metadataMaxAge", "allowAutoTopicCreation", "maxInFlightRequests"];
const CONSUMER = [...SHARED, "sessionTimeout", "rebalanceTimeout", "heartbeatInterval", "maxBytesPerPartition",
  "minBytes", "maxBytes", "maxWaitTimeInMs", "readUncommitted"];
const SUBSCRIBE = ["fromBeginning"];
const RUN = ["autoCommit", "autoCommitInterval", "autoCommitThreshold"];
const PRODUCER = [...SHARED, "idempotent"];
const SEND = ["acks", "timeout"];

const send = (event, fields) => process.stdout.write(`${JSON.stringify({ event, ...fields })}\n`);
const encode = (data) => data?.toString("base64") ?? null;
const declined = (kind, message) => Object.assign(new Error(message), { kind });

function describe(error) {
  return `${error.name}: ${error.message}${error.cause ? `\ncaused by ${describe(error.cause)}` : ""}`;
}

function failure(error) {
  if (error.kind) return { kind: error.kind, error: error.message };
  return { kind: error.name.startsWith("KafkaJS") ? "own" : "harness", error: describe(error) };
}

/** Sorts the request's settings into one object of options for each list of names. */
function options({ connection, settings = {} }, ...lists) {
  for (const [name, text] of Object.entries(settings)) {
    if (!lists.flat().includes(name)) {
      throw declined("refused", `unknown setting ${name}: KafkaJS takes ${lists.flat().join(", ")}`);
    }
    if (!/^(true|false|null|-?\d+)$/.test(text)) throw declined("refused", `${name} cannot be ${text}`);
  }
  const given = Object.entries({ ...connection, ...settings });
  return lists.map((names) =>
    Object.fromEntries(given.filter(([name]) => names.includes(name)).map(([name, text]) => [name, JSON.parse(text)])));
}

function connect({ consumer, connection: at }, more) {
  const file = (name) => at[name] && fs.readFileSync(at[name]);
  return new Kafka({
    clientId: consumer,
    brokers: at["bootstrap.servers"].split(","),
    ssl: at["security.protocol"].endsWith("SSL") &&
      { ca: file("ssl.ca.location"), cert: file("ssl.certificate.location"), key: file("ssl.key.location") },
    sasl: at["sasl.mechanisms"] &&
      { mechanism: at["sasl.mechanisms"].toLowerCase(), username: at["sasl.username"], password: at["sasl.password"] },
    logLevel: logLevel.WARN,
    logCreator: () => ({ log }) => console.error(log.message, log.error ?? ""),
    ...more,
  });
}

const running = new Map();

// KafkaJS has no call for a position. It fetches past records only once they are handled, so its requests tell.
const { fetch } = Broker.prototype;
Broker.prototype.fetch = function watchedFetch(request) {
  running.get(this.connectionPool.clientId)?.fetching(request.topics.flatMap((topic) => topic.partitions));
  return fetch.call(this, request);
};

class Consumer {
  held = [];
  positions = new Map();

  constructor(request) {
    const [client, consumer, subscribe, run] = options(request, CLIENT, CONSUMER, SUBSCRIBE, RUN);
    this.request = request;
    this.consumer = connect(request, client).consumer({ groupId: request.group, ...consumer });
    const { GROUP_JOIN, REBALANCING, CRASH } = this.consumer.events;
    this.consumer.on(REBALANCING, () => this.revoke());
    this.consumer.on(GROUP_JOIN, ({ payload }) => {
      this.revoke();
      this.held = payload.memberAssignment[request.topic] ?? [];
      this.report("assigned", { partitions: this.held });
    });
    this.consumer.on(CRASH, ({ payload }) => {
      this.revoke();
      if (!payload.restart) this.report("error", failure(payload.error));
    });
    this.begun = this.begin(subscribe, run).catch((error) => this.report("error", failure(error)));
  }

  async begin(subscribe, run) {
    await this.consumer.connect();
    await this.consumer.subscribe({ topics: [this.request.topic], ...subscribe });
    await this.consumer.run({ ...run, eachMessage: (payload) => this.handle(payload) });
  }

  report(event, fields) {
    send(event, { consumer: this.request.consumer, ...fields });
  }

  revoke() {
    if (this.held.length > 0) this.report("revoked", { partitions: this.held });
    this.held = [];
    this.positions.clear();
  }

  fetching(partitions) {
    for (const { partition, fetchOffset } of partitions) {
      if (this.held.includes(partition) && this.positions.get(partition) !== fetchOffset) {
        this.positions.set(partition, fetchOffset);
        this.report("position", { partition, offset: Number(fetchOffset) });
      }
    }
  }

  async handle({ partition, message: { offset, key, value } }) {
    this.report("record", { partition, offset: Number(offset), key: encode(key), value: encode(value) });
    if (this.request.stepped) {
      await new Promise((resolve, reject) => {
        this.paused = { resolve, reject };
        this.report("paused");
      });
    }
  }

  resume() {
    this.paused.resolve();
  }

  ping() {}

  commit({ at }) {
    const offsets = at ? [[at.partition, String(at.offset)]] : [...this.positions];
    return this.consumer.commitOffsets(
      offsets.map(([partition, offset]) => ({ topic: this.request.topic, partition, offset })));
  }

  async stop() {
    await this.begun;
    const disconnected = this.consumer.disconnect();
    this.paused?.reject(new Error("the consumer stopped before its handler had finished"));
    await disconnected;
  }
}

class Producer {
  sent = [];

  constructor(request) {
    const [client, producer, sending] = options(request, CLIENT, PRODUCER, SEND);
    Object.assign(this, { request, sending });
    this.producer = connect(request, client).producer({ createPartitioner: Partitioners.DefaultPartitioner, ...producer });
  }

  /** Does not await the promise of send(), which is KafkaJS's delivery report. */
  async send({ keys, at }) {
    await this.producer.connect();
    const { consumer, topic } = this.request;
    const settle = (error) => keys.forEach((key) => send("report", { consumer, key: encode(Buffer.from(key)), error }));
    const messages = keys.map((key) => ({ key, value: key, partition: at.partition }));
    this.sent.push(this.producer.send({ topic, messages, ...this.sending })
      .then(() => settle(""), (error) => settle(describe(error))));
  }

  async flush() {
    await Promise.all(this.sent);
  }

  ping() {}

  exit() {
    setImmediate(process.exit);
  }

  stop() {
    return this.producer.disconnect();
  }
}

async function perform(request) {
  const Starter = { start: Consumer, produce: Producer }[request.op];
  if (Starter) {
    running.set(request.consumer, new Starter(request));
    return;
  }
  await running.get(request.consumer)[request.op](request);
  if (request.op === "stop") running.delete(request.consumer);
}

send("ready", { protocol: 1, version: require("kafkajs/package.json").version });
readline.createInterface({ input: process.stdin }).on("close", () => process.exit()).on("line", (line) => {
  const request = JSON.parse(line);
  perform(request).then(() => ({}), failure).then((fields) => send("reply", { id: request.id, ...fields }));
});
