// @ts-check
// The loop in which a judge answers the audit.
import { createInterface } from "node:readline";

/**
 * @param {(path: string, text: string, width: number | undefined) => string | Promise<string>} answer the formatted text if there is a width, or else the canonical form
 * @param {(error: unknown) => boolean} [refusesText] tells an invalid text from a fault of the judge
 */
export async function serve(answer, refusesText = (error) => error instanceof SyntaxError) {
  for await (const line of createInterface({ input: process.stdin })) {
    const { path, text, width } = JSON.parse(line);
    try {
      console.log(JSON.stringify({ text: await answer(path, text, width) }));
    } catch (error) {
      if (!refusesText(error)) throw error;
      console.log(JSON.stringify({ invalid: true }));
    }
  }
}
