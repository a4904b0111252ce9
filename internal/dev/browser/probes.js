// What the tests ask of a page. These judge by what is drawn, and share nothing with the page's script.

/** @type {(selector: string) => HTMLElement} */
const one = (selector) => document.querySelector(selector);

/** @type {(selector: string) => HTMLElement[]} */
const every = (selector) => [...document.querySelectorAll(selector)];

/** @type {(element: Element) => number} */
const topOf = (element) => element.getBoundingClientRect().top;

/** @type {(text: string, side?: string) => HTMLElement} */
const line = (text, side = "") => every(`main p${side}`).find((p) => p.querySelector("code").textContent === text);

/** @type {(text: string) => DOMRect} */
const box = (text) => line(text).getBoundingClientRect();

/** @type {(path: string) => HTMLElement} */
const file = (path) => every(".file").find((file) => file.querySelector("b").textContent === path);

/** @type {(path: string) => HTMLElement} */
const treeLink = (path) => one(`nav a[href="#${file(path).id}"]`);

/** @type {(element: Element) => boolean} */
const onScreen = (element) => element.checkVisibility() && topOf(element) >= 0 && topOf(element) < innerHeight;

/** @type {(element: Element) => {x: number, y: number}} */
const middleOf = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
};

/** @type {(element: Element) => boolean} */
const uncovered = (element) => element.contains(document.elementFromPoint(middleOf(element).x, middleOf(element).y));

/** The lines that can be read, from the top down. @returns {HTMLElement[]} */
const readable = () =>
  every(".file")
    .filter((file) => file.getBoundingClientRect().bottom > 0 && topOf(file) < innerHeight)
    .flatMap((file) => [...file.querySelectorAll("p")])
    .filter((line) => onScreen(line) && uncovered(line));

/** @returns {Record<string, number>} */
const readableTops = () => Object.fromEntries(readable().map((line) => [line.id, topOf(line)]));

/** Waits until some frames in a row have neither scrolled nor resized the page. */
async function rest() {
  for (let still = 0, last = ""; still < 3; ) {
    await new Promise(requestAnimationFrame);
    const now = `${scrollY} ${document.documentElement.scrollHeight}`;
    still = now === last ? still + 1 : 0;
    last = now;
  }
}

/** @param {Element} element */
async function reach(element) {
  for (let tries = 0; !uncovered(element); tries++) {
    if (tries === 5) throw new Error(`out of reach: ${element.outerHTML.slice(0, 100)}`);
    element.scrollIntoView({ block: element.closest("nav") && innerWidth > 900 ? "nearest" : "center" });
    await rest();
  }
  return middleOf(element);
}

/** The point before a character of a line as it is drawn, or past its end. @param {Element} line @param {number} column */
function caret(line, column) {
  const code = line.querySelector("code");
  const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  const { y } = middleOf(line);
  while (texts.nextNode()) {
    const range = new Range();
    range.selectNodeContents(texts.currentNode);
    if (column < range.endOffset) {
      range.setStart(texts.currentNode, column);
      return { x: Math.round(range.getBoundingClientRect().left - 1), y };
    }
    column -= range.endOffset;
  }
  return { x: Math.round(line.getBoundingClientRect().right - 20), y };
}

function openPasteBox() {
  const area = document.body.appendChild(document.createElement("textarea"));
  area.style.cssText = "position: fixed; top: 50%";
  area.addEventListener("keydown", (event) => event.stopPropagation());
  area.addEventListener("paste", (event) => (area.dataset.pasted = event.clipboardData.getData("text/plain")));
  area.focus({ preventScroll: true });
}
