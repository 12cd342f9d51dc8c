// What the page can ask of `src/lib.rs`. A cell is a place in reading order, from 0, except in the
// command's own records, where it is a row and a column, from 1.

export interface Position {
  rules: string;
  /** 0 is a blank. */
  values: number[];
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

export interface Rating {
  status: string;
  rating?: number;
  level?: string;
  technique?: string | null;
}

export interface Verdict {
  status: string;
  /** The only one, or two of several. */
  solutions: number[][];
}

export interface Check {
  status: string;
  violations: { message: string; cells: Place[] }[];
}

export interface Advice {
  degrees: string[][];
  record: { status: string; steps?: Step[]; mistakes?: Place[]; struck?: Candidate[] };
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
  variant: string;
  size: number;
  level: string;
}

export interface Design {
  title: string;
  paper: string;
  perPage: number | null;
  solutions: boolean;
}

type Pdf = Uint8Array<ArrayBuffer>;
type Game = { puzzle: Position; position: Position };

export interface Requests {
  read: [{ source: Source; nth: number }, answer: Reading, progress: never];
  survey: [{ source: Source; part: number; parts: number }, answer: null, progress: Run];
  describe: [{ puzzle: Position }, answer: Shape, progress: never];
  judge: [{ puzzle: Position }, answer: Verdict, progress: never];
  rate: [{ puzzle: Position }, answer: Rating, progress: never];
  explain: [{ puzzle: Position }, answer: Rating & { steps: Step[] }, progress: never];
  check: [Game, answer: Check, progress: never];
  fill: [Game, answer: Position, progress: never];
  hint: [Game, answer: Advice, progress: never];
  blank: [{ kind: Kind }, answer: Position, progress: never];
  generate: [{ kind: Kind; seed: number }, answer: Position, progress: never];
  sheet: [{ puzzle: Position; design: Design }, answer: Pdf, progress: never];
  booklet: [
    { kind: Kind; seed: number; count: number; design: Design },
    answer: Pdf,
    progress: number,
  ];
}

export interface ToWorker {
  module: WebAssembly.Module;
  name: keyof Requests;
  request: unknown;
  file: Blob | undefined;
}

export type FromWorker = { progress: unknown } | { answer: unknown } | { error: string };

/** Such a request is answered with a PDF, by a larger module. */
export function isPrinting(name: keyof Requests): boolean {
  return name === "sheet" || name === "booklet";
}

export function cellAt([row, column]: Place, order: number): number {
  return (row - 1) * order + column - 1;
}
