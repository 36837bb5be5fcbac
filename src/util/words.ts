/** `1 pod`, `2 pods`. */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

/** Those of the sentences that apply. */
export const sentences = (...parts: (string | false | undefined)[]): string[] =>
  parts.filter((part): part is string => Boolean(part));

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `a, b or c`. */
export function listed(words: readonly string[], conjunction: "or" | "and" = "or"): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}` : words.join("");
}
