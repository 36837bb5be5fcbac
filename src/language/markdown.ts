import { showHoles } from "../syntax/tree";
import { visible, visibleLines } from "../util/escape";

/** Plain text that stays plain in Markdown: no emphasis, HTML, icon or link, not even a bare address. */
export function prose(text: string): string {
  return visible(showHoles(text)).replace(/[\\`*_[\]<>|~&@$#!]|:(?=\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= )/gi, "\\$&");
}

export function code(text: string): string {
  const shown = visible(showHoles(text));
  const ticks = "`".repeat(longestRunOfTicks(shown) + 1);
  const padding = shown === "" || /^[` ]|[` ]$/.test(shown) ? " " : "";
  return `${ticks}${padding}${shown}${padding}${ticks}`;
}

/** In a table a bar ends the cell even in code, and a backslash before it would undo its escape. */
export const codeInTable = (text: string): string =>
  code(text).replace(/\\?\|/g, (bar) => (bar === "|" ? "\\|" : "\\\u2060\\|"));

export const markdownTable = (titles: string[], rows: string[][]): string =>
  [titles, titles.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

export function codeBlock(language: string, text: string): string {
  const shown = visibleLines(showHoles(text));
  const fence = "`".repeat(Math.max(3, longestRunOfTicks(shown) + 1));
  return `${fence}${language}\n${shown}\n${fence}`;
}

export const bullets = (items: string[]): string => items.map((item) => `- ${item}`).join("\n");

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

const MARKS = /^(`{3,})\w*\n([\s\S]*?)\n\1$|\\([^\w\s]|_)|(`+)(?!`)(.*?[^`])\4(?!`)|\*|^---\n\n/gm;

/** The text of the Markdown that is written here. What stands in code is left as it is. */
export const withoutMarkdown = (markdown: string): string =>
  markdown.replace(
    MARKS,
    (_mark, _fence, block?: string, escaped?: string, _ticks?: string, span?: string) =>
      block ?? escaped ?? span?.replace(/^ (.*) $/, "$1") ?? "",
  );

function longestRunOfTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce<number>((longest, run) => Math.max(longest, run.length), 0);
}
