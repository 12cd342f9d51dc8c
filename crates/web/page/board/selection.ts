// The cells that the player has chosen, by pointer or by keys.

import { keyOf } from "../controls/keys";
import type { Board } from "./board";

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A drag takes in a cell only this near its middle, in cells. So a tap may slip, and a drag go diagonally. */
const REACH = 0.36;

export class Selection {
  readonly cells = new Set<number>();
  /** The one cell that the Tab key stops at. */
  private cursor = 0;
  /** Where the pointer went down, while it is down. */
  private start: { x: number; y: number } | undefined;

  constructor(
    private readonly board: Board,
    private readonly order: number,
    private readonly onChange: () => void,
  ) {
    const { element, cells } = board;
    const under = (event: PointerEvent): number =>
      cells.indexOf(document.elementFromPoint(event.clientX, event.clientY) as HTMLElement);
    cells.forEach((cell, index) => (cell.tabIndex = index === 0 ? 0 : -1));
    element.addEventListener("pointerdown", (event) => {
      this.start = event.button === 0 ? { x: event.clientX, y: event.clientY } : undefined;
      if (this.start) this.choose(under(event), event.shiftKey || event.ctrlKey || event.metaKey);
    });
    element.addEventListener("pointermove", (event) => {
      if (event.buttons === 0) this.start = undefined;
      const [cell, { clientX, clientY }] = [this.start ? under(event) : -1, event];
      const box = cells[cell]?.getBoundingClientRect();
      if (!this.start || !box || cell === this.cursor) return;
      const cellsFrom = (x: number, y: number): number =>
        Math.max(Math.abs(clientX - x), Math.abs(clientY - y)) / box.width;
      const isNearMiddle = cellsFrom(box.x + box.width / 2, box.y + box.height / 2) < REACH;
      if (isNearMiddle && cellsFrom(this.start.x, this.start.y) > REACH) this.choose(cell, true);
    });
    element.addEventListener("focusin", () => {
      if (this.cells.size === 0) this.choose(this.cursor, false);
    });
  }

  /** Whether the key was one that selects. */
  press(event: KeyboardEvent): boolean {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const { order, cursor } = this;
    const [row, column] = [Math.floor(cursor / order), cursor % order];
    const move = MOVES[key];
    const hasControl = ctrlKey || metaKey;
    if (hasControl && keyOf(event) === "a") {
      for (const cell of this.board.cells.keys()) this.cells.add(cell);
      this.onChange();
    } else if (move) {
      const next = ((row + move[0] + order) % order) * order + ((column + move[1] + order) % order);
      this.choose(this.cells.size > 0 ? next : cursor, shiftKey || hasControl);
    } else if (key === "Home" || key === "End") {
      this.choose(row * order + (key === "Home" ? 0 : order - 1), false);
    } else if (key === "Escape") {
      this.cells.clear();
      this.onChange();
    } else {
      return false;
    }
    return true;
  }

  /** Moves by so many cells in reading order. After the last it stays, and selects nothing. */
  advance(by: number): void {
    const [isPastEnd, last] = [this.cells.size === 0, this.order ** 2 - 1];
    if (this.cells.size > 1 || (isPastEnd && by > 0)) return;
    if (this.cursor + by <= last)
      return this.choose(isPastEnd ? this.cursor : Math.max(this.cursor + by, 0), false);
    this.cells.clear();
    this.onChange();
  }

  /** Gives the keys back to the board. */
  focus(): void {
    this.board.cells[this.cursor]?.focus({ preventScroll: true });
  }

  choose(cell: number, isAdded: boolean): void {
    const [from, to] = [this.board.cells[this.cursor], this.board.cells[cell]];
    if (!from || !to) return;
    if (!isAdded) this.cells.clear();
    this.cells.add(cell);
    this.cursor = cell;
    from.tabIndex = -1;
    to.tabIndex = 0;
    to.focus({ preventScroll: true });
    this.onChange();
  }
}
