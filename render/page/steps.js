// @ts-check
// Going from change to change, and from file to file.

/**
 * Lists the places in a file at which a key stops.
 * @typedef {(file: HTMLElement) => HTMLElement[]} Stops
 */

/** @type {Stops} */
const fileStops = (file) => [file];

/** A closed file is one stop, and so is a closed fold of moved or repeated lines. @type {Stops} */
function changeStops(file) {
  if (!isOpen(file)) return [file];
  const hasSignificantLines = headerOf(file).querySelector(".counts.ast-only") !== null;
  if (!inView("git") && !hasSignificantLines) return [];
  build(file);
  return all(inView("git") ? ".change" : ".fold.significant, .change:has(> p:not(.noise)):not(.fold:not([open]) *)", file);
}

/**
 * Says whether a stop is behind the reader (-1), ahead (1), or the very place that they were led to (0).
 * @param {HTMLElement} stop @param {HTMLElement} file the one being read
 */
function sideOfReader(stop, file) {
  const held = heldDestination();
  const screenTop = stop === file ? toolbarBottom() : readableFrom(file);
  const distance = topOf(stop) - (held ? topOf(held) : screenTop);
  if (distance < -rounding) return -1;
  return held && distance <= rounding ? 0 : 1;
}

/** @param {Stops} stopsOf @param {1 | -1} direction @returns {HTMLElement | undefined} */
function nextStop(stopsOf, direction) {
  const files = shownFiles();
  const isAboveAll = files.length > 0 && topOf(files[0]) > 0;
  const start = fileBeingRead() ?? files.at(isAboveAll ? 0 : -1);
  if (!start) return undefined;
  for (let i = files.indexOf(start); i >= 0 && i < files.length; i += direction) {
    const stops = stopsOf(files[i]).filter((stop) => files[i] !== start || sideOfReader(stop, start) === direction);
    if (stops.length > 0) return stops.at(direction > 0 ? 0 : -1);
  }
  return undefined;
}

/** @param {Stops} stopsOf @param {1 | -1} direction */
function step(stopsOf, direction) {
  const stop = nextStop(stopsOf, direction);
  if (!stop) return;
  clearCurrentStop();
  stop.classList.add("current");
  // With the focus here, Enter does not reach a link or a button that was used before.
  stop.tabIndex = -1;
  stop.focus({ preventScroll: true });
  goTo(stop);
}

function clearCurrentStop() {
  for (const stop of all(".current")) {
    stop.classList.remove("current");
    stop.removeAttribute("tabindex");
  }
}

/** Opens or closes the fold or the file that the keys last went to. */
function toggleCurrentStop() {
  const [box] = all("details.current");
  const isFoldInGit = box?.matches(".fold") && inView("git");
  if (box?.checkVisibility() && !isFoldInGit) toggleBox(box);
}
