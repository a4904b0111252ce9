// @ts-check
// css-tree and parse5 as judges of CSS and HTML, Babel's parser for the scripts of a page, and prettier as the formatter.
import { createHash } from "node:crypto";
import * as html from "parse5";
import { format } from "prettier";
import { cssForm } from "./css_form.mjs";
import { ecmaForm } from "./ecma_form.mjs";
import { serve } from "./serve.mjs";

/** @typedef {{type?: string, [key: string]: any}} Node */

const exact = new Set("pre listing textarea xmp plaintext iframe noembed noframes noscript".split(" "));
const blocks = new Set(
  `html head body title div p h1 h2 h3 h4 h5 h6 ul ol dl table thead tbody tfoot tr td th caption section article aside
  header footer main nav form fieldset figure figcaption blockquote details summary select optgroup option`.split(/\s+/),
);
const textless = new Set("html head table thead tbody tfoot tr colgroup select optgroup".split(" "));

/** The content of a script or style as its own language reads it, or else as it is written. @type {(element: Node, code: string) => string} */
function codeForm(element, code) {
  const type = element.attrs.find((/** @type {Node} */ attribute) => attribute.name === "type")?.value.toLowerCase() ?? "";
  try {
    if (element.nodeName === "style") return /^(text\/css)?$/.test(type) ? cssForm(code) : code;
    if (/^(module|(text|application)\/javascript)?$/.test(type)) return ecmaForm("inline.js", code);
    if (/^(importmap|speculationrules|application\/(ld\+)?json)$/.test(type)) return JSON.stringify(JSON.parse(code));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return code;
}

/** @type {(attribute: Node) => Node} */
function attributeForm(attribute) {
  return attribute.name === "style" ? { ...attribute, value: codeForm({ nodeName: "style", attrs: [] }, `a{${attribute.value}}`) } : attribute;
}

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
    if (name === "script" || name === "style") return codeForm(node, child);
    let text = child.replace(/[ \t\n\f]+/g, " ");
    if (textless.has(name) || (blocks.has(name) && index === 0)) text = text.replace(/^ /, "");
    return blocks.has(name) && index === last ? text.replace(/ $/, "") : text;
  });
  return [name, node.namespaceURI, node.mode, node.name, node.attrs?.map(attributeForm), children];
}

/** @type {(path: string, text: string) => string} */
function read(path, text) {
  const form = /\.css$/i.test(path) ? cssForm(text) : JSON.stringify(shown(html.parse(text), false));
  return createHash("sha256").update(form).digest("hex");
}

await serve((path, text, width) =>
  width ? format(text, { filepath: path, printWidth: width, singleQuote: width < 80, useTabs: width === 120 }) : read(path, text),
);
