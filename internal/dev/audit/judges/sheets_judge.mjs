// @ts-check
// The parsers of Sass and Less as judges, and prettier as the formatter. Most files need others to compile, so their trees are compared.
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { tokenize, tokenTypes } from "css-tree";
import { format } from "prettier";
import { serve } from "./serve.mjs";

/** @typedef {{type?: string, [key: string]: any}} Node */

const require = createRequire(import.meta.url);

/** CSS that a preprocessor copies, without comments and the white space that no browser reads. @type {(text: string) => string} */
function copied(text) {
  let tokens = "";
  tokenize(text, (type, start, end) => {
    const token = text.slice(start, end);
    if (type === tokenTypes.WhiteSpace) tokens += "\0";
    else if (type === tokenTypes.String) tokens += `"${token.slice(1, -1)}"`;
    else if (type !== tokenTypes.Comment) tokens += token;
  });
  return tokens.replace(/\0+/g, "\0").replace(/(?<=[(,[!{])\0|\0(?=[),\]!}])/g, "").replace(/(?<![\w-])(\([\w-]+)\0?:\0?/g, "$1:");
}

/** @type {(text: string) => string} */
const trimmed = (text) => text.replace(/^\0|\0$/g, "");

/** The same for a selector, or what the parentheses of one hold. @type {(text: string) => string} */
const copiedSelector = (text) => trimmed(copied(text)).replace(/\0?([>+~=])\0?/g, "$1").replace(/="([\w-]+)"/g, "=$1");

/** @type {(node: Node, isKept: (key: string) => boolean, reduce: (child: any, key: string) => unknown) => Node} */
function fieldsOf(node, isKept, reduce) {
  return Object.fromEntries(Object.keys(node).filter(isKept).map((key) => [key, reduce(node[key], key)]));
}

/** The parser that the package sass-parser wraps. @type {Node | undefined} */
let sassParser;

/** The fields of Sass's nodes that hold positions, or repeat others. */
const sassBookkeeping = /^[_$]|[sS]pans?$|^(parseTimeWarnings|globalVariables|hasDeclarations|comment)$/;

/** Text with interpolations, of which a name stands for each. @type {(node: Node, tidy: (text: string) => string) => unknown} */
function sassText(node, tidy) {
  /** @type {unknown[]} */
  const expressions = [];
  const text = node.contents.map((/** @type {string | Node} */ part) => (typeof part === "string" ? part : `hole${expressions.push(sassForm(part))}`));
  return [tidy(text.join("")), expressions];
}

/** @type {(node: Node) => boolean} */
function isSassProse(node) {
  const kind = node?.constructor?.name;
  return kind === "SilentComment0" || (kind === "LoudComment0" && node.text.contents.length === 1 && !node.text.contents[0].startsWith("/*!"));
}

/** @type {(node: any) => unknown} */
function sassForm(node) {
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.filter((child) => !isSassProse(child)).map(sassForm);
  const kind = node.constructor.name.replace(/\d$/, "");
  if (/Uri$|Set$/.test(kind)) return String(node);
  if (/Map$|MapView$/.test(kind)) return Object.entries(sassParser?.mapToRecord(node)).map(sassForm);
  if (kind === "UnmodifiableListView") return sassForm(node._collection$_source);
  if (kind.startsWith("_Record")) return sassForm([node._0, node._1]);
  if (kind === "ColorExpression") return String(node).toLowerCase();
  const form = fieldsOf(node, (key) => !sassBookkeeping.test(key), sassForm);
  const tidy = (/** @type {string} */ text) => trimmed(copied(text));
  switch (kind) {
    case "NumberExpression":
      form.unit = node.unit?.toLowerCase();
      break;
    case "StringExpression": // url(a) is such a string, and url("a") a call.
      if (!node.hasQuotes && /^url\([^#]*$/.test(String(node))) return String(node);
      break;
    case "FunctionExpression":
    case "InterpolatedFunctionExpression":
      if (/^url\("[^"#]*"\)$/.test(String(node))) return String(node).replaceAll('"', "");
      break;
    case "Declaration":
      form.name = sassText(node.name, (name) => (name.startsWith("--") ? name : name.toLowerCase()));
      if (!node.parsedAsSassScript) form.value = sassText(node.value.text, tidy);
      break;
    case "InterpolatedAttributeSelector":
      if (node.value) form.value = sassText(node.value, (value) => value.replace(/^(["'])(.*)\1$/, "$2"));
      break;
    case "InterpolatedPseudoSelector":
      if (node.argument) form.argument = sassText(node.argument, copiedSelector);
      break;
    case "ExtendRule":
      form.selector = sassText(node.selector, copiedSelector);
      break;
    case "AtRule":
      if (node.value) form.value = sassText(node.value, tidy);
      break;
    case "AtRootRule":
      if (node.query) form.query = sassText(node.query, tidy);
  }
  return [kind, form];
}

/** @type {(text: string) => unknown} */
function readSCSS(text) {
  sassParser ??= require("sass").loadParserExports_();
  try {
    var tree = sassParser?.parse(text, "scss", undefined);
  } catch (error) {
    throw new SyntaxError("Sass refuses the text", { cause: error });
  }
  return sassForm(tree);
}

/** The fields of Less's nodes that hold positions or layout, or repeat others. */
const lessBookkeeping = /^_|^(parent|visibilityBlocks|nodeVisible|rootNode|parsed|functionRegistry|object_id|parent_ids|variableRegex|propRegex|quote|noSpacing)$/;

/** @type {(text: string) => unknown} */
function readLess(text) {
  const less = require("less");
  const parser = new less.Parser({ processImports: false, quiet: true }, { contents: {}, contentsIgnoredChars: {} }, { filename: "a.less" });

  /** Less keeps a simple value as text until it is used. @type {(declaration: Node) => Node} */
  function parsed(declaration) {
    let { value, important } = declaration;
    if (value.type === "Anonymous") {
      parser.parseNode(value.value, ["value", "important"], (/** @type {unknown} */ error, /** @type {Node[]} */ parts) => {
        if (!error && parts[0]) [value, important] = parts;
      });
    }
    return { ...declaration, type: declaration.type, value, important: Boolean(important) };
  }

  /** @type {(node: any, inMath: boolean) => unknown} */
  function lessForm(node, inMath) {
    if (typeof node !== "object" || node === null) return node;
    if (Array.isArray(node)) return node.filter((child) => child?.type !== "Comment" || child.value.startsWith("/*!")).map((child) => lessForm(child, inMath));
    if (node.type === "Declaration") node = parsed(node);
    if (node.type === "Call") inMath = /^(-\w+-)?(calc|min|max|clamp)$/i.test(node.name);
    const form = fieldsOf(node, (key) => !lessBookkeeping.test(key), (child) => lessForm(child, inMath));
    switch (node.type) {
      case "Color":
        return node.value?.toLowerCase();
      case "Dimension":
        return [node.value, String(node.unit).toLowerCase()];
      case "Operation":
        form.isSpaced = inMath && "+-".includes(node.op) && node.isSpaced;
        break;
      case "Url":
        if (/^(Anonymous|Quoted)$/.test(node.value.type)) return ["url", node.value.type === "Quoted" ? node.value.value : node.value.value.trim()];
        break;
      case "Anonymous":
        return trimmed(copied(node.value));
      case "Attribute":
        form.value = node.value?.type === "Quoted" ? node.value.value : form.value;
        break;
      case "Element":
        if (typeof node.value === "string") form.value = copiedSelector(node.value).replace(/^(from|to)$/i, (word) => word.toLowerCase());
        break;
      case "Selector": // White space before the first element is no combinator.
        if (node.elements[0].combinator?.emptyOrWhitespace) delete form.elements[0][1].combinator;
        break;
      case "Expression": // A value that Less could not parse is a run of pieces to be copied.
        if (node.noSpacing && node.value.some((/** @type {Node} */ piece) => piece.type === "Quoted")) {
          const pieces = node.value.map((/** @type {Node} */ piece) => (typeof piece.value === "string" ? piece.value : JSON.stringify(lessForm(piece, inMath))));
          return trimmed(copied(pieces.join("")));
        }
    }
    return [node.type, form];
  }

  /** @type {Node | undefined} */
  let tree;
  parser.parse(text, (/** @type {unknown} */ error, /** @type {Node} */ root) => (tree = error ? undefined : root));
  if (!tree) throw new SyntaxError("Less refuses the text");
  return lessForm(tree, false);
}

/** @type {(path: string, text: string) => string} */
function read(path, text) {
  const form = /\.less$/i.test(path) ? readLess(text) : readSCSS(text);
  return createHash("sha256").update(JSON.stringify(form)).digest("hex");
}

await serve((path, text, width) =>
  width ? format(text, { filepath: path, printWidth: width, singleQuote: width < 80, useTabs: width === 120 }) : read(path, text),
);
