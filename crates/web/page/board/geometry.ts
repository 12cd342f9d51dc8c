// Where marks stand, in lengths of one cell.

import type { Shape } from "../engine/protocol";

export type Point = [x: number, y: number];

export class Geometry {
  /** Marks in a row of their cell. */
  readonly across: number;
  /** The room for one mark. */
  readonly pitch: number;
  private readonly corner: Point;

  constructor(shape: Shape) {
    // A cage has its outline inside the cell, and its sum in the top corner.
    this.across = Math.ceil(Math.sqrt(shape.order));
    this.corner = shape.crowded ? [0.17, 0.26] : [0.05, 0.05];
    this.pitch = (1 - 2 * this.corner[0]) / this.across;
  }

  /** The middle of the mark for `value`, within its cell. */
  mark(value: number): Point {
    const [column, row] = [(value - 1) % this.across, Math.floor((value - 1) / this.across)];
    return [
      this.corner[0] + (column + 0.5) * this.pitch,
      this.corner[1] + (row + 0.5) * this.pitch,
    ];
  }
}
