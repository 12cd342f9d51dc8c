// Where marks stand, in lengths of one cell.

import type { Shape } from "../engine/protocol";

export type Point = [x: number, y: number];

/** Where corner marks go in turn, among three rows of three: the corners, and then the sides. */
const SLOTS = [0, 2, 6, 8, 1, 7, 3, 5, 4];

export class Geometry {
  /** Marks in a row of their cell. */
  readonly across: number;
  /** The room for one mark. */
  readonly pitch: number;
  private readonly inset: Point;
  private readonly firstSlot: number;

  constructor(shape: Shape) {
    this.across = Math.ceil(Math.sqrt(shape.order));
    // A cage has its outline inside the cell, and its sum in the top corner.
    this.inset = shape.crowded ? [0.17, 0.26] : [0.05, 0.05];
    this.firstSlot = Number(shape.crowded);
    this.pitch = (1 - 2 * this.inset[0]) / this.across;
  }

  /** The middle of the `nth` corner mark of a cell. */
  corner(nth: number): Point {
    const slot = SLOTS[(nth + this.firstSlot) % SLOTS.length] ?? 0;
    const [column, row] = [slot % 3, Math.floor(slot / 3)];
    const along = (inset: number, line: number): number => 0.5 + (line - 1) * (0.38 - inset * 0.7);
    return [along(this.inset[0], column), along(this.inset[1], row)];
  }

  /** The middle of the mark for `value`, within its cell. */
  mark(value: number): Point {
    const [column, row] = [(value - 1) % this.across, Math.floor((value - 1) / this.across)];
    return [this.inset[0] + (column + 0.5) * this.pitch, this.inset[1] + (row + 0.5) * this.pitch];
  }
}
