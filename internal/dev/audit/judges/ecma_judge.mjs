// @ts-check
// Babel's parser as a judge of JavaScript and TypeScript, and prettier as the formatter.
import { createHash } from "node:crypto";
import { format } from "prettier";
import { ecmaForm } from "./ecma_form.mjs";
import { serve } from "./serve.mjs";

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

await serve(
  (path, text, width) => (width ? reformat(path, text, width) : read(path, text)),
  (error) => error instanceof SyntaxError || error instanceof RangeError,
);
