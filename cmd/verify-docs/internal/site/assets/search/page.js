// The search box and its results. A query is a few words, or an error with anything up to its whole log.
/* global english, errorFinder, queries, wordFinder */
{
  const mostResults = 12;
  const snippetLength = 220;
  const noSuchError = "Nothing in the guide matches this error well.";

  // These are made at the first query that needs them.
  let guide, findError, findWords;

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // snippet gives the part of a text around the longest word that was asked for, with such words marked.
  const snippet = (text, asks) => {
    const asked = ({ word }) => english.matters(word.toLowerCase()) && asks(english.parts(word).join(""));
    const split = ({ word, index }, pattern) =>
      [...word.matchAll(pattern)].map((part) => ({ word: part[0], index: index + part.index }));
    const hits = split({ word: text, index: 0 }, english.compoundPattern)
      .flatMap((compound) => (asked(compound) ? [compound] : split(compound, english.partPattern).filter(asked)));
    const centre = hits.reduce((a, b) => (b.word.length > a.word.length ? b : a), hits[0])?.index ?? 0;
    const start = Math.max(0, Math.min(centre - snippetLength / 3, text.length - snippetLength)) | 0;
    const end = start + snippetLength;
    const parts = [start > 0 ? "…" : ""];
    let at = start;
    for (const { word, index } of hits.filter((hit) => hit.index >= start && hit.index < end)) {
      parts.push(text.slice(at, index), element("mark", {}, word));
      at = index + word.length;
    }
    return [...parts, text.slice(at, end), end < text.length ? "…" : ""];
  };

  const result = (section, href, note, ...body) =>
    element("li", {}, element("a", { href }, section.title), element("small", {}, section.page, note), ...body);
  const count = ({ length }) => `${length} ${length === 1 ? "section" : "sections"}`;
  const quoted = (words) => words.map((word) => `“${word}”`).join(", ");

  // An answer has its verdict, a status that words it, and its results.
  const errorAnswer = ({ good, sections }) => {
    const common = sections.length ? " It has a common part, which is in:" : "";
    const weak = noSuchError + common;
    return {
      good,
      status: good ? `The guide has this error in ${count(sections)}. The same error can have other causes.` : weak,
      results: sections.map(({ link, observed, rule }) => {
        const section = guide.sections[guide.linked[link]];
        return result(section, section.href, "", element("p", { className: "verbatim" }, observed), element("p", {}, rule));
      }),
    };
  };

  const wordAnswer = ({ good, sections, lacking, corrected, asks }) => {
    const shown = sections.slice(0, mostResults);
    const notes = [
      ...corrected.map(([typed, word]) => `Read “${typed}” as “${word}”.`),
      lacking.length ? `The guide does not have ${quoted(lacking.slice(0, 5))}.` : "",
    ];
    let verdict = shown.length < sections.length ? `The best ${shown.length} of ${count(sections)}.` : `${count(sections)}.`;
    if (!good) verdict = shown.length ? "No section matches well. These have some of the words." : "Nothing matches.";
    return {
      good,
      status: [verdict, ...notes].join(" ").trim(),
      results: shown.map(({ section, entry }) => {
        const { kind, text } = entry ?? section.entries[0] ?? { text: "" };
        const href = entry ? `${section.href.split("#")[0]}#${entry.id}` : section.href;
        const note = kind === "error" ? " · an error that a scenario observed" : "";
        return result(section, href, note, element("p", { className: kind ? "verbatim" : "" }, ...snippet(text, asks)));
      }),
    };
  };

  // printed reports whether a program printed a text: it names an error, has frames, or has the marks of a log.
  // The colon after a setting is no such mark.
  const printed = (query, { cause, said }) =>
    Boolean(cause) || said.trim().length < query.replace(/\s+/g, " ").length ||
    /(^|\s)(?![a-z]+(\.[a-z-]+)+:)\S+: +\S|\w\[.*\]|\b(ERROR|WARN|FATAL)\b|%\d\|/.test(query.slice(0, 2000));

  // An error may be plain words, as in "Connection refused". These are seldom those of a symptom.
  const errorWording = new RegExp(String.raw`\b(failed(?= to\b|:|\W*$)|unable to|could not|refused|denied|fenced|broken|` +
    String.raw`exceeded|invalid|illegal|corrupt|timed out|unauthori[sz]ed|not (authori[sz]ed|available|supported|allowed|found))\b`, "i");

  // answers gives the answer to show, and perhaps another to fold away, which is worked out when it is opened.
  // An error gets the answer of diagnose --error first.
  const answers = (query) => {
    guide ??= JSON.parse(document.getElementById("verify-docs-index").textContent);
    const error = (findError ??= errorFinder(guide.catalogue))(query);
    const words = (byHand) => (findWords ??= wordFinder(guide.sections))(error.said, byHand);
    const sharing = { label: "Sections that only share words with it", answer: () => wordAnswer(words(false)) };
    const errorFirst = [errorAnswer(error), sharing];
    // Two plain words, such as "lost records", are more often a symptom than the error that happens to have them.
    const twoWords = /^\w[a-z]+ +[a-z]+$/.test(query) && !/error|exception/i.test(query);
    const exact = guide.catalogue.errors.some(({ observed }) => observed === query) && !/^[a-z]+ [a-z]+$/.test(query);
    if (printed(query, error) || exact || (error.good && !twoWords)) return errorFirst;
    const typed = words(true);
    const unknown = [...typed.lacking, ...typed.corrected.map(([word]) => word)];
    if (unknown.some((word) => /^[A-Z]+(_[A-Z]+)+$/.test(word))) return errorFirst;
    // Sections that share its words are no answer to an error, unless a heading has them all. It may still be a symptom,
    // so they stay in view.
    if (!error.good && !typed.headed && errorWording.test(query)) {
      const shared = wordAnswer(words(false));
      const status = `${noSuchError}${shared.results.length ? " These sections only share words with it." : ""}`;
      return [{ ...shared, good: false, status }];
    }
    const having = { label: "Sections that have this as an error", answer: () => errorAnswer(error) };
    return error.good ? [wordAnswer(typed), having] : [wordAnswer(typed)];
  };

  const input = document.getElementById("verify-docs-query");
  const found = document.querySelector(".found");
  const folded = found.querySelector("details");

  const show = (within, { good, status, results } = { good: true, status: "", results: [] }) => {
    Object.assign(within.querySelector("p"), { textContent: status, className: good ? "" : "weak" });
    within.querySelector("ol").replaceChildren(...results);
  };

  const search = () => {
    queries.keep(queries.shownHere, input.value);
    const [first, second] = input.value.trim() ? answers(input.value.trim()) : [];
    show(found, first);
    show(folded);
    Object.assign(folded, { hidden: !second, open: false });
    folded.ontoggle = () => folded.open && second && show(folded, second.answer());
    folded.querySelector("summary").textContent = second?.label ?? "";
  };

  // takeLinked gives the query of a link such as search.html?q=offset, and removes it from the address.
  const takeLinked = () => {
    const address = new URL(location);
    const query = address.searchParams.get("q");
    address.searchParams.delete("q");
    if (query !== null) history.replaceState(null, "", address);
    return query;
  };

  input.addEventListener("input", search);
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    found.querySelector("a")?.focus();
  });
  const returned = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const [linked, handed, earlier] = [takeLinked(), queries.take(queries.handedOver), queries.take(queries.shownHere)];
  input.value = linked ?? handed ?? (returned ? earlier : null) ?? input.value;
  if (input.value) search();
}
