// Plain pencil marks, on a canvas. As elements, those of a large grid would take seconds to lay out.

import { h } from "../dom";
import type { Geometry, Point } from "./geometry";

/** Greys that the style sheet inverts for a dark page. */
const [INK, STRONG_INK] = ["#5a5a5a", "#000"];
/** Marks of fewer pixels are a blur, and not worth drawing. */
const LEAST_PIXELS = 3;
/** The size of a centre or corner mark, in cells. */
const SIZE = 0.26;
/** A line of centre marks holds so many. */
const MOST_IN_LINE = 5;
export interface Notes {
  centre: number[];
  corners: number[];
  /** Whether each centre mark has a place of its own, as arrows and large grids need. */
  isSpread: boolean;
  /** A value to draw in bold. */
  stressed: number;
}

export class Marks {
  readonly element = h("canvas", { ariaHidden: "true" });
  private readonly notes: Notes[] = [];

  constructor(
    private readonly order: number,
    private readonly geometry: Geometry,
  ) {
    new ResizeObserver(() => this.resize()).observe(this.element);
  }

  set(cell: number, notes: Notes): void {
    this.notes[cell] = notes;
    this.draw(cell);
  }

  private resize(): void {
    // Twice the pixels at least, for a player who zooms in.
    const side =
      Math.ceil((this.element.clientWidth * Math.max(devicePixelRatio, 2)) / this.order) *
      this.order;
    if (side === 0 || (side === this.element.width && side === this.element.height)) return;
    this.element.width = this.element.height = side;
    this.notes.forEach((_, cell) => this.draw(cell));
  }

  private draw(cell: number): void {
    const { order, geometry, element } = this;
    const [pen, side, notes] = [element.getContext("2d"), element.width / order, this.notes[cell]];
    if (!pen || !notes) return;
    const [left, top] = [(cell % order) * side, Math.floor(cell / order) * side];
    const write = (value: number, [x, y]: Point, share: number, style = ""): void => {
      const [size, isStressed] = [side * share, value === notes.stressed];
      if (size < LEAST_PIXELS) return;
      const font = `${style} ${isStressed ? "bold" : ""} ${size}px system-ui, sans-serif`;
      Object.assign(pen, { font, fillStyle: isStressed ? STRONG_INK : INK, textAlign: "center" });
      pen.fillText(`${value}`, left + x * side, top + y * side + size * 0.36);
    };
    pen.clearRect(left, top, side, side);
    const [{ centre, corners, isSpread }, small] = [
      notes,
      geometry.pitch * (0.98 - 0.17 * `${order}`.length),
    ];
    const across = Math.ceil(centre.length / Math.ceil(centre.length / MOST_IN_LINE));
    centre.forEach((value, nth) => {
      if (isSpread) return write(value, geometry.mark(value), small);
      const [line, lines] = [Math.floor(nth / across), Math.ceil(centre.length / across)];
      const count = Math.min(across, centre.length - line * across);
      const x = 0.5 + ((nth % across) - (count - 1) / 2) * SIZE * 0.6;
      write(value, [x, 0.52 + (line - (lines - 1) / 2) * SIZE * 0.95], SIZE);
    });
    corners.forEach((value, nth) => {
      write(value, geometry.corner(nth), Math.min(SIZE, small * 1.2), isSpread ? "italic" : "");
    });
  }
}
