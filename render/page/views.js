// @ts-check
// The four views of the lines, and their folds.

/** @type {(view: "git" | "unified" | "unfolded") => boolean} */
const inView = (view) => document.body.classList.contains(view);

/** Folds that are open only because git's view has none. @type {WeakSet<Element>} */
const openedForGit = new WeakSet();

/** The cells of each rearranged change, row by row. @type {WeakMap<Element, Element[]>} */
const splitOrder = new WeakMap();

/** Builds the lines of a file that came as text. @param {Element} file */
function build(file) {
  const text = file.querySelector(":scope > .lines > noscript");
  const lines = text?.parentElement;
  if (!text || !lines) return;
  lines.innerHTML = text.textContent ?? "";
  resetFolds(lines);
  if (inView("git")) fitFoldsToDiff(lines);
  if (inView("unified")) arrangeChanges(lines);
}

function buildFilesAsTheyApproach() {
  const observer = new IntersectionObserver(
    (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => build(closest(entry.target, ".file") ?? entry.target)),
    { rootMargin: "1000px" },
  );
  for (const lines of all(".lines:has(> noscript)")) observer.observe(lines);
}

/** @param {ParentNode} within */
function resetFolds(within) {
  for (const fold of all(".fold", within)) fold.toggleAttribute("open", inView("unfolded"));
}

/** @param {ParentNode} within */
function fitFoldsToDiff(within) {
  for (const fold of all(".fold", within)) {
    if (inView("git") && !isOpen(fold)) {
      openedForGit.add(fold);
      fold.setAttribute("open", "");
    } else if (!inView("git") && openedForGit.delete(fold)) {
      fold.removeAttribute("open");
    }
  }
}

/**
 * Puts a change's old lines before its new ones, or back beside them. A style could
 * draw them so, but selecting and searching follow the order of the document.
 * @param {ParentNode} within
 */
function arrangeChanges(within) {
  for (const change of all(".file:not(.whole) .change", within)) {
    const cells = splitOrder.get(change) ?? Array.from(change.children);
    if (cells.length <= 2) continue;
    splitOrder.set(change, cells);
    const isNew = (/** @type {Element} */ cell) => cell.matches(".new");
    const order = inView("unified") ? [...cells.filter((cell) => !isNew(cell)), ...cells.filter(isNew)] : cells;
    // The line that a link led to would lose its highlight by moving, so the others move around it.
    const fixed = Math.max(order.findIndex((cell) => cell.matches(":target")), 0);
    order[fixed].before(...order.slice(0, fixed));
    order[fixed].after(...order.slice(fixed + 1));
  }
}

function showViewInToolbar() {
  const pressed = { ast: !inView("git"), git: inView("git"), split: !inView("unified"), unified: inView("unified"), unfold: inView("unfolded") };
  for (const [id, isPressed] of Object.entries(pressed)) byId(id).setAttribute("aria-pressed", String(isPressed));
  byId("unfold").toggleAttribute("disabled", inView("git"));
}

/** @param {"git" | "unified" | "unfolded"} view @param {boolean} [on] */
function switchView(view, on = !inView(view)) {
  const hasNoFolds = view === "unfolded" && inView("git");
  if (on === inView(view) || hasNoFolds) return;
  const update = { git: fitFoldsToDiff, unified: arrangeChanges, unfolded: resetFolds }[view];
  keepingPlace(() => {
    document.body.classList.toggle(view, on);
    update(document);
  });
  showViewInToolbar();
}

/** Opens the fold and the file around an element, and keeps them open in any view. @param {HTMLElement} element */
function reveal(element) {
  for (let box = closest(element, "details"); box; box = closest(box.parentElement, "details")) {
    box.setAttribute("open", "");
    openedForGit.delete(box);
  }
}
