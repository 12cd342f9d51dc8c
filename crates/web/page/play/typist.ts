// Typing givens one after another, as they are read.

import { button, h } from "../dom";
import type { Shape } from "../engine/protocol";
import { type Game, place, redo, undo } from "../game/game";
import { digitOf, isOnControl } from "../controls/keys";
import type { Host } from "./pad";

/** These end a value of one digit that a second digit could have followed. */
const SEPARATORS = new Set([" ", ",", "Enter"]);

export class Typist {
  readonly element: HTMLElement;
  private readonly undoing = button("Undo", () => this.travel(undo), { title: "Ctrl+Z" });
  private readonly redoing = button("Redo", () => this.travel(redo), { title: "Ctrl+Y" });
  /** A digit that may be the first of two, and the cells that it was typed into. */
  private pending: { value: number; cells: string; hasMoved: boolean } | undefined;

  constructor(
    private readonly game: Game,
    private readonly shape: Shape,
    private readonly host: Host,
  ) {
    const digits = Array.from({ length: shape.order }, (_, nth) =>
      button(`${nth + 1}`, () => this.enter(nth + 1)),
    );
    const blank = button("Blank", () => this.enter(0), { title: "A dot, or 0" });
    const erasing = button("Erase", () => this.eraseBackwards(), { title: "Backspace" });
    this.element = h(
      "section.pad",
      { ariaLabel: "Entry" },
      h("div.digits", {}, ...digits),
      h("div.tools", {}, blank, erasing, this.undoing, this.redoing),
    );
  }

  refresh(): void {
    this.undoing.ariaDisabled = `${this.game.past.length === 0}`;
    this.redoing.ariaDisabled = `${this.game.future.length === 0}`;
  }

  /** Writes a whole `value`, or a blank for 0, and moves on. */
  enter(value: number): void {
    this.finish();
    if (value > this.shape.order) return;
    this.write(value);
    this.host.advance(1);
  }

  /** Whether the key was one that writes. */
  press(event: KeyboardEvent): boolean {
    const [{ key }, digit] = [event, digitOf(event)];
    if (event.ctrlKey || event.metaKey) {
      if (!/^[zy]$/i.test(key)) return false;
      this.travel(/y/i.test(key) || event.shiftKey ? redo : undo);
    } else if (digit) this.type(digit.value);
    else if (key === ".") this.enter(0);
    else if (SEPARATORS.has(key) && !isOnControl(event)) this.finish();
    else if (key === "Backspace") this.eraseBackwards();
    else if (key === "Delete") this.write(0);
    else return false;
    return true;
  }

  private get cells(): string {
    return [...this.host.selected].join();
  }

  private type(digit: number): void {
    const { pending } = this;
    const isSecond =
      pending?.cells === this.cells && pending.value * 10 + digit <= this.shape.order;
    if (isSecond) {
      // The two digits make one move.
      if (pending.hasMoved) undo(this.game);
      this.pending = undefined;
      this.enter(pending.value * 10 + digit);
      this.host.changed();
    } else if (digit > 0 && digit * 10 <= this.shape.order) {
      this.finish();
      this.pending = { value: digit, cells: this.cells, hasMoved: this.write(digit) };
    } else this.enter(digit);
  }

  /** Moves on from a digit that no second one has followed. */
  private finish(): void {
    if (this.pending?.cells === this.cells) this.host.advance(1);
    this.pending = undefined;
  }

  private write(value: number): boolean {
    this.pending = undefined;
    return this.host.move((position) => {
      for (const cell of this.host.selected) place(position, cell, value);
    });
  }

  /** Erases the chosen cells, or if they are empty, the one before. */
  private eraseBackwards(): void {
    if (this.write(0)) return;
    this.host.advance(-1);
    this.write(0);
  }

  private travel(direction: (game: Game) => void): void {
    this.pending = undefined;
    direction(this.game);
    this.host.changed();
  }
}
