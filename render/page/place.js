// @ts-check
// Where the reader is, and how to keep them there while the page changes.

/**
 * An element and its distance from the top of the window.
 * @typedef {{element: HTMLElement, top: number}} Landmark
 */

/** @type {(element: HTMLElement) => Landmark} */
const landmarkAt = (element) => ({ element, top: topOf(element) });

/** @type {(landmark: Landmark) => number} */
const driftOf = ({ element, top }) => topOf(element) - top;

/** Browsers round positions by up to this many pixels. */
const rounding = 1;

const toolbarBottom = () => bottomOf(byId("toolbar"));

/** Where a key or a link last led. @type {Landmark | undefined} */
let destination;

/**
 * The last place that was kept, and what then stood at the top. Until that moves, the next
 * change starts from the same place: a line that one view folded away comes back in the other.
 * @type {{place: Landmark[], witness: Landmark} | undefined}
 */
let lastKept;

/** The last destination, unless the reader has scrolled away from it. @returns {HTMLElement | undefined} */
function heldDestination() {
  if (!destination?.element.checkVisibility()) return undefined;
  const top = topOf(destination.element);
  const isOnScreen = top >= toolbarBottom() - rounding && top < innerHeight;
  return isOnScreen && Math.abs(driftOf(destination)) < innerHeight / 3 ? destination.element : undefined;
}

/** @param {number} [margin] how far off the screen still counts @returns {HTMLElement[]} */
function filesOnScreen(margin = 0) {
  const top = toolbarBottom() + rounding - margin;
  return shownFiles().filter((file) => bottomOf(file) > top && topOf(file) < innerHeight + margin);
}

/** @returns {HTMLElement | undefined} */
const fileBeingRead = () => closest(heldDestination(), ".file") ?? filesOnScreen()[0];

/** The height from which a file's lines are covered by neither the toolbar nor its header. @param {Element} file */
const readableFrom = (file) => Math.max(toolbarBottom(), bottomOf(headerOf(file)));

/** The lines that can be read. A closed fold counts as its first line. @param {HTMLElement} file @returns {HTMLElement[]} */
function linesOnScreen(file) {
  const from = readableFrom(file);
  const isOnScreen = (/** @type {Element} */ element) => bottomOf(element) > from + rounding && topOf(element) < innerHeight;
  // A line that is mostly under the header has been read, unless it wraps so often that it fills the screen.
  const isUnread = (/** @type {Element} */ line) => (topOf(line) + bottomOf(line)) / 2 > from || bottomOf(line) > innerHeight / 2;
  if (!isOpen(file)) return [];
  return all(".lines > .block, .fold[open] > .block, .fold:not([open])", file)
    .filter(isOnScreen)
    .flatMap((part) => (part.matches(".fold") ? all("p", part).slice(0, 1) : all("p", part).filter((line) => isOnScreen(line) && isUnread(line))));
}

/** What shows in an element's stead: itself, if it can be seen. @param {HTMLElement} element @returns {HTMLElement | null} */
function standIn(element) {
  if (element.checkVisibility()) return element;
  const closed = closest(element.parentElement, "details:not([open])");
  if (closed) return standIn(closed);
  // The unified view shows an unchanged line once, as the new one.
  const twin = isLine(element) ? element.nextElementSibling : null;
  return twin instanceof HTMLElement && twin.checkVisibility() ? twin : null;
}

/** All that the reader sees, the best to hold on to first. It is never empty. @returns {Landmark[]} */
function readingPlace() {
  const files = scrollY > 0 ? filesOnScreen() : [];
  if (files.length === 0) return [landmarkAt(byId("summary"))];
  const lines = files.flatMap(linesOnScreen);
  const held = heldDestination();
  // Holding on to a file's header would let a fold below it push the code away.
  const chosen = held && !held.matches(".file") ? [held] : [];
  const shown = lines.filter((line) => line.checkVisibility());
  const folded = lines.filter((line) => !line.checkVisibility());
  return [...chosen, ...shown, ...folded, ...files].map((element) => ({ element, top: topOf(standIn(element) ?? element) }));
}

/** Puts back the first code that can be seen, or else the first fold or file that stands for some. @param {Landmark[]} place */
function returnTo(place) {
  const seen = place.find(({ element }) => !element.matches(".file") && element.checkVisibility());
  const landmark = seen ?? place.find(({ element }) => standIn(element));
  const element = landmark && standIn(landmark.element);
  if (!landmark || !element) {
    // The filter has hidden it all.
    settle(byId("files"), () => byId("files").scrollIntoView());
    return;
  }
  // A closed fold is one row high, so it must not stay under the file's header.
  const isFolded = element !== landmark.element && element.matches(".fold");
  const file = closest(element, ".file");
  const highest = isFolded && file ? toolbarBottom() + headerOf(file).offsetHeight : -Infinity;
  placeAt(element, Math.max(landmark.top, highest));
}

/** @param {() => void} change */
function keepingPlace(change) {
  const isUnmoved = lastKept?.witness.element.checkVisibility() && Math.abs(driftOf(lastKept.witness)) <= rounding;
  const place = lastKept && isUnmoved ? lastKept.place : readingPlace();
  change();
  returnTo(place);
  const [{ element }] = readingPlace();
  lastKept = { place, witness: landmarkAt(standIn(element) ?? element) };
}

/** @param {HTMLElement} element @param {number} top */
function placeAt(element, top) {
  settle(element, () => scrollBy(0, driftOf({ element, top })));
}

/** Makes an element the place from which the keys go on. @param {HTMLElement} element @param {number} [top] by default, as the style sheet says */
function goTo(element, top) {
  if (top === undefined) settle(element, () => element.scrollIntoView());
  else placeAt(element, top);
  destination = landmarkAt(element);
  lastKept = undefined;
  markFileInTree();
}

/**
 * Scrolls until the result is final. A file far from the screen has only a guess for
 * its height, so each scroll may bring files near whose true height moves the rest.
 * @param {HTMLElement} target @param {() => void} scroll
 */
function settle(target, scroll) {
  for (const file of all(".near")) file.classList.remove("near");
  const own = closest(target, ".file");
  let guessed = own ? [own] : [];
  do {
    for (const file of guessed) {
      if (isOpen(file)) build(file);
      file.classList.add("near");
    }
    scroll();
    guessed = filesOnScreen(innerHeight).filter((file) => !file.matches(".near"));
  } while (guessed.length > 0);
}

/** Opens or closes a file or a fold. A header that stuck to the toolbar stays there. @param {HTMLElement} box */
function toggleBox(box) {
  const top = Math.max(topOf(box), box.matches(".file") ? toolbarBottom() : readableFrom(closest(box, ".file") ?? box));
  box.toggleAttribute("open");
  goTo(box, top);
}
