// The package's calls.

import { call } from "./binding.js";
import type {
  Audit,
  Check,
  Count,
  Explanation,
  Hint,
  Kind,
  Level,
  Position,
  Rating,
  Solution,
  Source,
} from "./protocol.js";

/** A puzzle as `parse` or `generate` gives it, its rows, or its text in any format that the `grid` command reads. */
export type Puzzle = Position | number[][] | string;

/** How to read a text, as the command's flags of these names say. */
export type ReadOptions = Partial<Omit<Source, "name">>;

/** The kind of puzzle to make. By default it is any 9×9 Sudoku, from a random seed. */
export type GenerateOptions = Partial<Omit<Kind, "level">> & { level?: Level; seed?: number };

const encoder = new TextEncoder();

/** A seed that JSON carries exactly. */
export function randomSeed(): number {
  return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
}

function parse(text: string, options: ReadOptions = {}): Position {
  return call("parse", { source: options }, encoder.encode(text));
}

function parsed(puzzle: Puzzle): Position {
  if (typeof puzzle === "string") return parse(puzzle);
  if (Array.isArray(puzzle)) return parse(JSON.stringify(puzzle));
  if (Array.isArray(puzzle?.values)) return puzzle;
  throw new TypeError("a puzzle must be text, a list of rows, or what parse or generate gives");
}

function whole(name: string, value: number): number {
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw new RangeError(`${name} must be a whole number, 0 or more, and not ${value}`);
}

export const engine = {
  /** The one puzzle in `text`. It throws if that is unreadable, or holds none or several. */
  parse,

  /** Every reason why `grid` is wrong, alone or as an answer to the puzzle `against`. */
  check(grid: Puzzle, against?: Puzzle): Check {
    return call("check", {
      position: parsed(grid),
      puzzle: against === undefined ? undefined : parsed(against),
    });
  },

  /** A solution, and whether it is the only one. */
  solve(puzzle: Puzzle): Solution {
    // Text goes in as it is, since a round trip through `parse` would take as long as the solving.
    return typeof puzzle === "string"
      ? call("solve", {}, encoder.encode(puzzle))
      : call("solve", { puzzle: parsed(puzzle) });
  },

  /** The number of solutions, up to `limit`. With 0 or `Infinity` it counts all. */
  count(puzzle: Puzzle, limit = 1_000_000): Count {
    const most = limit === Infinity ? 0 : whole("limit", limit);
    return call("count", { puzzle: parsed(puzzle), limit: most });
  },

  /** How hard it is for a person. With `quick`, the hardest get only a lower bound. */
  rate(puzzle: Puzzle, { quick = false } = {}): Rating {
    return call("rate", { puzzle: parsed(puzzle), quick });
  },

  /** The steps to the next value. With the original puzzle `against`, it first finds mistakes. */
  hint(position: Puzzle, against?: Puzzle): Hint {
    return call("hint", {
      position: parsed(position),
      puzzle: against === undefined ? undefined : parsed(against),
    }).record;
  },

  /** Every step of the solution, each with the candidates before it. */
  explain(puzzle: Puzzle): Explanation {
    return call("explain", { puzzle: parsed(puzzle) });
  },

  /** What to change in a puzzle that has no solution, or several, or needless clues. */
  audit(puzzle: Puzzle): Audit {
    return call("audit", { puzzle: parsed(puzzle) }).record;
  },

  /** A new puzzle that has one solution. */
  generate({ seed = randomSeed(), ...kind }: GenerateOptions = {}): Position {
    return call("generate", { kind, seed: whole("seed", seed) });
  },

  /** A picture, with a variant's rules below it. */
  svg(puzzle: Puzzle): string {
    return call("svg", { puzzle: parsed(puzzle) });
  },
};

export type Engine = typeof engine;
