// Finds the sections that are about some words. MiniSearch scores each word, and finds the ones that are cut short or
// misspelt. The ranking then prefers a section that has the words together: in its heading, in one sentence, or in a
// sentence that links to it.
/* global MiniSearch, english */
/* exported wordFinder */

const wordFinder = (sections) => {
  const { stem, meaning, matters } = english;
  const [mostWords, longestWord] = [60, 60];
  // A match is weak if no passage of the best section has this share of the query, by the weight of its words.
  const enough = 0.6;
  // What a passage has of a word: the word itself counts as 1.
  const [formWorth, synonymWorth] = [0.92, 0.8];
  // A word that any query might have counts for this much, and so does a heading that lacks the query's "not".
  const [impliedWorth, affirmedWorth] = [0.25, 0.6];
  const boost = { title: 2, page: 1, text: 1, cited: 1, verbatim: 0.3 };

  // A passage has words, and their stems and meanings. A compound counts as its parts, and as one closed word.
  const vocabulary = new Set();
  const wordsIn = new Map();
  const wordsOf = (compound) => {
    if (!wordsIn.has(compound)) {
      const parts = english.parts(compound);
      const words = [...parts, ...(parts.length > 1 ? [parts.join("")] : [])].filter(matters);
      words.forEach((word) => vocabulary.add(word));
      wordsIn.set(compound, words);
    }
    return wordsIn.get(compound);
  };
  const passage = (text, entry) => {
    const words = english.compounds(text).flatMap(wordsOf);
    return { entry, words, stems: words.map(stem), meanings: words.map(meaning) };
  };
  const documents = sections.map((section, id) => {
    const passages = section.entries.map((entry) => passage(entry.text, entry));
    const [text, verbatim] = [passages.filter(({ entry }) => !entry.kind), passages.filter(({ entry }) => entry.kind)];
    const [title, page, subject] = [section.title, section.page, section.title.split(/ that |, /)[0]].map((t) => passage(t));
    return { id, section, subject, title: [title], page: [page], text, verbatim, cited: [] };
  });
  for (const citing of documents.flatMap(({ text }) => text)) {
    for (const place of citing.entry.links ?? []) documents[place].cited.push(citing);
  }

  const asGiven = { tokenize: (text) => text.split(" "), processTerm: (term) => term };
  const index = new MiniSearch({
    ...asGiven,
    fields: Object.keys(boost),
    extractField: (found, field) => (field === "id" ? found.id : found[field].flatMap((p) => p.meanings).join(" ")),
  });
  index.addAll(documents);
  const indexed = new Set([...vocabulary].map(meaning));
  const known = (word) => indexed.has(meaning(word));

  let speller;
  const near = (word, options) => {
    if (!speller) {
      speller = new MiniSearch({ ...asGiven, fields: ["words"] });
      speller.add({ id: 0, words: [...vocabulary, ...english.synonyms.filter(known)].join(" ") });
    }
    return speller.search(word, options)[0]?.terms ?? [];
  };
  const completions = (word) => (word.length > 1 ? near(word, { prefix: true }) : []);
  // halves opens a compound that the guide does not close. "Recreated" is "created again".
  const halves = (word) =>
    [...word].map((_, i) => [word.slice(0, i).replace(/^re$/, "again"), word.slice(i)])
      .find((pair) => pair.every((half) => half.length > 2 && known(half)));
  // Two letters may have changed places, or one be left out or added. A longer word may have a wrong one, or two.
  const corrections = (word) => {
    if (word.length < 4 || /\d/.test(word)) return [];
    const likely = (other) => other[0] === word[0] && (word.length > 5 || other.length > word.length);
    const swaps = [...word].map((_, i) => word.slice(0, i) + word.charAt(i + 1) + word[i] + word.slice(i + 2));
    const close = [...swaps.filter((swap) => vocabulary.has(swap)), ...near(word, { fuzzy: 1 }).filter(likely)];
    return close.length || word.length < 9 || halves(word) ? close : near(word, { fuzzy: 2 }).filter(likely);
  };

  // termsOf reads one word or compound. A term has its text, and the guide's words that it may stand for.
  const termsOf = (text, typed, last) => {
    const parts = english.parts(text);
    const closed = parts.join("");
    if (!closed || !matters(closed)) return [];
    if (known(closed)) return [{ text, words: [closed] }];
    if (typed && closed.length <= longestWord) {
      const [completed, corrected] = [last || parts.length > 2 ? completions(closed) : [], corrections(closed)];
      if (completed.length) return [{ text, words: completed }];
      if (corrected.length) return [{ text, words: corrected, corrected: true }];
      if (parts.length === 1 && halves(closed)) return halves(closed).flatMap((half) => termsOf(half));
    }
    if (parts.length === 1) return [{ text, words: [] }];
    // A hyphen may join any words, but a name is more than its parts.
    const inParts = parts.filter(matters).map((part) => ({ text: part, words: [part].filter(known) }));
    return text.includes("-") ? inParts : [{ text, words: [] }, ...inParts.filter(({ words }) => words.length)];
  };

  // understand gives a query's terms. Two words that the guide writes as one may each stand for that one too.
  const understand = (query, typed) => {
    const compounds = english.compounds(query).slice(0, mostWords);
    const closed = compounds.map((compound) => english.parts(compound).join(""));
    const joined = (i) => {
      const pair = closed[i] && closed[i + 1] && matters(closed[i]) && closed[i] + closed[i + 1];
      return pair && known(pair) && stem(pair) !== stem(closed[i]) ? [pair] : [];
    };
    const terms = compounds.flatMap((text, i) => {
      const pairs = [...joined(i - 1), ...joined(i)];
      if (!pairs.length) return termsOf(text, typed, i === compounds.length - 1);
      const own = matters(closed[i]) ? [{ text, words: [closed[i], ...pairs].filter(known) }] : [];
      return [...own, ...joined(i).map((pair) => ({ text: pair, words: [pair], parts: closed.slice(i, i + 2) }))];
    });
    return terms.filter(({ text }, i) => terms.findIndex((other) => other.text === text) === i);
  };

  // weigh gives a term its score in each section, and a weight, which is higher for a rarer one.
  const weigh = (term) => {
    const meanings = new Set(term.words.map(meaning));
    const scores = new Map();
    for (const one of meanings) {
      for (const { id, score } of index.search(one, { boost })) scores.set(id, Math.max(score, scores.get(id) ?? 0));
    }
    const highest = Math.max(...scores.values());
    for (const [id, score] of scores) scores.set(id, score / highest);
    // A number that the guide lacks is most likely the reader's own offset or partition.
    const weight = !scores.size && /^\d+$/.test(term.text) ? 0 : Math.log(2 + documents.length / (4 + scores.size));
    const implied = term.words.some(english.implied) ? impliedWorth : 1;
    return { ...term, stems: new Set(term.words.map(stem)), meanings, scores, weight: weight * implied };
  };

  // One way to say "not" is as good as another.
  const negates = (term) => term.meanings.has(meaning("not"));
  const worth = (term, { words, stems, meanings }) => {
    if (stems.some((one) => term.stems.has(one))) return words.some((one) => term.words.includes(one)) ? 1 : formWorth;
    if (meanings.some((one) => term.meanings.has(one))) return negates(term) ? 1 : synonymWorth;
    return term.parts?.every((part) => stems.includes(stem(part))) ? synonymWorth : 0;
  };

  // standing favours a section that many links lead to or from. One about some software, such as Spring, counts for less
  // unless the query names it.
  const standing = ({ section, text, cited }, query) => {
    const links = cited.length + text.filter(({ entry }) => entry.links).length;
    const unnamed = section.software && !new RegExp(section.software).test(query);
    return (1 + Math.log1p(links) / 20) * (unnamed ? 0.8 : 1);
  };

  const judge = (found, terms, query) => {
    const total = terms.reduce((sum, term) => sum + term.weight, 0);
    const share = (of) => terms.reduce((sum, term) => sum + term.weight * of(term), 0) / total;
    const [[title], [page]] = [found.title, found.page];
    const around = new Map(terms.map((term) => [term, Math.max(worth(term, title), worth(term, page))]));
    const best = (passages) => passages.reduce((leader, one) => {
      const together = share((term) => Math.max(worth(term, one), around.get(term)));
      const alone = share((term) => worth(term, one));
      return together + alone / 100 > leader.together + leader.alone / 100 ? { entry: one.entry, together, alone } : leader;
    }, { together: share((term) => around.get(term)), alone: 0 });

    const [text, cited, verbatim] = [best(found.text), best(found.cited), best(found.verbatim)];
    const affirms = terms.some((term) => negates(term) && !worth(term, title));
    const inTitle = share((term) => Math.max(worth(term, title), worth(term, page) * 0.7)) * (affirms ? affirmedWorth : 1);
    // A heading counts for more if the query has all of it, or all of its subject, as of "A lag that never ends".
    const asked = ({ meanings }) =>
      meanings.filter((one) => terms.some((term) => term.meanings.has(one))).length / (meanings.length || 1);
    const ofTitle = Math.max(asked(title), 0.8 * asked(found.subject));
    const score = 1.5 * share((term) => term.scores.get(found.id) ?? 0) + inTitle ** 2 * (1 + 1.5 * ofTitle ** 2) +
      Math.max(text.together, cited.together, verbatim.together * 0.8) ** 2 + cited.alone ** 2 / 2;
    // A section whose heading says as much as any of its sentences is shown from its start.
    const shown = verbatim.together > text.together ? verbatim : text;
    const entry = shown.alone > share((term) => worth(term, title)) ? shown.entry : undefined;
    const together = Math.max(shown.together, cited.together);
    const heads = terms.every((term) => worth(term, title));
    return { section: found.section, entry, together, heads, score: score * standing(found, query) };
  };

  // A query that was typed may have a slip, or end inside a word. One that was pasted does not.
  return (query, typed) => {
    const terms = understand(query, typed).map(weigh).filter(({ weight }) => weight > 0);
    const ranked = documents.filter(({ id }) => terms.some(({ scores }) => scores.has(id)))
      .map((found) => judge(found, terms, query)).sort((a, b) => b.score - a.score);
    const lacking = terms.filter(({ words }) => !words.length).map(({ text }) => text);
    return {
      sections: ranked.filter(({ score }) => score > ranked[0].score / 3),
      good: ranked.slice(0, 3).some(({ together }) => together >= enough),
      headed: ranked.some(({ heads }) => heads),
      lacking,
      corrected: terms.filter(({ corrected }) => corrected).map(({ text, words }) => [text, words[0]]),
      asks: (word) => terms.some(({ meanings }) => meanings.has(meaning(word))),
    };
  };
};
