// @ts-check
// The yaml package as a judge of YAML 1.2, and prettier as the formatter of YAML and JSON.
import { createInterface } from "node:readline";
import { inspect } from "node:util";
import { format } from "prettier";
import { parseAllDocuments } from "yaml";

/** @type {(text: string) => string} */
function read(text) {
  const values = parseAllDocuments(text, { logLevel: "error" }).map((document) => {
    if (document.errors.length > 0) throw new SyntaxError(document.errors[0].message);
    return document.toJS({ mapAsMap: true });
  });
  return inspect(values, { depth: null, maxArrayLength: null, maxStringLength: null });
}

/** Each width comes with another choice of styles. @type {(path: string, text: string, width: number) => Promise<string>} */
function reformat(path, text, width) {
  const narrow = width < 80;
  return format(text, {
    parser: /\.ya?ml$|\.clang-/i.test(path) ? "yaml" : "json",
    printWidth: width,
    tabWidth: width % 20 === 0 ? 4 : 3,
    singleQuote: narrow,
    proseWrap: narrow ? "always" : "preserve",
    objectWrap: narrow ? "preserve" : "collapse",
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { path, text, width } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ text: width ? await reformat(path, text, width) : read(text) }));
  } catch (error) {
    // A ReferenceError is an unknown anchor.
    if (!(error instanceof SyntaxError || error instanceof ReferenceError || error instanceof RangeError)) throw error;
    console.log(JSON.stringify({ invalid: true }));
  }
}
