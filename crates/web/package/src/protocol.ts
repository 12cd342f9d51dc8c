// What can be asked of the WebAssembly, and its answers. A cell is a place in reading order, from 0, except in the
// command's own records, where it is a row and a column, from 1.

/** A grid with its rules. */
export interface Position {
  /** As in a `# rules:` line, such as `sudoku 3x3; anti-knight`. */
  rules: string;
  /** In reading order. 0 is a blank. */
  values: number[];
  /** The candidates of each cell that has pencil marks. */
  marks: (number[] | null)[];
}

export type Place = [row: number, column: number];

export interface Unit {
  unit: string;
  index: number;
}

export interface Candidate {
  cell: Place;
  value: number;
}

export interface Link extends Candidate {
  holds: boolean;
  /** Earlier links of the chain, from 1. */
  causes: number[];
  reason: string;
  units?: Unit[];
  pattern?: Candidate[];
  constraints?: number[];
}

export interface Step {
  technique: string;
  rating: number;
  message: string;
  units: Unit[];
  cells: Place[];
  pattern: Candidate[];
  placement: Candidate | null;
  eliminations: Candidate[];
  chains: Link[][];
  /** The positions among the puzzle's constraints, from 1, of those that it rests on. */
  constraints: number[];
  inner?: Step[];
  /** The marks before the step, by row. Inner steps have none. */
  candidates?: number[][][];
}

export interface Shape {
  order: number;
  name: string;
  svg: string;
  /** Between the grid and the edge of `svg`, in cells. */
  margin: number;
  legend: string;
  units: (Unit & { cells: number[] })[];
  constraints: { text: string; cells: number[] }[];
  /** Empty for very large grids. */
  peers: number[][];
  /** Whether cages leave less room for pencil marks. */
  crowded: boolean;
}

export type Level = "easy" | "medium" | "hard" | "diabolical";

export interface Rating {
  status: string;
  rating?: number;
  level?: Level;
  technique?: string | null;
}

export interface Explanation extends Rating {
  steps: Step[];
}

export interface Solution {
  status: "unique" | "multiple" | "unsolvable";
  /** Its rows. */
  solution: number[][] | null;
  /** The rules that the givens break, if any. */
  violations?: Check["violations"];
}

export interface Count {
  /** `at_least` means that the limit was reached. */
  status: "exact" | "at_least";
  count: number;
}

/** A given, or the position of a constraint, from 1. */
export type Clue = Candidate | { constraint: number };

export interface Audit {
  status: string;
  conflict?: Clue[];
  suspects?: Clue[];
  corrections?: (Clue & { instead: number })[];
  open?: Place[];
  add?: Candidate[];
  needless?: Clue[];
}

export interface Mending {
  record: Audit;
  paragraphs: string[];
  changes: { text: string; puzzle: Position }[];
}

export interface Verdict {
  status: string;
  /** The only one, or two of several. */
  solutions: number[][];
}

export interface Check {
  status: "valid" | "incomplete" | "invalid";
  violations: { message: string; cells: Place[] }[];
}

export interface Hint {
  /** `hint`, `mistakes`, `solved`, `at_least`, or why the puzzle has no hints. */
  status: string;
  where?: string;
  technique?: string;
  steps?: Step[];
  mistakes?: Place[];
  struck?: Candidate[];
}

export interface Advice {
  degrees: string[][];
  record: Hint;
}

export interface Source {
  name: string;
  rules: string;
  column: string;
  symbols: string;
  knownRulesOnly: boolean;
}

export interface Fault {
  message: string;
  excerpt: [before: string, fault: string, after: string] | null;
  /** The label of the option that settles it. */
  setting: string | null;
}

export interface Found {
  line: number;
  title: string | null;
  description: string | null;
  puzzle: Position;
  /** The puzzle with the pencil marks that came with it, where it needs none. */
  position: Position;
}

export interface Reading {
  count: number;
  record: Found | { fault: Fault } | null;
  notes: string[];
}

export interface Row {
  line: number;
  status: string;
  rating: number | null;
  level: string | null;
  detail: string;
}

export interface Run {
  index: number;
  rows: Row[];
  solutions: string;
  ratings: string;
}

export interface Kind {
  rules: string;
  /** Names with commas between them, such as `killer` or `thermo,kropki`. */
  variant: string;
  size: number;
  level: string;
  symmetry?: string;
}

export interface Design {
  title: string;
  paper: string;
  perPage: number | null;
  solutions: boolean;
}

type Pdf = Uint8Array<ArrayBuffer>;
type Game = { puzzle?: Position | undefined; position: Position };

export interface Requests {
  read: [{ source: Source; nth: number }, answer: Reading, progress: never];
  survey: [{ source: Source; part: number; parts: number }, answer: null, progress: Run];
  parse: [{ source: Partial<Source> }, answer: Position, progress: never];
  describe: [{ puzzle: Position }, answer: Shape, progress: never];
  svg: [{ puzzle: Position }, answer: string, progress: never];
  /** Without a puzzle, it reads one from the file. */
  solve: [{ puzzle?: Position }, answer: Solution, progress: never];
  count: [{ puzzle: Position; limit: number }, answer: Count, progress: never];
  judge: [{ puzzle: Position }, answer: Verdict, progress: never];
  audit: [{ puzzle: Position }, answer: Mending, progress: never];
  rate: [{ puzzle: Position; quick: boolean }, answer: Rating, progress: never];
  explain: [{ puzzle: Position; position?: Position }, answer: Explanation, progress: never];
  check: [Game, answer: Check, progress: never];
  fill: [Required<Game>, answer: Position, progress: never];
  hint: [Game, answer: Advice, progress: never];
  blank: [{ kind: Kind }, answer: Position, progress: never];
  generate: [{ kind: Partial<Kind>; seed: number }, answer: Position, progress: never];
  sheet: [{ puzzle: Position; design: Design }, answer: Pdf, progress: never];
  booklet: [
    { kind: Kind; seed: number; count: number; design: Design },
    answer: Pdf,
    progress: number,
  ];
}
