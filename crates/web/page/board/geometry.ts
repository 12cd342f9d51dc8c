// Where marks stand, in lengths of one cell.

import type { Shape } from "../engine/protocol";

export type Point = [x: number, y: number];

export class Geometry {
  /** Marks in a row of their cell. */
  readonly across: number;
  /** The room for one mark. */
  readonly pitch: number;
  private readonly inset: Point;

  constructor(shape: Shape) {
    this.across = Math.ceil(Math.sqrt(shape.order));
    // A cage has its outline inside the cell, and its sum in the top corner.
    this.inset = shape.crowded ? [0.17, 0.26] : [0.05, 0.05];
    this.pitch = (1 - 2 * this.inset[0]) / this.across;
  }

  /** The middle of a corner mark, from its column and row among three of each. */
  corner([column, row]: Point): Point {
    const along = (inset: number, nth: number): number => 0.5 + (nth - 1) * (0.38 - inset * 0.7);
    return [along(this.inset[0], column), along(this.inset[1], row)];
  }

  /** The middle of the mark for `value`, within its cell. */
  mark(value: number): Point {
    const [column, row] = [(value - 1) % this.across, Math.floor((value - 1) / this.across)];
    return [this.inset[0] + (column + 0.5) * this.pitch, this.inset[1] + (row + 0.5) * this.pitch];
  }
}
