// @ts-check
// markdown-it and commonmark.js as judges of Markdown, by the pages that they render, and prettier as the formatter.
import { createHash } from "node:crypto";
import * as commonmark from "commonmark";
import MarkdownIt from "markdown-it";
import { parseFragment } from "parse5";
import { format } from "prettier";
import * as yaml from "yaml";
import { serve } from "./serve.mjs";

/** @typedef {{nodeName: string, value?: string, attrs?: unknown, childNodes?: Node[], content?: Node}} Node */

const withTables = new MarkdownIt({ html: true });
const exact = new Set("pre code listing textarea xmp script style".split(" "));
const blocks = new Set(
  `#document-fragment p h1 h2 h3 h4 h5 h6 ul ol li dl dt dd blockquote pre hr br div details summary center
  table thead tbody tfoot tr td th`.split(/\s+/),
);

/** A DOM without comments, and with white space as a browser shows it. @type {(node: Node, preserved: boolean) => unknown[]} */
function shown(node, preserved) {
  preserved ||= exact.has(node.nodeName);
  const texts = [""];
  /** @type {Node[]} */
  const elements = [];
  for (const child of (node.content ?? node).childNodes ?? []) {
    if (child.nodeName === "#text") texts[texts.length - 1] += child.value;
    else if (child.nodeName !== "#comment") elements.push(child), texts.push("");
  }
  const collapsed = texts.map((text, index) => {
    if (preserved) return text;
    text = text.replace(/[ \t\n]+/g, " ");
    if (blocks.has((elements[index - 1] ?? node).nodeName)) text = text.replace(/^ /, "");
    return blocks.has((elements[index] ?? node).nodeName) ? text.replace(/ $/, "") : text;
  });
  return [node.nodeName, node.attrs, collapsed, elements.map((element) => shown(element, preserved))];
}

/** @type {(text: string) => string} */
function read(text) {
  const [head = "", settings = ""] = text.match(/^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/) ?? [];
  const body = text.slice(head.length).replace(/(?<!\n)$/, "\n");
  const pages = [withTables.render(body)];
  // commonmark.js is the reference, but knows no tables.
  if (!pages[0].includes("<table>")) pages.push(new commonmark.HtmlRenderer().render(new commonmark.Parser().parse(body)));
  const form = [yaml.parse(settings, { logLevel: "error" }), pages.map((page) => shown(parseFragment(page), false))];
  return createHash("sha256").update(JSON.stringify(form)).digest("hex");
}

/** Code samples are displayed, so prettier must leave them. @type {(path: string, text: string, width: number) => Promise<string>} */
function reformat(path, text, width) {
  return format(text, { filepath: path, printWidth: width, proseWrap: width === 140 ? "preserve" : "always", embeddedLanguageFormatting: "off" });
}

await serve(
  (path, text, width) => (width ? reformat(path, text, width) : read(text)),
  // The yaml package throws a ReferenceError for an alias without an anchor.
  (error) => [SyntaxError, ReferenceError, yaml.YAMLError].some((type) => error instanceof type),
);
