// What the search knows of English, and of the way that people talk about Kafka.
// The files of this folder are joined after the libraries, in the order of their names, as one module.
/* global stemmer */
/* exported english */

const english = (() => {
  const stopWords = new Set(`a an the and or but of to in on at by for with from as into is are was were be been being am
    do does did has have had it its this that these those there i my me we our you your they their them why how what when
    which who can could will would should if so than then get gets getting got keep keeps after some any s`.split(/\s+/));

  // Each line has words that a reader may use for one another, and the forms of them that a stemmer does not know.
  // A compound is written closed. No word is on two lines.
  const synonyms = `
    message record event msg data
    missing lose lost loss skip drop disappear vanish gone
    duplicate dupe repeat twice again redeliver redelivery reprocess reread replay reconsume
    no not never nothing none cannot cant doesnt dont isnt wont didnt arent without empty
    stuck hang hung stall block freeze frozen stay
    stop halt
    receive arrive deliver delivery come came consume
    process handle
    publish produce send sent write wrote written
    late delay latency
    slow sluggish
    crash die died kill
    fail failure
    error exception
    throw threw thrown
    restart reboot redeploy
    start begin began
    end finish
    exit quit shutdown
    grow grew rise rose increase
    add added
    create make made
    consumer member
    delete deletion remove removal purge
    expire expiry expiration
    deserialize deserialise deserialisation decode unmarshal serde
    serialize serialise serialisation encode marshal
    deadletter dlq dlt
    order reorder unordered
    back backward rewind
    large big huge oversized
    wrong incorrect bad
    old ancient stale
    idle spare inactive
    all every everything whole
    regex regexp pattern wildcard
    subscribe subscription
    acknowledge acknowledgment acknowledgement ack
    transaction txn
    config configuration
    compression codec
    insync isr
    handoff handover
    reach unreachable
    hold held
    evolution evolve change
    zero 0`;

  const stems = new Map();
  const things = /^(consumer|producer|connection)s?$/;
  const withE = (cut) => stemmer(`${cut}e`);
  // stem mends the stemmer, which parts "rebalancing" from "rebalance", and takes some things for their verbs.
  const stem = (word) => {
    if (!stems.has(word)) stems.set(word, word.match(things)?.[1] ?? stemmer(word).replace(/^.+[ae]nc$/, withE));
    return stems.get(word);
  };
  const lines = synonyms.trim().split("\n").map((line) => line.trim().split(" "));
  const meanings = new Map(lines.flatMap((line) => line.map((word) => [stem(word), stem(line[0])])));

  const ideograph = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
  const letters = String.raw`(?:(?!${ideograph})[\p{L}\p{M}\p{N}])+`;
  const compoundPattern = new RegExp(`${ideograph}|${letters}(?:[._'’-]${letters})*`, "gu");
  const partPattern = /\p{L}{1,6}n['’]t\b|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|[\p{L}\p{M}]+|\p{N}+/gu;
  // What happens at each start also happens after a restart.
  const eachStart = /\b(each|every) start\b/gi;
  const plain = (part) => part.toLowerCase().replace(/['’]/, "");

  return {
    stem,
    synonyms: lines.flat(),
    // meaning is the same for a word's forms and synonyms.
    meaning: (word) => meanings.get(stem(word)) ?? stem(word),
    // implied reports whether a word goes without saying in a guide to consumers.
    implied: (word) => /^(kafka|consumers?)$/.test(word),
    matters: (word) => !stopWords.has(word),
    // compounds splits a text at spaces and at most punctuation. The parts of each are its words in lower case, so that
    // auto.offset.reset, AUTO_OFFSET_RESET and autoOffsetReset are alike.
    compounds: (text) => text.normalize().replace(eachStart, "$& restart").match(compoundPattern) ?? [],
    parts: (compound) => (compound.replace(/['’]s$/, "").match(partPattern) ?? []).map(plain),
    compoundPattern,
    partPattern,
  };
})();
