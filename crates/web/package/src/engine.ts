// The package's calls.

import { call } from "./binding.js";
import type {
  Audit,
  Check,
  Count,
  Explanation,
  Hint,
  Kind,
  Position,
  Rating,
  Solution,
  Source,
} from "./protocol.js";

/** A puzzle as `parse` or `generate` gives it, or its text in any format that the `grid` command reads. */
export type Puzzle = Position | string;

/** How to read a text, as the command's flags of these names say. */
export type ReadOptions = Partial<Omit<Source, "name">>;

/** The kind of puzzle to make. By default it is any 9×9 Sudoku, from a random seed. */
export type GenerateOptions = Partial<Kind> & { seed?: number };

const encoder = new TextEncoder();

/** A seed that JSON carries exactly. */
export function randomSeed(): number {
  return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
}

function parse(text: string, options: ReadOptions = {}): Position {
  return call("parse", { source: options }, encoder.encode(text));
}

function parsed(puzzle: Puzzle): Position {
  return typeof puzzle === "string" ? parse(puzzle) : puzzle;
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
      : call("solve", { puzzle });
  },

  /** The number of solutions, up to `limit`. */
  count(puzzle: Puzzle, limit = 1_000_000): Count {
    return call("count", { puzzle: parsed(puzzle), limit });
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
    return call("generate", { kind, seed });
  },

  /** A picture, with a variant's rules below it. */
  svg(puzzle: Puzzle): string {
    return call("svg", { puzzle: parsed(puzzle) });
  },
};

export type Engine = typeof engine;
