import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

// One list of tokens serves IR, rules and pipelines. The first that matches counts.
const tokens: [RegExp, string | null][] = [
  [/^\/\/.*/, "comment"],
  [/^"[\w$]+\.[\w$.]+"(?=\()/, "keyword"],
  [/^"(\\.|[^"\\])*"?/, "string"],
  [/^%[\w$.-]+/, null],
  [/^[@^#][\w$.-]+/, "labelName"],
  [/^![\w$.-]+/, "typeName"],
  [/^([\d?]+x)*([su]?i\d+|b?f\d+\w*|index|tensor|memref|vector|complex|tuple)(?![\w.])/, "typeName"],
  [/^(0x[\da-fA-F]+|\d+(\.\d*)?([eE][-+]?\d+)?|true\b|false\b)/, "number"],
  [/^([\w$]+(\.[\w$]+)+|(return|call|module|if|else)(?![\w-])|<?=>)/, "keyword"],
  [/^[\w$]+/, null],
];

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "//" } },
  token(stream) {
    const found = tokens.find(([pattern]) => stream.match(pattern));
    if (!found) {
      stream.next();
    }
    return found?.[1] ?? null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.labelName, color: "var(--name)" },
  { tag: tags.typeName, color: "var(--type)" },
  { tag: [tags.number, tags.string], color: "var(--literal)" },
]);

export const syntax: Extension = [language, syntaxHighlighting(colours)];
