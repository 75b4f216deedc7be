// Takes a query from a page's box to the search, whose own code is in search/ and only on the pages that have it.
/* exported queries */

// A query may be a pasted log, so it never enters an address. The tab's own storage carries it, and keeps it for Back.
// Where a browser denies that storage, the box starts empty.
const queries = {
  handedOver: "verify-docs-query",
  shownHere: `verify-docs-query ${location.pathname}`,
  keep(key, query) {
    try {
      sessionStorage.removeItem(key);
      if (query) sessionStorage.setItem(key, query);
    } catch {
      // The search works without it.
    }
  },
  take(key) {
    try {
      return sessionStorage.getItem(key);
    } catch {
      return null;
    } finally {
      this.keep(key, "");
    }
  },
};

for (const form of document.querySelectorAll(".sidebar .find")) {
  form.addEventListener("submit", () => queries.keep(queries.handedOver, form.elements[0].value));
}
