"use strict";

// The scripts are joined in the order of their names. Pages read without them.

document.documentElement.classList.add("scripted");

{
  const toast = document.querySelector(".toast");

  // A link to a claim that is gone says so. Links to sections of the results may name the front page, and are sent on.
  const explainLink = () => {
    const id = location.hash.slice(1);
    const missing = !document.getElementById(id);
    const front = document.querySelector("#verify-docs-index") && document.querySelector(".colophon");
    if (missing && front && ["attention", "pages", "legend", "clients", "software"].includes(id)) {
      location.replace(`results.html#${id}`);
    }
    toast.replaceChildren();
    if (missing && /^(at-)?claim-[0-9a-f]{8}/.test(id)) {
      const dismiss = Object.assign(document.createElement("button"), { textContent: "Dismiss" });
      dismiss.addEventListener("click", () => toast.replaceChildren());
      toast.append("This link is to a claim that is no longer on this page. It was reworded, moved or removed.", dismiss);
    }
  };
  addEventListener("hashchange", explainLink);
  explainLink();

  // Where the browser offers no clipboard, as over plain HTTP, the button says what to do by hand.
  const copy = async (button, text, byHand) => {
    button.dataset.label ??= button.textContent;
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = byHand();
    }
    setTimeout(() => (button.textContent = button.dataset.label), 2500);
  };

  for (const button of document.querySelectorAll(".copy-code, .copy-link")) button.ariaLive = "polite";

  addEventListener("click", ({ target }) => {
    if (target.matches(".copy-code")) {
      const code = target.closest(".code").querySelector("pre");
      copy(target, code.textContent, () => {
        getSelection().selectAllChildren(code);
        return "Selected: copy it";
      });
    } else if (target.matches(".copy-link")) {
      const link = Object.assign(new URL(location), { search: "", hash: target.closest(".panel").id });
      copy(target, link.href, () => "Copy the address bar");
    }
  });
}
