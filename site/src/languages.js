// The programming languages in the editor. A browser can judge only Python and C++.

/**
 * @typedef {object} Language
 * @property {string} label Empty for any other language.
 * @property {string} suffix
 * @property {RegExp} files Matches the names of its source files.
 * @property {() => Promise<import("@codemirror/state").Extension>} syntax
 */

/** @type {Record<string, Language>} */
export const LANGUAGES = {
  python: {
    label: "Python",
    suffix: ".py",
    files: /\.pyw?$/i,
    syntax: async () => (await import("@codemirror/lang-python")).python(),
  },
  cpp: {
    label: "C++",
    suffix: ".cpp",
    files: /\.(cpp|cc|cxx|c\+\+|c)$/i,
    syntax: async () => (await import("@codemirror/lang-cpp")).cpp(),
  },
  // The command tells the language of a .txt from its text.
  other: {
    label: "",
    suffix: ".txt",
    files: /\.(?!txt$)[a-z][a-z0-9+]{0,9}$/i,
    syntax: async () => [],
  },
};

/**
 * @param {string} language
 * @param {string | null} [own] The suffix of the file that was opened in another language.
 */
export function suffixOf(language, own) {
  return (language === "other" && own) || (LANGUAGES[language] ?? LANGUAGES.other).suffix;
}

/**
 * Return the language that a program is plainly written in, "other" for Pascal, Java, C# and Go,
 * or null if its text does not tell.
 * @param {string} code
 */
export function evidentLanguage(code) {
  if (/^\s*#\s*include\s*<[\w./+]+>\s*$/m.test(code)) return "cpp";
  if (/^\s*(end\.\s*$|using System\b|import java\.|package main\b)/im.test(code)) return "other";
  return /^(import \w+\s*$|def \w+\(.*:\s*$|.*map\(int, input\()/m.test(code) ? "python" : null;
}
