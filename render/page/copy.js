// @ts-check
// Selecting and copying code. A browser would copy the headings and marks between the lines too.

/** @typedef {"old" | "new"} Side */

/** @type {(node: EventTarget | null | undefined) => Side | undefined} */
const sideOfCell = (node) => {
  const cell = closest(node, ".block > :is(.old, .new)");
  if (!cell) return undefined;
  return cell.matches(".old") ? "old" : "new";
};

/** @param {HTMLElement} lines a file's @param {number} x @returns {Side | undefined} */
function sideAt(lines, x) {
  if (closest(lines, ".whole")) return sideOfCell(lines.querySelector("p"));
  const { left, width } = lines.getBoundingClientRect();
  return x < left + width / 2 ? "old" : "new";
}

/** In the split view, the style sheet lets only this side be selected. @param {Side | undefined} side */
function selectSide(side) {
  const files = byId("files");
  if (files.dataset.selecting !== (side ?? "")) files.dataset.selecting = side ?? "";
}

/** @param {MouseEvent} event */
function startSelection(event) {
  const goesOn = event.button !== 0 || event.shiftKey; // a context menu, or a longer selection
  if (goesOn) return;
  for (const heading of all(".hunk.pressed")) heading.classList.remove("pressed");
  closest(event.target, ".hunk")?.classList.add("pressed");
  const lines = closest(event.target, ".lines");
  selectSide(lines ? sideAt(lines, event.clientX) : undefined);
}

/** A selection that no mouse began, as on a touch screen, has the side of its anchor. */
function followSelection() {
  const selection = getSelection();
  const side = selection?.isCollapsed ? undefined : sideOfCell(selection?.anchorNode);
  if (side) selectSide(side);
}

/** The selected part of a line, with the white space that its marks stand for. @param {HTMLElement} line @param {Range} range */
function selectedCode(line, range) {
  const texts = document.createTreeWalker(line.querySelector("code") ?? line, NodeFilter.SHOW_TEXT);
  let code = "";
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    if (!range.intersectsNode(node)) continue;
    const shown = node.textContent ?? "";
    const start = node === range.startContainer ? range.startOffset : 0;
    const end = node === range.endContainer ? range.endOffset : shown.length;
    const source = node.parentElement?.dataset.source ?? shown;
    // "··" can be cut like the two spaces that it stands for. "<U+00A0>" cannot.
    if (source.length === shown.length) code += source.slice(start, end);
    else if (start < end) code += source;
  }
  return code;
}

/** @param {ClipboardEvent} event */
function copyCode(event) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || !closest(selection.anchorNode, ".lines")) return;
  // Firefox cuts a selection into several ranges around what cannot be selected.
  const range = selection.getRangeAt(0).cloneRange();
  const last = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(last.endContainer, last.endOffset);

  followSelection();
  const side = inView("unified") ? "" : byId("files").dataset.selecting;
  const files = shownFiles().filter((file) => isOpen(file) && range.intersectsNode(file));
  files.forEach(build);
  const lines = files.flatMap((file) => all(side ? `p.${side}` : "p", file)).filter((line) => range.intersectsNode(line) && line.checkVisibility());
  if (lines.length === 0) return;
  event.clipboardData?.setData("text/plain", lines.map((line) => selectedCode(line, range)).join("\n"));
  event.preventDefault();
}
