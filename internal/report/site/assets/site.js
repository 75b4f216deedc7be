"use strict";

// Claims open without this script. It highlights the open claim's text, lets a
// click on that text open it, and closes it on Escape without moving the page.

const openPanel = () => document.querySelector(".panel:target");

function highlight() {
  const id = openPanel()?.id;
  for (const unit of document.querySelectorAll("[data-claims]")) {
    unit.classList.toggle("open", unit.dataset.claims.split(" ").includes(id));
  }
  if (id) document.getElementById(`at-${id}`).scrollIntoView({ block: "nearest" });
}

function close(panel) {
  const top = scrollY;
  location.hash = `at-${panel.id}`;
  scrollTo({ top });
}

addEventListener("load", highlight);
addEventListener("hashchange", highlight);

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && openPanel()) close(openPanel());
});

addEventListener("click", (event) => {
  const unit = event.target.closest(".claimed, tr[data-claims]");
  if (event.target.closest(".close")) {
    event.preventDefault();
    close(openPanel());
  } else if (unit && !event.target.closest("a") && getSelection().isCollapsed) {
    location.hash = unit.dataset.claims.split(" ")[0];
  }
});
