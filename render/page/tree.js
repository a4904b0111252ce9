// @ts-check
// The tree of files, and its filter.

const filterBox = () => /** @type {HTMLInputElement} */ (byId("filter"));

function applyFilter() {
  const wanted = filterBox().value.toLowerCase();
  for (const link of all("nav a")) {
    const file = byId(link.getAttribute("href")?.slice(1) ?? "");
    file.hidden = link.hidden = !file.querySelector("b")?.textContent?.toLowerCase().includes(wanted);
  }
  for (const directory of all("nav details")) directory.hidden = !directory.querySelector("a:not([hidden])");
  byId("no-match").textContent = wanted && shownFiles().length === 0 ? "No file matches. Escape shows all." : "";
}

function clearFilter() {
  filterBox().value = "";
  applyFilter();
}

/** @param {() => void} change */
function changeFilter(change) {
  // In a narrow window the tree is above the files, and the box must not move while it is typed in.
  const isAboveFiles = bottomOf(byId("tree")) <= topOf(byId("files")) + rounding && bottomOf(byId("tree")) > toolbarBottom();
  if (isAboveFiles) change();
  else keepingPlace(change);
  markFileInTree();
}

function markFileInTree() {
  const file = fileBeingRead();
  const [link] = file ? all(`nav a[href="#${file.id}"]`) : [];
  const [marked] = all("nav [aria-current]");
  if (link === marked) return;
  marked?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "true");
  if (!link?.checkVisibility()) return;
  // scrollIntoView would move the page as well.
  const tree = byId("tree");
  const isOutside = topOf(link) < topOf(tree) || bottomOf(link) > bottomOf(tree);
  const isInUse = tree.querySelector("a:focus-visible") !== null;
  if (isOutside && !isInUse) tree.scrollTop += topOf(link) - topOf(tree) - tree.clientHeight / 2;
}
