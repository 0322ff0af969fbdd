// Reads and writes as much of WebAssembly's binary format as the runner needs.

export const SECTION = { type: 1, import: 2, function: 3, global: 6, export: 7, code: 10 };
export const HEADER_BYTES = 8;

export class Reader {
  /**
   * @param {Uint8Array} bytes
   * @param {number} at
   */
  constructor(bytes, at) {
    this.bytes = bytes;
    this.at = at;
  }

  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  /** Read bytes that follow their count. */
  piece() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /**
   * Read items that follow their count.
   * @template Item
   * @param {(reader: Reader) => Item} readItem
   */
  list(readItem) {
    return Array.from({ length: this.number() }, () => readItem(this));
  }
}

/**
 * Return a module's sections.
 * @param {Uint8Array} bytes
 */
export function sectionsOf(bytes) {
  const reader = new Reader(bytes, HEADER_BYTES);
  const sections = [];
  while (reader.at < bytes.length) {
    sections.push({ id: reader.number(), contents: reader.piece() });
  }
  return sections;
}

/**
 * Encode a number that is not negative. The result is right both as signed and as unsigned.
 * @param {number} value
 * @returns {number[]}
 */
export function encoded(value) {
  return value < 64 ? [value] : [(value & 127) | 128, ...encoded(value >>> 7)];
}
