
// @ts-check
"use strict";

const views = document.body.classList;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));

/** @type {(id: string, pressed: boolean) => void} */
const press = (id, pressed) => byId(id).setAttribute("aria-pressed", String(pressed));

/** Where the reader's eye is taken to be, in pixels from the top of the window. */
const eyeLine = 170;

let unfolded = views.contains("unfolded");

/** The change or file that the keys last went to. @type {HTMLElement | undefined} */
let current;

/** Keeps the line at the eye in place while the page changes around it. @param {() => void} change */
function keepingPlace(change) {
  const at = document.elementFromPoint(innerWidth - 60, eyeLine);
  const anchors = [at?.closest("p"), at?.closest(".fold"), at?.closest(".file")];
  const tops = anchors.map((anchor) => anchor?.getBoundingClientRect().top ?? 0);
  change();
  const i = anchors.findIndex((anchor) => anchor?.checkVisibility());
  if (i >= 0 && scrollY > 0) scrollBy(0, (anchors[i]?.getBoundingClientRect().top ?? 0) - tops[i]);
}

/** Builds the lines of a file that came as text. @param {Element | null | undefined} lines */
function build(lines) {
  const text = lines?.querySelector("noscript")?.textContent;
  if (!lines || !text) return;
  lines.innerHTML = text;
  showFolds(lines);
}

/** @param {ParentNode} [within] */
function showFolds(within = document) {
  const git = views.contains("git");
  for (const fold of within.querySelectorAll(".fold")) fold.toggleAttribute("open", git || unfolded);
  press("unfold", unfolded);
  byId("unfold").toggleAttribute("disabled", git);
}

/** @param {string} view @param {string} other @param {boolean} on */
function switchView(view, other, on) {
  keepingPlace(() => {
    views.toggle(view, on);
    press(view, on);
    press(other, !on);
    if (view === "git") showFolds();
  });
}

function toggleFolds() {
  unfolded = !unfolded;
  keepingPlace(showFolds);
}

function toggleTheme() {
  const root = document.documentElement;
  const dark = root.className ? root.className === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.className = dark ? "light" : "dark";
}

/** @param {HTMLElement} element */
function reveal(element) {
  for (let box = element.closest("details"); box; box = box.parentElement?.closest("details") ?? null) {
    box.open = true;
    box.hidden = false;
  }
  element.scrollIntoView();
}

/** Goes on from the last stop if it is still on the screen, and otherwise from the eye. @param {string} selector @param {1 | -1} direction */
function step(selector, direction) {
  const box = current?.getBoundingClientRect();
  const onScreen = box && box.bottom > 0 && box.top < innerHeight;
  const from = onScreen ? current : document.elementFromPoint(innerWidth - 60, eyeLine)?.closest("main .block, main .file");
  const stops = all(selector);
  if (direction < 0) stops.reverse();
  const wanted = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const next = stops.find((stop) => (from ? from.compareDocumentPosition(stop) & wanted : direction > 0));
  if (!next) return;
  if (next.matches("noscript")) {
    build(next.parentElement);
    step(selector, direction);
    return;
  }
  current?.classList.remove("current");
  current = next;
  current.classList.add("current");
  current.scrollIntoView();
}

const files = ".file:not([hidden])";

/** A fold of moved or repeated lines is one stop. */
const significant = ".fold.significant > summary, .change:has(> p:not(.noise)):not(.fold:not([open]) *)";

/** @returns {string} */
const changes = () => `${files}[open] :is(noscript, ${views.contains("git") ? ".change" : significant})`;

/** Opens or closes the fold or the file that the keys last went to. */
function toggleCurrent() {
  const box = current?.matches("summary") ? current.parentElement : current;
  if (box instanceof HTMLDetailsElement) box.open = !box.open;
}

function followLink() {
  const id = location.hash.slice(1);
  if (id && !document.getElementById(id)) {
    build(all("noscript").find((text) => text.textContent?.includes(`id="${id}"`))?.parentElement);
    if (document.getElementById(id)) location.replace(location.hash); // Only a navigation sets :target.
  }
  const target = document.getElementById(id);
  if (!target) return;
  reveal(target);
  // The unified view shows an unchanged line once, as the new one.
  if (!target.checkVisibility()) target.nextElementSibling?.scrollIntoView();
}

/** @param {string} wanted */
function filterFiles(wanted) {
  for (const link of all("nav a")) {
    const file = byId(link.getAttribute("href")?.slice(1) ?? "");
    file.hidden = link.hidden = !file.querySelector("b")?.textContent?.toLowerCase().includes(wanted.toLowerCase());
  }
  for (const directory of all("nav details")) directory.hidden = !directory.querySelector("a:not([hidden])");
}

/** @type {Record<string, () => void>} */
const keys = {
  j: () => step(changes(), 1),
  k: () => step(changes(), -1),
  n: () => step(files, 1),
  p: () => step(files, -1),
  g: () => switchView("git", "ast", !views.contains("git")),
  s: () => switchView("unified", "split", !views.contains("unified")),
  o: toggleCurrent,
  u: toggleFolds,
  t: toggleTheme,
  "/": () => filter.focus(),
};

const filter = /** @type {HTMLInputElement} */ (byId("filter"));
filter.oninput = () => filterFiles(filter.value);
byId("ast").onclick = () => switchView("git", "ast", false);
byId("git").onclick = () => switchView("git", "ast", true);
byId("split").onclick = () => switchView("unified", "split", false);
byId("unified").onclick = () => switchView("unified", "split", true);
byId("unfold").onclick = toggleFolds;
byId("theme").onclick = toggleTheme;

addEventListener("keydown", (event) => {
  if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
    all(".lines").forEach(build); // The browser searches only what is built.
  } else if (event.target === filter) {
    if (event.key === "Escape" || event.key === "Enter") filter.blur();
  } else if (Object.hasOwn(keys, event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    keys[event.key]();
  }
});
addEventListener("mousedown", (event) => {
  const cell = event.target instanceof Element && !views.contains("unified") ? event.target.closest("p") : null;
  for (const side of ["old", "new"]) cell?.closest(".lines")?.classList.toggle(`selecting-${side}`, cell.classList.contains(side));
  if (!cell && event.target instanceof Element) event.target.closest(".lines")?.classList.remove("selecting-old", "selecting-new");
});
addEventListener("hashchange", followLink);

const approaching = new IntersectionObserver((entries) => entries.forEach((entry) => entry.isIntersecting && build(entry.target)), { rootMargin: "1000px" });
for (const lines of all(".lines:has(> noscript)")) approaching.observe(lines);

press("unfold", unfolded);
if (matchMedia("(max-width: 900px)").matches) switchView("unified", "split", true);
followLink();
