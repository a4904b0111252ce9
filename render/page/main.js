// @ts-check
// Connects keys, clicks and scrolling with what they do.

/** @type {Record<string, () => void>} */
const keys = {
  j: () => step(changeStops, 1),
  k: () => step(changeStops, -1),
  n: () => step(fileStops, 1),
  p: () => step(fileStops, -1),
  g: () => switchView("git"),
  s: () => switchView("unified"),
  u: () => switchView("unfolded"),
  o: toggleCurrentStop,
  t: toggleTheme,
  "/": () => filterBox().focus(),
};

/** By id. @type {Record<string, () => void>} */
const buttons = {
  ast: () => switchView("git", false),
  git: () => switchView("git", true),
  split: () => switchView("unified", false),
  unified: () => switchView("unified", true),
  unfold: () => switchView("unfolded"),
  theme: toggleTheme,
};

/** @type {(event: KeyboardEvent | MouseEvent) => boolean} */
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
    all(".file").forEach(build); // The browser searches only what is built.
  } else if (event.key === "Escape") {
    filterBox().blur();
    if (filterBox().value) changeFilter(clearFilter);
  } else if (event.target === filterBox()) {
    if (event.key === "Enter") filterBox().blur();
  } else if (event.key === "Enter" && document.activeElement?.matches("body, .current")) {
    toggleCurrentStop();
  } else if (Object.hasOwn(keys, event.key) && !hasModifier(event)) {
    event.preventDefault();
    keys[event.key]();
  }
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = closest(event.target, "a");
  const box = closest(event.target, "main summary")?.parentElement;
  const opensElsewhere = hasModifier(event) || event.shiftKey;
  if (link instanceof HTMLAnchorElement && !opensElsewhere) {
    event.preventDefault();
    followLink(link);
  } else if (box) {
    event.preventDefault();
    toggleBox(box);
  }
}

/** Browsers limit how often the history is written, so that waits for a pause of this many milliseconds. */
const scrollPause = 150;
let scrollTimer = 0;

function onScroll() {
  markFileInTree();
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(storePlace, scrollPause);
}

/** What sticks below the toolbar must know its height, which grows as it wraps. */
function measureToolbar() {
  const root = document.documentElement;
  const height = `${byId("toolbar").offsetHeight}px`;
  if (getComputedStyle(root).getPropertyValue("--bar") !== height) root.style.setProperty("--bar", height);
}

function start() {
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  filterBox().addEventListener("input", () => changeFilter(applyFilter));
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("scroll", onScroll);
  addEventListener("hashchange", followAddress);
  addEventListener("beforeunload", storePlace);
  addEventListener("mousedown", startSelection);
  document.addEventListener("selectionchange", followSelection);
  document.addEventListener("copy", copyCode);
  addEventListener("resize", measureToolbar);

  measureToolbar();
  showViewInToolbar();
  if (matchMedia("(max-width: 900px)").matches) switchView("unified", true);
  followAddress();
  markFileInTree();
  buildFilesAsTheyApproach();
}

restoreTheme(); // before anything is drawn
history.scrollRestoration = "manual";
addEventListener("DOMContentLoaded", start);
