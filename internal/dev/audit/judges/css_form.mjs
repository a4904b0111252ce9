// @ts-check
// The canonical form of CSS, by css-tree.
import * as css from "css-tree";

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

/** Parses the arguments that css-tree leaves as text. @type {(node: Node, context: "value" | "selectorList") => Node} */
function withParsedArguments(node, context) {
  /** @type {(child: Node) => unknown} */
  const parsed = (child) => {
    if (child.type !== "Raw") return child;
    try {
      return css.toPlainObject(css.parse(child.value, { context }));
    } catch {
      return child;
    }
  };
  return { ...node, children: node.children?.map(parsed) };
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
    case "Function":
      return node.name === "var" ? withParsedArguments(node, "value") : node;
    case "PseudoClassSelector":
      return ["deep", "slotted", "global"].includes(node.name) ? withParsedArguments(node, "selectorList") : node;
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

/** Throws a SyntaxError for a text that it cannot judge. @type {(text: string) => string} */
export function cssForm(text) {
  return JSON.stringify(css.toPlainObject(css.parse(text, { onParseError: refuseUnreadBlock })), cssSpelling);
}
