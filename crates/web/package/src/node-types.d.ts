// The one function of Node.js that the package uses. Its full types would hide the browser's.

declare module "node:fs/promises" {
  export function readFile(path: URL): Promise<Uint8Array<ArrayBuffer>>;
}
