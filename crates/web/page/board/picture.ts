// What a board shows.

import type { Sheet } from "../game/game";

/** Each is a class of the style sheet. */
export type Tint =
  "selected" | "peer" | "same" | "conflict" | "mistake" | "unit" | "clue" | "focus" | "differs";
export type Accent = "pattern" | "on" | "off" | "struck" | "placed";

export interface Spot {
  cell: number;
  value: number;
}

export interface Arrow {
  from: Spot;
  to: Spot;
  /** Whether it makes its target true. */
  holds: boolean;
  isCurrent: boolean;
}

export class Picture {
  readonly tints = new Map<number, Set<Tint>>();
  readonly accents = new Map<number, Map<number, Accent>>();
  readonly arrows: Arrow[] = [];
  /** Whether centre marks are written side by side, as players do, and not each in its own place. */
  isHandwritten = false;
  /** A value whose marks stand out. */
  stressed = 0;

  constructor(
    readonly givens: number[],
    readonly position: Omit<Sheet, "rules">,
  ) {}

  tint(cells: Iterable<number>, tint: Tint): this {
    for (const cell of cells)
      this.tints.set(cell, (this.tints.get(cell) ?? new Set<Tint>()).add(tint));
    return this;
  }

  /** A later accent replaces an earlier one. */
  accent({ cell, value }: Spot, accent: Accent): void {
    this.accents.set(
      cell,
      (this.accents.get(cell) ?? new Map<number, Accent>()).set(value, accent),
    );
  }
}
