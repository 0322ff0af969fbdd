// What the build has written into the page.

export const BUILD_TEXT = document.getElementById("build")?.textContent ?? "";

/**
 * @type {{
 *   problems: string,
 *   files: Record<string, { part: string, path: string, bytes: number }>,
 *   takesHandIns: boolean,
 * }} The problems' folder, the large files by their names, and whether the coach's server is here.
 */
export const BUILD = JSON.parse(BUILD_TEXT);

export const ROOT = new URL("..", import.meta.url).href;
