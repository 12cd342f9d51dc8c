// `node site.js build|serve`: bundles the page into the folder GRID_SITE, or serves that folder.

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import * as esbuild from "esbuild";

/** What a visitor may have to load before playing, in gzipped bytes. */
const BUDGET = 860_000;
const site = process.env.GRID_SITE ?? "../../target/web";

async function build() {
  rmSync(site, { recursive: true, force: true });
  await esbuild.build({
    entryPoints: [
      { in: "page/index.html", out: "index" },
      { in: "page/icon.svg", out: "icon" },
      { in: "page/main.ts", out: "main" },
      { in: "page/styles/all.css", out: "style" },
      { in: "page/engine/worker.ts", out: "worker" },
      { in: "page/manifest.json", out: "manifest" },
      { in: "package/wasm/first.wasm", out: "first" },
    ],
    loader: { ".html": "copy", ".json": "copy", ".svg": "copy", ".wasm": "copy" },
    outdir: site,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
  });
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(join(site, name))).length);
  const size = sizes.reduce((sum, bytes) => sum + bytes);
  console.log(`${site}: ${Math.round(size / 1000)} kB gzipped`);
  if (size > BUDGET) throw new Error(`the page is over its budget of ${BUDGET / 1000} kB`);
  // These are loaded only to read or to print, and to keep for when there is no network.
  copyFileSync("package/wasm/whole.wasm", join(site, "whole.wasm"));
  copyFileSync("package/wasm/font.ttf", join(site, "font.ttf"));
  copyFileSync("../grid-print/LICENSE-FONT", join(site, "font-licence.txt"));
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"])
    copyFileSync(`../../${name}`, `package/${name}`);
  const [files, hash] = [readdirSync(site), createHash("sha256")];
  for (const name of files) hash.update(readFileSync(join(site, name)));
  await esbuild.build({
    entryPoints: ["page/offline.ts"],
    define: { FILES: JSON.stringify([".", ...files]), VERSION: JSON.stringify(hash.digest("hex")) },
    outdir: site,
    bundle: true,
    minify: true,
  });
}

async function serve() {
  const server = await esbuild.context({});
  const { port } = await server.serve({ servedir: site, host: "127.0.0.1" });
  const address = `http://127.0.0.1:${port}/`;
  console.log(`Serving ${address} until Ctrl-C`);
  const opener = { darwin: "open", win32: "explorer" }[process.platform] ?? "xdg-open";
  spawn(opener, [address], { stdio: "ignore" }).on("error", () => console.log("Open it by hand."));
}

await (process.argv[2] === "serve" ? serve() : build());
