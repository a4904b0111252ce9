// @ts-check
// The compilers of Vue and Svelte as judges, by the code that they write for production, and prettier as the formatter.
import { createHash } from "node:crypto";
import { format } from "prettier";
import { cssForm } from "./css_form.mjs";
import { ecmaForm } from "./ecma_form.mjs";
import { serve } from "./serve.mjs";

/** @typedef {{[key: string]: any}} Node */

// Vue picks its build, and with it whether comments are kept, as it is loaded.
process.env.NODE_ENV = "production";

/** @type {(errors: unknown[]) => void} */
function refuseAny(errors) {
  if (errors.length > 0) throw new SyntaxError(String(errors[0]));
}

/** Vue passes the values of a style attribute on as text, which a browser reads as CSS. @type {(node: Node) => void} */
function spellStyleAttributes(node) {
  for (const { name, value } of node.props ?? []) {
    if (name === "style" && value) value.content = `form: ${hash(cssForm(`a{${value.content}}`))}`;
  }
  node.children?.forEach(spellStyleAttributes);
}

/** @type {(block: Node) => unknown} */
function vueBlockForm({ type, lang, attrs, content }) {
  const generic = attrs.generic && ecmaForm("a.ts", `function f<${attrs.generic}>() {}`);
  if (type === "script") return [{ ...attrs, generic }, ecmaForm(`a.${lang ?? "js"}`, content)];
  if (type !== "style") return [type, attrs, content];
  if (lang && lang !== "css" && lang !== "postcss") throw new SyntaxError(`no judge for ${lang}`);
  return [attrs, cssForm(content)];
}

/** The scripts are read as they stand, since compiling them takes the types of other files. @type {(text: string) => Promise<unknown>} */
async function vueForm(text) {
  const vue = await import("@vue/compiler-sfc");
  vue.parseCache.clear(); // Compiling changes the tree that it holds.
  const { descriptor, errors } = vue.parse(text, { sourceMap: false });
  refuseAny(errors);
  const { template, script, scriptSetup, styles, customBlocks } = descriptor;
  const blocks = [script, scriptSetup, ...styles, ...customBlocks].map((block) => block && vueBlockForm(block));
  if (!template?.ast || template.lang) return [blocks, template?.attrs, template?.content];
  spellStyleAttributes(template.ast);
  const isTyped = /^tsx?$/.test(script?.lang ?? scriptSetup?.lang ?? "");
  /** @type {import("@vue/compiler-sfc").CompilerOptions} */
  const compilerOptions = { hoistStatic: false, sourceMap: false, expressionPlugins: isTyped ? ["typescript"] : [] };
  const compiled = vue.compileTemplate({ id: "a", filename: "a.vue", source: template.content, ast: template.ast, isProd: true, compilerOptions });
  refuseAny(compiled.errors);
  return [blocks, template.attrs, ecmaForm(isTyped ? "a.ts" : "a.js", compiled.code)];
}

/**
 * Svelte leaves the white space inside a text to the browser, so this collapses it as the default styles do.
 * A component may show its text in any way.
 * @type {(node: Node) => {start: number, end: number}[]}
 */
function collapsibleTexts(node) {
  if (/^(pre|textarea|title|script|style)$/.test(node.name)) return [];
  const fragments = Object.values(node).filter((value) => value?.type === "Fragment");
  return fragments.flatMap((fragment) => fragment.nodes).flatMap((child) => (child.type === "Text" ? (node.type === "Component" ? [] : [child]) : collapsibleTexts(child)));
}

/** A browser splits the class of an element into words. @type {(node: Node) => {start: number, end: number, text: string}[]} */
function spelledClasses(node) {
  const children = Object.values(node).flatMap((value) => (value?.type === "Fragment" ? value.nodes : []));
  const value = node.type === "RegularElement" && node.attributes.find((/** @type {Node} */ a) => a.type === "Attribute" && a.name === "class")?.value;
  const own = (Array.isArray(value) ? value : []).flatMap(({ type, start, end, raw }, index, parts) => {
    if (type !== "Text") return [];
    let text = raw.replace(/[ \t\n]+/g, " ");
    if (index === 0) text = text.replace(/^ (?=.)/, "");
    return { start, end, text: index === parts.length - 1 ? text.replace(/(?<=.) $/, "") : text };
  });
  return [...own, ...children.flatMap(spelledClasses)];
}

/** @type {(text: string) => Promise<unknown>} */
async function svelteForm(text) {
  const svelte = await import("svelte/compiler");
  const root = svelte.parse(text, { modern: true });
  const texts = collapsibleTexts(root).map(({ start, end }) => ({ start, end, text: text.slice(start, end).replace(/[ \t\n]+/g, " ") }));
  for (const edit of [...texts, ...spelledClasses(root)].sort((a, b) => b.start - a.start)) {
    text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  }
  const { js, css, warnings } = svelte.compile(text, { filename: "A.svelte", css: "external", cssHash: () => "scope" });
  return [ecmaForm("a.js", js.code), css && cssForm(css.code), warnings.map((warning) => warning.code)];
}

/** @type {(text: string) => string} */
function hash(text) {
  return createHash("sha256").update(text).digest("hex");
}

/** @type {(path: string, text: string, width: number | undefined) => Promise<string>} */
async function answer(path, text, width) {
  const isVue = /\.vue$/i.test(path);
  if (!width) return hash(JSON.stringify(await (isVue ? vueForm : svelteForm)(text)));
  const plugins = isVue ? [] : [await import("prettier-plugin-svelte")];
  return format(text, { filepath: path, plugins, printWidth: width, singleQuote: width < 80, semi: width !== 60, useTabs: width === 120 });
}

// The compilers refuse some texts by a TypeError. If they fail on all, the audit says so.
await serve(answer, () => true);
