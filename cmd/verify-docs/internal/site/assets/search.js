// Searches the index that the page carries. A query may be a few words, or a whole message that holds a guide's phrase.
{
  const source = document.getElementById("verify-docs-index");
  const mostResults = 12;
  const snippetLength = 220;
  // A longer query is a pasted log. Its start and its end hold the error and its cause.
  const mostWords = 400;

  const wordPattern = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\p{N}+/gu;
  // Words split at punctuation and at humps, so auto.offset.reset, AUTO_OFFSET_RESET and autoOffsetReset are alike.
  const wordsOf = (text) => (text.normalize().match(wordPattern) ?? []).map((word) => word.toLowerCase());
  const phraseOf = (words) => ` ${words.join(" ")} `;

  const prepare = (sections) =>
    sections.flatMap((section) => {
      const heading = { kind: "heading", text: section.title };
      return [heading, ...section.entries].map((entry) => {
        const words = wordsOf(entry.text);
        const terms = (entry.terms ?? []).map(wordsOf).filter((term) => term.length > 1);
        return { ...entry, section, words: new Set(words), phrase: phraseOf(words), joined: words.join(""), terms };
      });
    });

  // longestRun counts the most words of the query that stand together in an entry.
  const longestRun = (words, entry) => {
    let longest = 0;
    for (let start = 0; start + longest < words.length; start++) {
      if (!entry.words.has(words[start])) continue;
      while (start + longest < words.length && entry.phrase.includes(phraseOf(words.slice(start, start + longest + 1)))) {
        longest++;
      }
    }
    return longest;
  };

  const rank = (entries, words) => {
    const phrase = phraseOf(words);
    const rarity = new Map(
      words.map((word) => [word, Math.log(1 + entries.length / (1 + entries.filter((e) => e.words.has(word)).length))]),
    );
    const weigh = (some) => [...new Set(some)].reduce((sum, word) => sum + (rarity.get(word) ?? 0), 0);
    const score = (entry) => {
      const held = words.filter((word) => entry.phrase.includes(word.length > 2 ? ` ${word}` : ` ${word} `));
      const whole = entry.phrase.includes(phrase.trimEnd()) || (phrase.length > 9 && entry.joined.includes(words.join("")));
      const quoted = Math.max(0, ...entry.terms.filter((term) => phrase.includes(phraseOf(term))).map(weigh));
      const run = longestRun(words, entry);
      if (!whole && !quoted && held.length < words.length && run < 4) return 0;
      const matched = weigh(whole ? words : held) * (whole ? 2 : 1) + 2 * quoted + run;
      return matched * ({ heading: 1.6, code: 0.7, error: 0.8 }[entry.kind] ?? 1);
    };
    const sections = new Map();
    for (const entry of entries) {
      const points = score(entry);
      const best = sections.get(entry.section) ?? { points: 0, hits: 0 };
      if (points > best.points) Object.assign(best, { entry, points });
      if (points > 0) sections.set(entry.section, { ...best, hits: best.hits + 1 });
    }
    const total = ({ points, hits }) => points * (1 + Math.log(hits) / 10);
    return [...sections.values()].sort((a, b) => total(b) - total(a)).map(({ entry }) => entry);
  };

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // snippet gives the part of a text around the query's longest word, with the query's words marked.
  const snippet = (text, words) => {
    const asked = ([word]) => words.includes(word.toLowerCase()) || word.toLowerCase().startsWith(words.at(-1));
    const hits = [...text.matchAll(wordPattern)].filter(asked);
    const centre = hits.reduce((a, b) => (b[0].length > a[0].length ? b : a), hits[0])?.index ?? 0;
    const start = Math.max(0, Math.min(centre - snippetLength / 3, text.length - snippetLength)) | 0;
    const end = start + snippetLength;
    const parts = [start > 0 ? "…" : ""];
    let at = start;
    for (const hit of hits.filter(({ index }) => index >= start && index < end)) {
      parts.push(text.slice(at, hit.index), element("mark", {}, hit[0]));
      at = hit.index + hit[0].length;
    }
    return [...parts, text.slice(at, end), end < text.length ? "…" : ""];
  };

  const result = ({ section, id, kind, text }, words) => {
    const href = id ? `${section.href.split("#")[0]}#${id}` : section.href;
    const shown = kind === "heading" ? (section.entries[0]?.text ?? "") : text;
    return element(
      "li", {},
      element("a", { href }, section.title),
      element("small", {}, section.page, kind === "error" ? " · an error that a scenario observed" : ""),
      element("p", { className: kind === "code" || kind === "error" ? "verbatim" : "" }, ...snippet(shown, words)),
    );
  };

  // A query may be a pasted log, so it never enters an address. The tab's own storage takes it from a page's box to
  // the search, and keeps it for Back. Where a browser denies that storage, the box starts empty.
  const handedOver = "verify-docs-query";
  const shownHere = `verify-docs-query ${location.pathname}`;
  const keep = (key, query) => {
    try {
      sessionStorage.removeItem(key);
      if (query) sessionStorage.setItem(key, query);
    } catch {
      // The search works without it.
    }
  };
  const take = (key) => {
    try {
      return sessionStorage.getItem(key);
    } catch {
      return null;
    } finally {
      keep(key, "");
    }
  };

  // takeLinked gives the query of a link such as search.html?q=offset, and removes it from the address.
  const takeLinked = () => {
    const address = new URL(location);
    const query = address.searchParams.get("q");
    address.searchParams.delete("q");
    if (query !== null) history.replaceState(null, "", address);
    return query;
  };

  for (const form of document.querySelectorAll(".sidebar .find")) {
    form.addEventListener("submit", () => keep(handedOver, form.elements[0].value));
  }

  if (source) {
    const input = document.getElementById("verify-docs-query");
    const [status, list] = document.querySelector(".found").children;
    let entries;

    const search = () => {
      entries ??= prepare(JSON.parse(source.textContent));
      keep(shownHere, input.value);
      const words = wordsOf(input.value);
      words.splice(mostWords / 2, Math.max(0, words.length - mostWords));
      const found = words.length ? rank(entries, words) : [];
      const shown = found.slice(0, mostResults);
      list.replaceChildren(...shown.map((entry) => result(entry, words)));
      if (!input.value.trim()) status.textContent = "";
      else if (!found.length) status.textContent = "Nothing matches. Try fewer words, or only the name of the error.";
      else if (found.length > shown.length) status.textContent = `The best ${shown.length} of ${found.length} sections`;
      else status.textContent = `${found.length} ${found.length === 1 ? "section" : "sections"}`;
    };

    input.addEventListener("input", search);
    input.form.addEventListener("submit", (event) => {
      event.preventDefault();
      list.querySelector("a")?.focus();
    });
    const returned = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    const [linked, handed, earlier] = [takeLinked(), take(handedOver), take(shownHere)];
    input.value = linked ?? handed ?? (returned ? earlier : null) ?? "";
    if (input.value) search();
  }
}
