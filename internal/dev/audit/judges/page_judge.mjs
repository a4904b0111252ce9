// @ts-check
// css-tree and parse5 as judges of CSS and HTML, and prettier as the formatter.
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import * as css from "css-tree";
import * as html from "parse5";
import { format } from "prettier";

/** @typedef {{type?: string, [key: string]: any}} Node */

/** The tokens of text that css-tree leaves unparsed, with runs of white space as one. @type {(text: string) => string} */
function rawValue(text) {
  /** @type {string[]} */
  const tokens = [];
  css.tokenize(text, (type, start, end) => {
    if (type !== css.tokenTypes.Comment) tokens.push(type === css.tokenTypes.WhiteSpace ? " " : text.slice(start, end));
  });
  return tokens.join("\0").replace(/ (\0 )+/g, " ").replace(/^ \0?|\0 $/g, "").replace(/(?<=[(,[!{])\0 | \0(?=[),\]!}])/g, "");
}

/** Takes out of one node what CSS defines as spelling. @type {(key: string, node: Node) => unknown} */
function cssSpelling(key, node) {
  if (key === "loc") return undefined;
  // css-tree keeps a spare semicolon in a block, which the standard discards.
  if (Array.isArray(node)) return node.filter((child) => child.type !== "Comment" && !(child.type === "Raw" && child.value === ";"));
  switch (node?.type) {
    case "Raw":
      return rawValue(node.value);
    case "Declaration":
      return { ...node, important: Boolean(node.important), property: node.property.startsWith("--") ? node.property : node.property.toLowerCase() };
    case "Hash":
      return { ...node, value: node.value.toLowerCase() };
    case "Dimension":
    case "Percentage":
      return { ...node, value: Number(node.value), unit: node.unit?.toLowerCase() };
    case "Number":
      return { ...node, value: Number(node.value), integer: !/[.e]/i.test(node.value) };
    case "AttributeSelector":
      return { ...node, value: node.value?.name ?? node.value?.value };
  }
  return node;
}

/** css-tree leaves a nested rule without "&" unparsed, so it cannot judge one. @type {(error: Error, unread: Node) => void} */
function refuseUnreadBlock(error, unread) {
  if (unread?.value?.includes("{")) throw new SyntaxError(error.message);
}

const exact = new Set("pre listing textarea xmp plaintext iframe noembed noframes noscript".split(" "));
const blocks = new Set(
  `html head body title div p h1 h2 h3 h4 h5 h6 ul ol dl table thead tbody tfoot tr td th caption section article aside
  header footer main nav form fieldset figure figcaption blockquote details summary select optgroup option`.split(/\s+/),
);
const textless = new Set("html head table thead tbody tfoot tr colgroup select optgroup".split(" "));

/** A DOM without comments, and with white space as the default styles show it. @type {(node: Node, preserved: boolean) => unknown} */
function shown(node, preserved) {
  const name = node.nodeName;
  preserved ||= exact.has(name);
  /** @type {any[]} */
  let children = [""];
  for (const child of (node.content ?? node).childNodes ?? []) {
    if (child.nodeName === "#text") children.push(children.pop() + child.value);
    else if (child.nodeName !== "#comment") children.push(shown(child, preserved), "");
  }
  const last = children.length - 1;
  children = children.map((child, index) => {
    if (typeof child !== "string" || preserved) return child;
    if (name === "script" || name === "style") return /`|\\\n/.test(child) ? child : child.replace(/[ \t\n]*\n[ \t\n]*/g, "\n").trim();
    let text = child.replace(/[ \t\n\f]+/g, " ");
    if (textless.has(name) || (blocks.has(name) && index === 0)) text = text.replace(/^ /, "");
    return blocks.has(name) && index === last ? text.replace(/ $/, "") : text;
  });
  return [name, node.namespaceURI, node.mode, node.name, node.attrs, children];
}

/** @type {(path: string, text: string) => string} */
function read(path, text) {
  const form = /\.css$/i.test(path) ? JSON.stringify(css.toPlainObject(css.parse(text, { onParseError: refuseUnreadBlock })), cssSpelling) : JSON.stringify(shown(html.parse(text), false));
  return createHash("sha256").update(form).digest("hex");
}

for await (const line of createInterface({ input: process.stdin })) {
  const { path, text, width } = JSON.parse(line);
  try {
    const options = { filepath: path, printWidth: width, singleQuote: width < 80, useTabs: width === 120 };
    console.log(JSON.stringify({ text: width ? await format(text, options) : read(path, text) }));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    console.log(JSON.stringify({ invalid: true }));
  }
}
