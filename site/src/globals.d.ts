// The build lists here the paths that the service worker keeps.
declare const SCRIPTS: string[];

declare module "*.py" {
  const text: string;
  export default text;
}
