// @ts-check
// A counter for --token-counter: node count.js [o200k_base | cl100k_base]
import { createInterface } from "node:readline";

/** @type {{ countTokens(text: string, options: { disallowedSpecial: Set<string> }): number }} */
const tokenizer = await import(`gpt-tokenizer/encoding/${process.argv[2] ?? "o200k_base"}`);

for await (const line of createInterface({ input: process.stdin })) {
  // In a diff, "<|endoftext|>" is ordinary text.
  console.log(tokenizer.countTokens(JSON.parse(line), { disallowedSpecial: new Set() }));
}
