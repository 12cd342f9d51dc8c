// The plainest static host: the page lies under a sub-path, and WebAssembly has no type of its own.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const site = process.env.GRID_SITE ?? "../../target/web";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

createServer(async (request, response) => {
  const name = /^\/some\/path\/([\w-]+\.\w+)?$/.exec(request.url);
  const file = name && join(site, name[1] ?? "index.html");
  const body = file && (await readFile(file).catch(() => null));
  response.writeHead(body ? 200 : 404, {
    "Content-Type": TYPES[extname(file ?? "")] ?? "application/octet-stream",
  });
  response.end(body);
}).listen(Number(process.argv[2]), "127.0.0.1");
