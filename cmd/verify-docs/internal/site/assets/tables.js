// A name in a table stays on one line while the table fits. Otherwise it may wrap at its joints, and a table that is
// still too wide scrolls.
{
  const joints = /(?<=[._=(/])(?=[\p{L}_])|(?<=\p{Ll})(?=\p{Lu}\p{Ll})/u;

  const markJoints = (table) => {
    for (const code of table.querySelectorAll("code:not(:has(*))")) {
      const parts = code.textContent.split(joints);
      code.replaceChildren(...parts.flatMap((part) => [document.createElement("wbr"), part]).slice(1));
    }
  };

  const fit = () => {
    for (const table of document.querySelectorAll(".table")) {
      table.classList.remove("tight");
      if (table.scrollWidth <= table.clientWidth) continue;
      markJoints(table);
      table.classList.add("tight");
    }
  };

  // Before panel.js hears of the change, since it measures the page.
  addEventListener("resize", fit, true);
  fit();
}
