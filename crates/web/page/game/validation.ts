// Stored games and links can be damaged. The libraries check the rules; this checks the rest.

import type { Position } from "../engine/protocol";
import type { Game } from "./game";

type Test = (value: unknown) => boolean;

function isList(value: unknown, test: Test): value is unknown[] {
  return Array.isArray(value) && value.every((item) => test(item));
}

const isText: Test = (value) => typeof value === "string";
const isMarks: Test = (value) => value === null || isList(value, Number.isInteger);
const isEntry: Test = (value) =>
  Array.isArray(value) &&
  Number.isInteger(value[0]) &&
  value.length > 1 &&
  value.slice(1).every(isMarks);

export function isPosition(value: unknown): value is Position {
  const {
    rules,
    values,
    marks,
    corners = marks,
    colours = marks,
  } = Object(value) as Record<string, unknown>;
  return (
    isText(rules) &&
    isList(values, Number.isInteger) &&
    [marks, corners, colours].every((it) => isList(it, isMarks) && it.length === values.length)
  );
}

export function isGame(value: unknown): value is Game {
  const game = Object(value) as Record<string, unknown>;
  const { puzzle, position } = game;
  if (!isPosition(puzzle) || !isPosition(position)) return false;
  const isChange: Test = (change) =>
    Array.isArray(change) &&
    Number.isInteger(change[0]) &&
    change[0] in puzzle.values &&
    isEntry(change[1]) &&
    isEntry(change[2]);
  return (
    position.rules === puzzle.rules &&
    position.values.length === puzzle.values.length &&
    puzzle.values.every((given, cell) => given === 0 || position.values[cell] === given) &&
    [game.id, game.title, game.description, game.level ?? ""].every(isText) &&
    isList(game.notes, isText) &&
    typeof game.isDraft === "boolean" &&
    Number.isInteger(game.seconds) &&
    [game.past, game.future].every((moves) => isList(moves, (move) => isList(move, isChange)))
  );
}
