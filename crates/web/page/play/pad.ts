// A player's values, marks and colours, by buttons or by keys.

import { button, fill, h } from "../dom";
import type { Shape } from "../engine/protocol";
import { type Game, type Layer, type Sheet, clear, place, redo, setNote, undo } from "../game/game";
import { digitOf, isOnControl, keyOf } from "../controls/keys";

/** Two digits typed within this time are one value, where the grid has such values. */
const NUMBER_MS = 900;
/** The style sheet has so many colours. */
const COLOURS = 9;

/** What a digit writes, in SudokuPad's order and with its keys. */
const MODES = [
  { layer: "values", name: "Digit", key: "z", title: "Z" },
  { layer: "corners", name: "Corner", key: "x", title: "X, or Shift with a digit" },
  { layer: "marks", name: "Centre", key: "c", title: "C, or Ctrl with a digit" },
  { layer: "colours", name: "Colour", key: "v", title: "V, or Ctrl and Shift with a digit" },
] as const;
type Mode = Layer | "values";

export interface Host {
  readonly selected: Set<number>;
  /** Whether it changed anything. */
  move(edit: (position: Sheet) => void): boolean;
  changed(): void;
  /** Moves the selection by so many cells in reading order. */
  advance(by: number): void;
  fillMarks(): void;
}

export class Pad {
  readonly element: HTMLElement;
  private readonly digits: HTMLButtonElement[];
  private readonly modes = MODES.map(({ layer, name, title }) =>
    button(name, () => this.choose(layer), { title }),
  );
  private readonly undoing = button("Undo", () => this.travel(undo), { title: "Ctrl+Z" });
  private readonly redoing = button("Redo", () => this.travel(redo), { title: "Ctrl+Y" });
  private mode: Mode = "values";
  private typed: { value: number; time: number; cells: string; hasMoved: boolean } | undefined;

  constructor(
    private readonly game: Game,
    private readonly shape: Shape,
    private readonly host: Host,
  ) {
    this.digits = Array.from({ length: shape.order }, (_, nth) =>
      button("", () => this.enter(nth + 1), { ariaLabel: `${nth + 1}` }),
    );
    this.digits
      .slice(0, COLOURS)
      .forEach((it, nth) => it.style.setProperty("--colour", `var(--colour-${nth + 1})`));
    const erasing = button("Erase", () => this.erase(), { title: "Backspace" });
    const filling = button("Fill", () => host.fillMarks(), {
      ariaLabel: "Fill marks",
      title: "Mark every blank (F)",
    });
    this.element = h(
      "section.pad",
      { ariaLabel: "Entry" },
      h("div.digits", {}, ...this.digits),
      h("div.tools", {}, ...this.modes, filling, erasing, this.undoing, this.redoing),
    );
    this.choose("values");
  }

  refresh(): void {
    const { position, past, future } = this.game;
    this.digits.forEach((digit, nth) => {
      const left = this.shape.order - position.values.filter((value) => value === nth + 1).length;
      fill(digit, `${nth + 1}`, h("small", { title: "Left to place" }, left > 0 ? `${left}` : "✓"));
    });
    this.undoing.ariaDisabled = `${past.length === 0}`;
    this.redoing.ariaDisabled = `${future.length === 0}`;
  }

  /** Writes a whole `value` in the chosen mode, or erases for 0. */
  enter(value: number): void {
    if (value === 0) this.erase();
    else if (value <= this.shape.order) this.write(value, this.mode);
  }

  /** Whether the key was one that writes. */
  press(event: KeyboardEvent): boolean {
    const [key, digit] = [keyOf(event), digitOf(event)];
    const [hasControl, chosen] = [
      event.ctrlKey || event.metaKey,
      MODES.find((it) => it.key === key),
    ];
    if (digit) {
      const held = MODES[Number(digit.isShifted) + 2 * Number(hasControl)]?.layer;
      this.type(digit.value, held && held !== "values" ? held : this.mode, event.timeStamp);
    } else if (hasControl) {
      if (key !== "z" && key !== "y") return false;
      this.travel(key === "y" || event.shiftKey ? redo : undo);
    } else if (key === "backspace" || key === "delete") this.erase();
    else if (key === " " && !isOnControl(event)) {
      const next = (MODES.findIndex((it) => it.layer === this.mode) + 1) % MODES.length;
      this.choose(MODES[next]?.layer ?? "values");
    } else if (chosen) this.choose(chosen.layer);
    else if (key === "f") this.host.fillMarks();
    else return false;
    return true;
  }

  private get open(): number[] {
    return [...this.host.selected].filter((cell) => !this.game.puzzle.values[cell]);
  }

  private choose(mode: Mode): void {
    this.mode = this.element.dataset.mode = mode;
    this.modes.forEach((it, nth) => (it.ariaPressed = `${MODES[nth]?.layer === mode}`));
  }

  private travel(direction: (game: Game) => void): void {
    this.typed = undefined;
    direction(this.game);
    this.host.changed();
  }

  private type(digit: number, mode: Mode, time: number): void {
    const [last, cells] = [this.typed, `${[...this.host.selected]} ${mode}`];
    const most = mode === "colours" ? COLOURS : this.shape.order;
    let value = digit;
    if (last?.cells === cells && time - last.time < NUMBER_MS && last.value * 10 + digit <= most) {
      value += last.value * 10;
      if (last.hasMoved) this.travel(undo);
    }
    if (value === 0) this.erase();
    else if (value <= most) this.typed = { value, time, cells, hasMoved: this.write(value, mode) };
  }

  /** What all the chosen cells have already is taken away. */
  private write(value: number, mode: Mode): boolean {
    this.typed = undefined;
    return this.host.move((position) => {
      if (mode === "values") {
        const isThere = this.open.every((cell) => position.values[cell] === value);
        for (const cell of this.open) {
          clear(this.game, position, cell, this.shape.peers);
          if (!isThere) place(position, cell, value, this.shape.peers[cell]);
        }
      } else if (mode !== "colours" || value <= COLOURS) {
        const cells = [...this.host.selected].filter(
          (it) => mode === "colours" || !position.values[it],
        );
        const isThere = cells.every((cell) => position[mode]?.[cell]?.includes(value));
        for (const cell of cells) setNote(position, mode, cell, value, !isThere);
      }
    });
  }

  /** Erases the notes of the chosen mode; if there are none, values and marks; and then colours. */
  private erase(): void {
    this.typed = undefined;
    const entries = (position: Sheet): void => {
      for (const cell of this.open) clear(this.game, position, cell, this.shape.peers);
    };
    const notes = (layer: Layer): boolean =>
      this.host.move(({ [layer]: cells }) => {
        if (cells) for (const cell of this.host.selected) cells[cell] = null;
      });
    if (this.mode !== "values" && notes(this.mode)) return;
    if (this.mode !== "colours" && !this.host.move(entries)) notes("colours");
  }
}
