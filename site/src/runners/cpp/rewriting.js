// Changes to a program between the compiler's two halves, made in the text of LLVM's IR.

const MARGIN_BYTES = 1 << 16;
const ZEROED =
  /^(@[\w.$]+) = (?:(?:hidden|internal|linkonce_odr|dso_local|\w*unnamed_addr) )*global (.*) zeroinitializer(?:, comdat)?, align (\d+)$/gm;
const NAME_OR_TEXT = /"[^"\n]*"|@[\w.$]+/g;
const FUNCTION = /^define .*?(@[\w.$]+)\(.* !dbg (!\d+).*\n(?:.*\n)*?\}$/gm;
const MAY_CRASH =
  /^ {2}(?:%\S+ = )?(?:call|invoke|load|store|[su]div|[su]rem|unreachable)\b(.*(?:\n {10}.*)?)!dbg (!\d+)/gm;

/**
 * Move the arrays that start as zeros to the end of the memory, which grows for them when the
 * program starts. An object file would hold every one of their bytes.
 * @param {string} code
 */
export function withZerosMoved(code) {
  /** @type {Map<string, string>} */
  const addresses = new Map();
  // On Linux, an index just before an array is seldom noticed.
  const fields = [`[${MARGIN_BYTES} x i8]`];
  let size = `i64 ${MARGIN_BYTES}`;
  const rest = code.replace(ZEROED, (_, name, type, alignment) => {
    const field = `{ [0 x <${alignment} x i8>], ${type} }`; // the empty array keeps its alignment
    addresses.set(name, `getelementptr (%gridwork, ptr @__heap_end, i32 0, i32 ${fields.length})`);
    fields.push(field);
    const bytes = `ptrtoint (ptr getelementptr (${field}, ptr null, i32 1) to i64)`;
    size = `i64 add (${size}, i64 add (i64 ${bytes}, i64 ${alignment}))`;
    return "";
  });
  // A type has to be defined before it is used, and after those that it holds.
  const start = rest.search(/^(\$|@|define )/m);
  return `${rest.slice(0, Math.max(start, 0))}
%gridwork = type { ${fields} }
@__heap_end = external global i8
@__gridwork_zeros = constant ${size}
${rest.slice(Math.max(start, 0)).replace(NAME_OR_TEXT, (name) => addresses.get(name) ?? name)}`;
}

/**
 * Make a program keep the line that it is at. WebKit's stack traces have no places in them.
 * @param {string} code With the debugging information for lines.
 * @param {string} file The name of the program's own source.
 */
export function withLinesKept(code, file) {
  const nodes = new Map([...code.matchAll(/^(!\d+) = (.*)/gm)].map(([, id, text]) => [id, text]));
  /** @type {(node: string | undefined, name: string) => string | undefined} */
  const field = (node, name) => nodes.get(node ?? "")?.match(`\\b${name}: "?([^,")]+)`)?.[1];
  const isOwn = (/** @type {string} */ node) => field(field(node, "file"), "filename") === file;
  const own = [...code.matchAll(FUNCTION)].filter(([, , node]) => isOwn(node));
  const names = new Set(own.map(([, name]) => name));
  /** @type {(whole: string, operands: string, node: string) => string} */
  const marked = (whole, operands, node) => {
    const line = Number(field(node, "line"));
    const isCall = names.has(operands.match(/(@[\w.$]+)\(/)?.[1] ?? "");
    const store = (/** @type {string} */ name) => `  store volatile i32 ${line}, ptr @${name}\n`;
    return line
      ? store("__gridwork_line") + (isCall ? store("__gridwork_call") : "") + whole
      : whole;
  };
  return `${code.replace(FUNCTION, (body, name) => (names.has(name) ? body.replace(MAY_CRASH, marked) : body))}
@__gridwork_line = external global i32
@__gridwork_call = external global i32
`;
}
