// What an audit finds in a puzzle that has no solution or several, and the changes that it suggests.

import type { Picture } from "../board/picture";
import { Task } from "../controls/task";
import { button, fill, h } from "../dom";
import { ask } from "../engine/engine";
import { type Audit, type Clue, type Position, type Shape, cellAt } from "../engine/protocol";

/** While givens are typed, an audit waits for so long a pause. */
const TYPING_MS = 700;
/** More changes than this are no help in choosing one. */
const MOST_CHANGES = 8;

interface Host {
  redraw(): void;
  /** Takes `puzzle` in place of the one that was audited. */
  mend(puzzle: Position): void;
}

export class Mender {
  private readonly task = new Task();
  private readonly text = h("div.stack");
  readonly element = h(
    "section.card",
    { ariaLabel: "Mend it", hidden: true },
    h("h2", {}, "Mend it"),
    this.task.element,
    this.text,
  );
  private record: Audit | undefined;
  private waiting: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly shape: Shape,
    private readonly host: Host,
  ) {}

  audit(puzzle: Position, isTyping: boolean): void {
    const work = async (signal: AbortSignal): Promise<void> => {
      this.element.hidden = false;
      const { record, paragraphs, changes } = await ask("audit", { puzzle }, { signal });
      const buttons = changes
        .slice(0, MOST_CHANGES)
        .map((it) => button(it.text, () => this.host.mend(it.puzzle)));
      buttons[0]?.classList.add("primary");
      fill(this.text, ...paragraphs.map((it) => h("p", {}, it)), h("div.actions", {}, ...buttons));
      this.record = record;
      this.host.redraw();
    };
    this.waiting = setTimeout(
      () => void this.task.run("Looking for what to change…", work),
      isTyping ? TYPING_MS : 0,
    );
  }

  forget(): void {
    clearTimeout(this.waiting);
    this.task.stop();
    fill(this.text);
    [this.record, this.element.hidden] = [undefined, true];
  }

  /** Marks the places that the audit names. */
  point(picture: Picture): void {
    const {
      conflict = [],
      suspects = [],
      corrections = [],
      open = [],
      add = [],
    } = this.record ?? {};
    const { order, constraints } = this.shape;
    const cellsOf = (clue: Clue): number[] =>
      "cell" in clue ? [cellAt(clue.cell, order)] : (constraints[clue.constraint - 1]?.cells ?? []);
    picture.tint(conflict.flatMap(cellsOf), "clue");
    picture.tint((corrections.length > 0 ? corrections : suspects).flatMap(cellsOf), "mistake");
    // Where most cells are open, marking them says nothing.
    if (open.length * 2 < order * order)
      picture.tint(
        open.map((it) => cellAt(it, order)),
        "differs",
      );
    for (const { cell, value } of add)
      picture.accent({ cell: cellAt(cell, order), value }, "placed");
  }
}
