// The games in the browser's storage. Each has a key of its own, so tabs do not overwrite each other's.
// Only the player deletes a game: when the storage is full, new ones wait in memory for room.

import type { Game } from "./game";
import { isGame } from "./validation";

/** Version 2 adds corner marks, colours and the level, which a game of version 1 simply lacks. */
const VERSION = 2;
const PREFIX = "grid.game.";
/** The key, in this tab's own storage, of the game that it shows. */
const CURRENT = "grid.current";

export interface Saved {
  game: Game;
  time: number;
}

export interface Shelf {
  /** The latest first. */
  games: Saved[];
  /** How many are damaged, or of a later version. They are left as they are. */
  unread: number;
}

/** The games that the browser would not take, by their ids. */
const unsaved = new Map<string, Saved>();

/** The storage may be forbidden or full. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function parse(text: string | null): Saved | undefined {
  const { version, game, time } = Object(attempt(() => JSON.parse(text ?? ""))) as Record<
    string,
    unknown
  >;
  return (version === 1 || version === VERSION) && isGame(game)
    ? { game, time: Number(time) }
    : undefined;
}

function write({ game, time }: Saved): void {
  unsaved.set(game.id, { game, time });
  attempt(() => {
    localStorage.setItem(PREFIX + game.id, JSON.stringify({ version: VERSION, time, game }));
    unsaved.delete(game.id);
  });
}

export function shelf(): Shelf {
  const keys =
    attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  const stored = keys.flatMap((key) => parse(localStorage.getItem(key)) ?? []);
  const all = [...stored.filter(({ game }) => isSaved(game.id)), ...unsaved.values()];
  const games = all.toSorted((a, b) => b.time - a.time);
  return { games, unread: keys.length - stored.length };
}

/** The latest form of the game with this `id`, from whichever tab. */
export function findGame(id: string): Game | undefined {
  return (unsaved.get(id) ?? attempt(() => parse(localStorage.getItem(PREFIX + id))))?.game;
}

/** The game that this tab last showed, or else the latest. */
export function currentGame({ games }: Shelf): Game | undefined {
  const id = attempt(() => sessionStorage.getItem(CURRENT));
  return (games.find(({ game }) => game.id === id) ?? games[0])?.game;
}

export function saveGame(game: Game): void {
  write({ game, time: Date.now() });
  attempt(() => sessionStorage.setItem(CURRENT, game.id));
}

/** Whether the browser took the last save of the game with this `id`. */
export function isSaved(id: string): boolean {
  return !unsaved.has(id);
}

/** Whether closing this tab would lose a game. */
export function hasUnsavedGames(): boolean {
  return unsaved.size > 0;
}

/** Deletes a game, and gives its room to those that wait for some. */
export function deleteGame(id: string): void {
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
  for (const saved of Array.from(unsaved.values())) write(saved);
}

/** Calls `changed` for each game that another tab saves or deletes. */
export function watchGames(changed: (id: string) => void): void {
  window.addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) changed(key.slice(PREFIX.length));
  });
}
