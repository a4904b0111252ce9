// @ts-check
// Links within the page, and its history. The browser would remember a place as a count
// of pixels, which means nothing once files above it are built, folded or closed.

/**
 * A place as an entry of the history keeps it.
 * @typedef {{id: string, top: number}} StoredPlace
 */

/** The fragment that the page has acted on. The address changes before the page hears of it. @type {string | undefined} */
let shownHash;

function storePlace() {
  if (location.hash !== shownHash) return;
  const landmark = readingPlace().find(({ element }) => element.id);
  if (landmark) history.replaceState({ id: landmark.element.id, top: landmark.top }, "");
}

/** Finds a line or a file, even one that is not built yet. @param {string} id @returns {HTMLElement | null} */
function findTarget(id) {
  if (id && !document.getElementById(id)) {
    const text = all("noscript").find((text) => text.textContent?.includes(`id="${id}"`));
    const file = closest(text, ".file");
    if (file) build(file);
  }
  return document.getElementById(id);
}

/** @param {HTMLElement} target @param {number} [top] */
function showTarget(target, top) {
  if (closest(target, ".file[hidden]")) clearFilter();
  reveal(target);
  clearCurrentStop();
  goTo(standIn(target) ?? target, top);
}

/** @param {HTMLAnchorElement} link */
function followLink(link) {
  storePlace();
  const target = findTarget(link.hash.slice(1));
  const isOwnNumber = target?.contains(link);
  const top = target && isOwnNumber ? topOf(target) : undefined;
  shownHash = link.hash;
  location.hash = link.hash;
  if (target) showTarget(target, top);
  storePlace();
}

/** Goes to the place that this entry of the history has kept, or else to what its address names. */
function followAddress() {
  if (location.hash === shownHash) return;
  shownHash = location.hash;
  const stored = /** @type {StoredPlace | null} */ (history.state);
  const element = stored && findTarget(stored.id);
  const target = findTarget(location.hash.slice(1));
  if (stored && element) {
    if (closest(element, ".file[hidden]")) clearFilter();
    destination = lastKept = undefined;
    returnTo([{ element, top: stored.top }]);
  } else if (target) {
    if (!target.matches(":target")) location.replace(location.href); // It was built too late, and only a navigation sets :target.
    showTarget(target);
  }
  storePlace();
}
