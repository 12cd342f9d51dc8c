// The npm package, as it is packed and installed.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { expect, test } from "@playwright/test";
import * as esbuild from "esbuild";

import { PUZZLE, grid } from "./user.js";

let project;
const run = (program, ...words) =>
  execFileSync(program, words, {
    cwd: project,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  });
const example = /```js\n(.*?)```/s.exec(readFileSync("package/README.md", "utf8"))[1];

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "grid-"));
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    `./${run("npm", "pack", "--silent", resolve("package")).trim()}`,
  );
});
test.afterAll(() => rmSync(project, { recursive: true }));

test("the README's example prints what it says, and has types", () => {
  for (const name of ["example.js", "example.ts"]) writeFileSync(join(project, name), example);
  const said = [...example.matchAll(/\/\/ (.*)/g)].map((it) => `${it[1]}\n`);
  expect(run("node", "example.js")).toBe(said.join(""));
  run(
    resolve("node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "example.ts",
  );
});

test("each call gives the command's record", () => {
  const script = `const engine = await (await import("grid-sudoku")).load();
    console.log(JSON.stringify(engine[process.argv[1]](process.argv[2])));`;
  for (const name of ["check", "solve", "count", "rate", "hint", "explain", "audit"]) {
    const flags = name === "hint" || name === "explain" ? " --candidates" : "";
    const ours = JSON.parse(run("node", "--input-type=module", "-e", script, name, PUZZLE));
    expect({ ...ours, file: "<stdin>" }).toEqual(
      JSON.parse(grid(`${name} -f json${flags}`, PUZZLE)),
    );
  }
});

test("it takes rows, and names a bad argument", () => {
  const script = `const engine = await (await import("grid-sudoku")).load();
    for (const puzzle of ["${PUZZLE}", engine.generate({ variant: "jigsaw", seed: 1 })])
      console.log(engine.check(engine.solve(puzzle).solution, puzzle).status);
    console.log(engine.count("${PUZZLE}", Infinity).status);
    for (const call of [() => engine.solve(5), () => engine.generate({ seed: 0.5 })])
      try { call(); } catch (error) { console.log(error.message); }`;
  expect(run("node", "--input-type=module", "-e", script)).toMatch(
    /^valid\nvalid\nexact\na puzzle must be text.*\nseed must be a whole number/,
  );
});

test("a bundle of it runs in a browser", async ({ page }) => {
  const contents = `import { load } from "grid-sudoku"; import wasm from "grid-sudoku/grid.wasm";
    load(wasm).then((engine) => (document.title = engine.rate("${PUZZLE}").level));`;
  const options = { bundle: true, format: "esm", write: false, loader: { ".wasm": "binary" } };
  const { outputFiles } = await esbuild.build({
    stdin: { contents, resolveDir: project },
    ...options,
  });
  await page.addScriptTag({ content: outputFiles[0].text, type: "module" });
  await expect(page).toHaveTitle("easy");
});
