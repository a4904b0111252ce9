// @ts-check
// The canonical form of JavaScript and TypeScript, by Babel's parser.
import { parse } from "@babel/parser";

/** @typedef {{type?: string, [key: string]: any}} Node */

const layout = new Set(["start", "end", "loc", "range", "extra", "errors", "comments", "trailingComma"]);

/** @type {(path: string, text: string) => Node} */
function parseFile(path, text) {
  /** @type {import("@babel/parser").ParserPlugin[]} */
  const plugins = ["decorators-legacy", "decoratorAutoAccessors"];
  if (/\.[cm]?tsx?$/i.test(path)) plugins.push(["typescript", { dts: path.endsWith(".d.ts") }]);
  if (!/\.[cm]?ts$/i.test(path)) plugins.push("jsx");
  const options = { plugins, attachComment: false, allowReturnOutsideFunction: true, allowUndeclaredExports: true };
  return parse(text, { ...options, sourceType: "unambiguous" }).program;
}

/** What JSX text compiles to. @type {(text: string) => string} */
function textValue(text) {
  const lines = text.split(/[ \t]*\r?\n[ \t]*/);
  return lines.filter((line) => line !== "").join(" ");
}

/** Joins text with the {" "} beside it, as rendering does. @type {(children: Node[]) => (Node | string)[]} */
function rendered(children) {
  /** @type {(Node | string)[]} */
  const out = [];
  for (const child of children) {
    let value = child.type === "JSXText" ? textValue(child.value) : child;
    if (child.expression?.type === "JSXEmptyExpression") value = "";
    if (child.expression?.type === "StringLiteral" && child.expression.value === " ") value = " ";
    if (typeof value === "string" && typeof out.at(-1) === "string") out.push(`${out.pop()}${value}`);
    else if (value !== "") out.push(value);
  }
  return out;
}

/** @type {(node: Node) => Node[]} */
function members(node) {
  return node.types.flatMap((/** @type {Node} */ type) => {
    const inner = canonical(type);
    return inner.type === node.type ? inner.types : [inner];
  });
}

/** Takes out of one node what the language defines as spelling. @type {(node: Node) => Node} */
function canonical(node) {
  switch (node.type) {
    case "TSParenthesizedType":
      return canonical(node.typeAnnotation);
    case "TSUnionType":
    case "TSIntersectionType": {
      const types = members(node);
      return types.length === 1 ? types[0] : { type: node.type, types };
    }
    case "JSXElement":
    case "JSXFragment":
      return { ...node, children: rendered(node.children) };
    case "RegExpLiteral":
      return { ...node, flags: [...node.flags].sort() };
    case "BigIntLiteral":
      return { ...node, value: BigInt(node.value).toString() };
    case "NumericLiteral":
      return { ...node, value: String(node.value) };
    case "AssignmentExpression":
      // Parentheses around the target keep a function from taking its name.
      return { ...node, names: node.left.type === "Identifier" && !node.left.extra?.parenthesized };
    case "TSEnumMember":
      return { ...node, id: node.id.name ?? node.id.value };
  }
  return node.key && !node.computed && node.key.type !== "PrivateName" ? { ...node, key: String(node.key.name ?? node.key.value) } : node;
}

/** @type {(key: string, value: any) => unknown} */
function replacer(key, value) {
  if (layout.has(key) || value === false) return undefined;
  if (Array.isArray(value)) return value.filter((item) => item?.type !== "EmptyStatement");
  if (!value?.type) return value;
  return Object.fromEntries(Object.entries(canonical(value)).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Throws a SyntaxError for a text that is not valid. @type {(path: string, text: string) => string} */
export function ecmaForm(path, text) {
  return JSON.stringify(parseFile(path, text), replacer);
}
