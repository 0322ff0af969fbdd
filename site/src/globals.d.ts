// The build lists here the large files by their names. A path changes with the file's contents.
declare const FILES: Record<string, { part: string; path: string; bytes: number }>;

// The build lists here the paths that the service worker keeps.
declare const SCRIPTS: string[];

declare module "*.py" {
  const text: string;
  export default text;
}
