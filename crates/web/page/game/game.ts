// A puzzle, the player's position, and the moves between them. It knows no rules.

import type { Found, Position } from "../engine/protocol";

type Notes = number[] | null;

/** A position with the notes that only the player reads. Its `marks` are the centre marks. */
export interface Sheet extends Position {
  corners?: Notes[];
  colours?: Notes[];
}

export type Layer = "marks" | "corners" | "colours";
export type Entry = [value: number, marks: Notes, corners?: Notes, colours?: Notes];
export type Move = [cell: number, before: Entry, after: Entry][];

/** The history is saved at every move, so it must stay small. */
const MOST_MOVES = 500;

export interface Game {
  id: string;
  title: string;
  /** The rules in the setter's words. */
  description: string;
  notes: string[];
  puzzle: Position;
  position: Sheet;
  /** Once it has been rated. */
  level?: string;
  /** Whether the player is still typing the givens, into `position`. */
  isDraft: boolean;
  past: Move[];
  future: Move[];
  seconds: number;
}

export function newGame(puzzle: Position, rest: Partial<Game> = {}): Game {
  const position = structuredClone(puzzle);
  return {
    id: Math.random().toString(36).slice(2),
    title: "",
    description: "",
    notes: [],
    puzzle,
    position,
    isDraft: false,
    past: [],
    future: [],
    seconds: 0,
    ...rest,
  };
}

/** `name` serves if the record has no title of its own. */
export function gameOf(found: Found, name: string, notes: string[]): Game {
  const { puzzle, position, title, description } = found;
  return newGame(puzzle, { position, title: title ?? name, description: description ?? "", notes });
}

/** A game in which the givens of `puzzle` can be changed. */
export function draftOf(puzzle: Position, rest: Partial<Game> = {}): Game {
  const empty = {
    ...puzzle,
    values: puzzle.values.map(() => 0),
    marks: puzzle.marks.map(() => null),
  };
  return newGame(empty, { ...rest, position: structuredClone(puzzle), isDraft: true });
}

/** The player's position in `game`, on the givens and rules of its mended `puzzle`. */
export function carriedOver(game: Game, puzzle: Position): Sheet {
  const position = { ...structuredClone(game.position), rules: puzzle.rules };
  puzzle.values.forEach((given, cell) => {
    if (given !== game.puzzle.values[cell]) place(position, cell, given);
  });
  return position;
}

/** Whether `game` is `wanted`, played on: it has the same puzzle, and began at the same position. */
export function continues(game: Game, wanted: Game): boolean {
  if (game.isDraft || wanted.isDraft || !isSame(game.puzzle, wanted.puzzle)) return false;
  const start = structuredClone(game);
  while (start.past.length > 0) undo(start);
  // With its first moves forgotten, it is taken to have begun with the givens.
  const first = game.past.length < MOST_MOVES ? start.position : game.puzzle;
  return first.values.every((_, cell) =>
    isSame(entryOf(first, cell), entryOf(wanted.position, cell)),
  );
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The givens, as far as they have been typed. */
export function puzzleOf(game: Game): Position {
  return game.isDraft ? game.position : game.puzzle;
}

function entryOf({ values, marks, corners, colours }: Sheet, cell: number): Entry {
  return [values[cell] ?? 0, marks[cell] ?? null, corners?.[cell] ?? null, colours?.[cell] ?? null];
}

/** A layer of notes takes room only once it is used. */
function putNotes(position: Sheet, layer: Layer, cell: number, notes: Notes): void {
  if (notes || position[layer]) (position[layer] ??= position.values.map(() => null))[cell] = notes;
}

function put(
  position: Sheet,
  cell: number,
  [value, marks, corners = null, colours = null]: Entry,
): void {
  position.values[cell] = value;
  putNotes(position, "marks", cell, marks);
  putNotes(position, "corners", cell, corners);
  putNotes(position, "colours", cell, colours);
}

/** Makes one move of whatever `edit` does to a copy of the position. A given can only be coloured. */
export function play(game: Game, edit: (position: Sheet) => void): boolean {
  const next = structuredClone(game.position);
  edit(next);
  const move: Move = [];
  game.puzzle.values.forEach((given, cell) => {
    const [before, edited] = [entryOf(game.position, cell), entryOf(next, cell)];
    const after: Entry = given === 0 ? edited : [given, null, null, edited[3] ?? null];
    if (!isSame(before, after)) {
      move.push([cell, before, after]);
      put(game.position, cell, after);
    }
  });
  if (move.length === 0) return false;
  game.past = [...game.past.slice(1 - MOST_MOVES), move];
  game.future = [];
  return true;
}

export function undo(game: Game): void {
  const move = game.past.pop();
  for (const [cell, before] of move ?? []) put(game.position, cell, before);
  if (move) game.future.push(move);
}

export function redo(game: Game): void {
  const move = game.future.pop();
  for (const [cell, , after] of move ?? []) put(game.position, cell, after);
  if (move) game.past.push(move);
}

export function setNote(
  position: Sheet,
  layer: Layer,
  cell: number,
  value: number,
  isOn: boolean,
): void {
  const others = (position[layer]?.[cell] ?? []).filter((note) => note !== value);
  const notes = isOn ? [...others, value].toSorted((a, b) => a - b) : others;
  putNotes(position, layer, cell, notes.length > 0 ? notes : null);
}

/** Writes `value`, and strikes it from the marks of the cell's `peers`. */
export function place(position: Sheet, cell: number, value: number, peers: number[] = []): void {
  put(position, cell, [value, null, null, position.colours?.[cell] ?? null]);
  for (const peer of peers) {
    setNote(position, "marks", peer, value, false);
    setNote(position, "corners", peer, value, false);
  }
}

/** Empties `cell`, and gives back the marks that its value had struck, where no other peer has it. */
export function clear(game: Game, position: Sheet, cell: number, peers: number[][]): void {
  const [value] = entryOf(position, cell);
  place(position, cell, 0);
  const wrote = (move: Move): boolean =>
    move.some(([at, before, after]) => at === cell && before[0] !== value && after[0] === value);
  for (const [peer, [, marks, corners]] of (value && game.past.findLast(wrote)) || []) {
    const isFree =
      !position.values[peer] && !peers[peer]?.some((it) => position.values[it] === value);
    if (!peers[cell]?.includes(peer) || !isFree) continue;
    if (marks?.includes(value)) setNote(position, "marks", peer, value, true);
    if (corners?.includes(value)) setNote(position, "corners", peer, value, true);
  }
}
