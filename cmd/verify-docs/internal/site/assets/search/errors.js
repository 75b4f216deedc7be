// Looks an error up in the catalogue that Go made. This is Catalogue.Find of the package lookup, which explains it.
/* exported errorFinder */

const errorFinder = ({ errors, syntax, most }) => {
  const matches = (text, pattern) => text.match(new RegExp(pattern, "g")) ?? [];
  const rewrite = (text, rules) => rules.reduce((now, rule) => now.replace(new RegExp(rule.pattern, "g"), rule.with), text);
  const wholeName = (name) => `=${name.toLowerCase()}`;
  const errorName = new RegExp(syntax.errorName);

  return (pasted) => {
    const said = rewrite(pasted, syntax.noise);
    const names = matches(said, syntax.name);
    const cause = names.filter((name) => errorName.test(name)).map(wholeName).at(-1);
    const words = rewrite(matches(rewrite(said, syntax.acronyms), syntax.word).join(" ").toLowerCase(), syntax.standIns);
    const text = ` ${words} ${names.map(wholeName).join(" ")} `;

    const named = ({ software }) => (software ? 2 * new RegExp(software).test(pasted) - 1 : 0);
    const found = errors.flatMap((error) =>
      error.signs.filter((sign) => text.includes(` ${sign.phrase} `)).map((sign) => ({
        error,
        rank: sign.rank + named(error),
        good: Boolean(sign.good) && (!sign.incidental || !cause || cause === sign.phrase),
      })));
    const good = found.some((match) => match.good);
    const ranked = found.filter((match) => match.good === good).sort((a, b) => b.rank - a.rank).map(({ error }) => error);
    const sections = ranked.filter(({ link }, i) => ranked.findIndex((other) => other.link === link) === i);
    return { good, sections: sections.slice(0, most), said, cause };
  };
};
