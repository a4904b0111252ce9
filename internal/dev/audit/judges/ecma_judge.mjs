// @ts-check
// Babel's parser as a judge of JavaScript and TypeScript, and prettier as the formatter.
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { format } from "prettier";
import { ecmaForm } from "./ecma_form.mjs";

/** @type {(path: string, text: string) => string} */
function read(path, text) {
  return createHash("sha256").update(ecmaForm(path, text)).digest("hex");
}

/** Each width comes with another choice of styles. @type {(path: string, text: string, width: number) => Promise<string>} */
function reformat(path, text, width) {
  const terse = width % 20 === 0;
  const narrow = width < 80;
  return format(text, {
    filepath: path,
    printWidth: width,
    semi: width !== 60 && width !== 140,
    singleQuote: terse,
    jsxSingleQuote: terse,
    trailingComma: narrow ? "all" : "none",
    arrowParens: terse ? "avoid" : "always",
    quoteProps: narrow ? "as-needed" : "consistent",
    useTabs: width === 120,
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { path, text, width } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ text: width ? await reformat(path, text, width) : read(path, text) }));
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    console.log(JSON.stringify({ invalid: true }));
  }
}
