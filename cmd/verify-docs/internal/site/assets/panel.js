// A proof opens beside its text on a wide screen, and above or below it on a narrow one. The page stays where it
// is, the address names the claim, and the history gains no entry.
{
  // A click on text waits this many milliseconds, in case it is the first half of a double click.
  const doubleClickWait = 280;
  // A sheet takes between these shares of the window's height.
  const leastShare = 0.35;
  const mostShare = 0.7;
  const gap = 10;

  const wide = matchMedia("(min-width: 80rem)");
  let panel = null;
  let opener = null; // has the focus again once the panel closes
  let anchor = []; // the elements that the panel must leave in view
  let pending = 0;
  let beforeClick = null; // the panel that was open before a click on text
  let toggled = false; // by the first click of what may be a double click
  let width = innerWidth;

  const panelAt = (hash) => document.getElementById(hash.slice(1))?.closest(".panel");
  const markOf = (proof) => document.getElementById(`at-${proof.id}`);
  const unitsOf = (proof) => [...document.querySelectorAll(`[data-claims~="${proof.id}"]`)];
  const setAddress = (hash) => history.replaceState(null, "", location.href.split("#")[0] + hash);

  const extent = (elements) => {
    const boxes = elements.map((element) => element.getBoundingClientRect());
    return { top: Math.min(...boxes.map((box) => box.top)), bottom: Math.max(...boxes.map((box) => box.bottom)) };
  };

  // place gives a sheet the larger space beside its text. Only text that leaves too little is scrolled.
  const place = () => {
    if (!panel || wide.matches) return;
    const least = innerHeight * leastShare;
    const spaces = () => {
      const { top, bottom } = extent(anchor);
      return [top - gap, innerHeight - bottom - gap];
    };
    let [above, below] = spaces();
    if (Math.max(above, below) < least) {
      scrollBy(0, Math.max(0, Math.min(above, least - below)));
      [above, below] = spaces();
    }
    panel.classList.toggle("above", above > below && above >= least);
    // As a share, the height suits the window even after that has shrunk.
    panel.style.setProperty("--room", `${100 * Math.min(Math.max(above, below, least) / innerHeight, mostShare)}%`);
  };

  const placeFromTheTop = () => {
    anchor[0].scrollIntoView({ block: "start" });
    place();
  };

  const enlarge = (on) => {
    panel.classList.toggle("enlarged", on);
    panel.querySelector(".enlarge").ariaPressed = on;
  };

  const hide = () => {
    if (panel) enlarge(false);
    for (const element of document.querySelectorAll(".open")) element.classList.remove("open");
    panel = null;
  };

  const show = (proof, from) => {
    hide();
    [panel, opener] = [proof, from ?? markOf(proof)];
    const units = unitsOf(proof);
    const { top, bottom } = extent(units);
    // Of a claim that is taller than half the window, the part that was clicked stays in view, or else its start.
    if (!opener.matches(".mark")) anchor = [opener];
    else if (bottom - top < innerHeight / 2) anchor = [...units, opener];
    else if (from) anchor = [from.closest("[data-claims]") ?? from.previousElementSibling, from];
    else anchor = [units[0]];
    for (const element of [proof, ...units]) element.classList.add("open");
    if (from) place();
    else placeFromTheTop();
    setAddress(`#${proof.id}`);
    proof.focus({ preventScroll: true });
  };

  // reveal opens the scenario that an address names, alone, at the top of its proof.
  const reveal = (hash) => {
    const named = document.getElementById(hash.slice(1)).closest(".scenario");
    if (!named) return;
    for (const scenario of panel.querySelectorAll(".scenario")) scenario.open = scenario === named;
    for (let fold = named; fold; fold = fold.parentElement.closest("details")) fold.open = true;
    panel.scrollTop += named.getBoundingClientRect().top - panel.querySelector(".bar").getBoundingClientRect().bottom;
  };

  const dismiss = () => {
    hide();
    setAddress("");
    opener.focus({ preventScroll: true });
  };

  const followAddress = () => {
    const { hash } = location;
    const proof = panelAt(hash);
    if (!proof) return hide();
    show(proof);
    reveal(hash);
  };

  // keepFocus wraps Tab round the panel's controls.
  const keepFocus = (event) => {
    const stops = [...panel.querySelectorAll("a[href], button, summary")].filter((stop) => stop.checkVisibility());
    const at = stops.indexOf(document.activeElement);
    event.preventDefault();
    stops.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % stops.length).focus();
  };

  const clickText = (unit, clicks) => {
    if (clicks > 1) {
      // The first click of a slow double click has opened a panel by now.
      if (panel && !beforeClick) {
        hide();
        setAddress("");
      }
    } else if (getSelection().isCollapsed) {
      const proof = document.getElementById(unit.dataset.claims.split(" ")[0]);
      const mark = unit.querySelector(".mark") ?? markOf(proof);
      beforeClick = panel;
      pending = setTimeout(() => show(proof, mark), doubleClickWait);
    }
  };

  // Once a click has opened or closed a proof, something else lies under the pointer. A second click is not for that.
  const ignoreSecondClick = (event) => {
    toggled &&= event.detail > 1;
    if (!toggled) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("mousedown", ignoreSecondClick, true);
  addEventListener("click", ignoreSecondClick, true);

  addEventListener("mousedown", () => clearTimeout(pending));

  addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const link = event.target.closest("a");
    const proof = link?.getAttribute("href").startsWith("#") && panelAt(link.hash);
    const unit = event.target.closest(".claimed[data-claims], tr[data-claims]");
    if (proof || link?.matches(".panel .close")) {
      event.preventDefault();
      toggled = true;
      if (!proof || link.hash === `#${panel?.id}`) return dismiss();
      if (!panel?.contains(link)) show(proof, link);
      else if (proof !== panel) show(proof);
      reveal(link.hash);
    } else if (event.target.matches(".enlarge")) {
      enlarge(!panel.classList.contains("enlarged"));
    } else if (unit && !link) {
      clickText(unit, event.detail);
    }
  });

  addEventListener("keydown", (event) => {
    if (panel && event.key === "Escape") dismiss();
    else if (panel && event.key === "Tab") keepFocus(event);
  });

  // Text flows anew at another width. The height alone changes as a phone hides its bars, while its reader scrolls.
  addEventListener("resize", () => {
    if (panel && width !== innerWidth) placeFromTheTop();
    width = innerWidth;
  });
  addEventListener("hashchange", followAddress);
  // The browser goes to a fragment until the page has loaded.
  addEventListener("load", followAddress);
}
