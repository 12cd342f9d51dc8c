// `node bench.js FILE`: the package beside the fastest solvers on npm, on a file of one-line puzzles.

import { readFileSync } from "node:fs";

import { SudokuSolver } from "@algorithm.ts/sudoku";
import { solveString } from "sudoku-dlx";

import { load } from "./package/dist/node.js";

const RUNS = 3;
const puzzles = readFileSync(process.argv[2], "utf8").match(/^[\d.]{81}/gm);
const [grid, dancing] = [await load(), new SudokuSolver({ childMatrixWidth: 3 })];

// Only `grid` also proves the solution unique.
const solvers = {
  "grid-sudoku": (puzzle) => grid.solve(puzzle).solution.flat(),
  "@algorithm.ts/sudoku": (puzzle) => {
    const solution = Array.from({ length: 81 });
    dancing.solve(
      [...puzzle].map((it) => (Number(it) || 0) - 1),
      solution,
    );
    return solution.map((digit) => digit + 1);
  },
  "sudoku-dlx": (puzzle) =>
    solveString(puzzle)[0]
      .toSorted((a, b) => a.row - b.row || a.col - b.col)
      .map((it) => it.number),
};

const [best, answers] = [new Map(), new Set()];
for (let run = 0; run < RUNS; run++) {
  for (const [name, solve] of Object.entries(solvers)) {
    const start = performance.now();
    const solutions = puzzles.map(solve);
    best.set(name, Math.min(best.get(name) ?? Infinity, performance.now() - start));
    answers.add(solutions.join());
  }
}
if (answers.size > 1) throw new Error("the solvers disagree");
for (const [name, time] of best) {
  const ratio = time / best.get("grid-sudoku");
  console.log(
    `| \`${name}\` | ${Math.round((time * 1000) / puzzles.length)} | ${ratio.toFixed(1)} |`,
  );
}
