// The words for what a browser lacks, each with what to write instead.

import { _ } from "./words.js";

/** @param {string} name */
function lackingLibrary(name) {
  if (/thread|multiprocessing/.test(name)) {
    return _("A browser cannot run threads or processes side by side. Call the function directly.");
  }
  if (name.endsWith("::tree")) {
    return _("A browser has no tree from pb_ds. Use a Fenwick tree or a sorted vector instead.");
  }
  return name
    ? _("A browser has no {name}. Write this part with the standard library instead.", { name })
    : _(
        "A browser cannot do what this part asks of the system. Write it without processes and devices.",
      );
}

/**
 * @param {import("./runners/contract.js").Obstacle} obstacle
 * @param {boolean} isPython
 */
export function causeOf({ lack, name = "" }, isPython) {
  /** @type {Record<string, string>} */
  const causes = {
    library: lackingLibrary(name),
    width: isPython
      ? _("Here a browser takes only numbers up to 2147483647. Use a smaller one.")
      : _(
          "Here a browser counts with 32 bits, where a judge has 64. Write long long, and convert a difference of pointers first: (long long)(a - b).",
        ),
    overloads: _(
      "In a browser long and long long are one type, so these overloads cannot differ. Give them different names.",
    ),
    order: _(
      "GCC works out a call's arguments from right to left, and a browser from left to right. Put each {name} into a variable first.",
      { name },
    ),
    speed: _(
      "In a browser long double is many times slower than in a judge. Write double instead.",
    ),
    initializer: _(
      "In a browser, an array whose size is a variable cannot have initial values. Use a vector instead.",
    ),
    stack: _(
      "This recursion, or this chain of linked objects, is deeper than the browser allows. Use a loop and an array instead.",
    ),
    memory: _(
      "This device cannot give the program so much memory. Take the sizes of arrays from the statement's limits.",
    ),
  };
  return causes[lack];
}
