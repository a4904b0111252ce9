// @ts-check
// The parts of the page. All scripts of this directory are joined into one, which main.js starts.

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @type {(node: EventTarget | null | undefined, selector: string) => HTMLElement | null} */
const closest = (node, selector) => {
  const element = node instanceof Text ? node.parentElement : node;
  return element instanceof Element ? element.closest(selector) : null;
};

/** @type {(element: Element) => number} */
const topOf = (element) => element.getBoundingClientRect().top;

/** @type {(element: Element) => number} */
const bottomOf = (element) => element.getBoundingClientRect().bottom;

/** The files that the filter lets through. @returns {HTMLElement[]} */
const shownFiles = () => all("main > .file:not([hidden])");

/** @type {(fileOrFold: Element) => HTMLElement} */
const headerOf = (fileOrFold) => /** @type {HTMLElement} */ (fileOrFold.firstElementChild);

/** @type {(element: Element) => boolean} */
const isOpen = (element) => element.hasAttribute("open");

/** @type {(line: Element) => boolean} */
const isLine = (line) => line.matches(".block > p");
