// Reads the files and folders that the coach drops on the page, or picks.

import { _ } from "../words.js";

/** @import { Files } from "./marker.js" */

const [MOST_FILES, MOST_MEGABYTES] = [5000, 256]; // as in formats/archives.py

/**
 * @param {any} entry A FileSystemEntry.
 * @param {[string, File][]} found
 */
async function walk(entry, found) {
  if (found.length > MOST_FILES || /^(\..*|node_modules|venv)$/.test(entry.name)) return;
  if (entry.isFile) {
    found.push([entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]);
    return;
  }
  const reader = entry.createReader();
  for (;;) {
    const inside = await new Promise((...ends) => reader.readEntries(...ends));
    if (!inside.length) return;
    for (const one of inside) await walk(one, found);
  }
}

/**
 * @param {FileList} files
 * @param {DataTransferItemList} [items] Only these tell what a dropped folder holds.
 * @returns {Promise<Files>}
 */
export async function readFiles(files, items) {
  const entries = [...(items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  /** @type {[string, File][]} */
  const found = entries.length ? [] : [...files].map((file) => [file.name, file]);
  for (const entry of entries) await walk(entry, found);
  const bytes = found.reduce((sum, [, file]) => sum + file.size, 0);
  if (found.length > MOST_FILES || bytes > MOST_MEGABYTES << 20) {
    const limits = { files: MOST_FILES, megabytes: MOST_MEGABYTES };
    throw new Error(
      _("That is too much: the limits are {files} files and {megabytes} MB.", limits),
    );
  }
  return Promise.all(
    found.map(async ([name, file]) => [name, new Uint8Array(await file.arrayBuffer())]),
  );
}
