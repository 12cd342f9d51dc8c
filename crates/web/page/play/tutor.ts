// Hints in three degrees, and the whole solution.

import type { Picture } from "../board/picture";
import { Task } from "../controls/task";
import { button, fill, h } from "../dom";
import { ask } from "../engine/engine";
import { type Advice, type Shape, type Step, cellAt } from "../engine/protocol";
import { type Game, type Sheet, clear, place, setNote } from "../game/game";
import { capitalised, counted } from "../words";
import { cellsOf, cellsOfClues } from "./illustration";
import type { Script } from "./lesson";

const ASKING = ["Hint", "Which technique?", "Show the move"];

interface Host {
  redraw(): void;
  move(edit: (position: Sheet) => void): void;
  /** Without a script, it ends the lesson. */
  teach(script?: Script): void;
}

export class Tutor {
  private readonly more = button("", () => this.hint(), { className: "primary", title: "H" });
  private readonly text = h("div.stack", { ariaLive: "polite" });
  private readonly task = new Task();
  readonly element: HTMLElement;
  private advice: Advice | undefined;
  /** How many degrees have been given. */
  private degree = 0;

  constructor(
    private readonly game: Game,
    private readonly shape: Shape,
    private readonly host: Host,
  ) {
    const actions = h(
      "div.actions",
      {},
      this.more,
      button("Step by step", () => this.explain()),
    );
    this.element = h("section.card", { ariaLabel: "Hints" }, actions, this.task.element, this.text);
    this.forget();
  }

  /** A hint holds for one position only. */
  forget(): void {
    this.task.stop();
    [this.advice, this.degree] = [undefined, 0];
    this.show();
  }

  hint(): void {
    void this.task.run("Looking for the next step…", async (signal) => {
      const { puzzle, position } = this.game;
      this.advice ??= await ask("hint", { puzzle, position }, { signal });
      const { steps, struck } = this.advice.record;
      // Of a mistake, the first degree says all but the value that was struck.
      this.degree =
        steps || (struck && this.degree === 0)
          ? Math.min(this.degree + 1, ASKING.length)
          : ASKING.length;
      this.show();
      this.host.redraw();
      if (steps && this.degree === ASKING.length) this.teachMove(steps);
    });
  }

  /** Marks where the hint points. */
  point(picture: Picture): void {
    const { steps = [], mistakes = [] } = this.advice?.record ?? {};
    const { units = [], cells = [] } = steps[0] ?? {};
    const { order } = this.shape;
    picture.tint(
      mistakes.map((it) => cellAt(it, order)),
      "mistake",
    );
    picture.tint(
      units.length > 0 ? cellsOf(units, this.shape) : cells.map((it) => cellAt(it, order)),
      "unit",
    );
    picture.tint(cellsOfClues(steps[0] ?? {}, this.shape), "clue");
  }

  private show(): void {
    const { steps, struck, mistakes } = this.advice?.record ?? {};
    const isWhole = this.degree === ASKING.length;
    // The move itself is told by a lesson.
    const paragraphs = this.advice?.degrees[Math.min(this.degree, steps ? 2 : 3) - 1] ?? [];
    const mend = (position: Sheet): void => {
      for (const { cell, value } of struck ?? [])
        setNote(position, "marks", cellAt(cell, this.shape.order), value, true);
      for (const cell of struck ? [] : (mistakes ?? []))
        clear(this.game, position, cellAt(cell, this.shape.order), this.shape.peers);
    };
    const mending =
      isWhole &&
      mistakes &&
      button(struck ? "Put back" : "Erase mistakes", () => this.host.move(mend));
    fill(
      this.text,
      ...paragraphs.map((it) => h("p", {}, it)),
      mending && h("div.actions", {}, mending),
    );
    const asking = steps
      ? ASKING[Math.min(this.degree, 2)]
      : struck && !isWhole
        ? "Which one?"
        : ASKING[0];
    fill(this.more, asking);
  }

  private teachMove(steps: Step[]): void {
    const { order, peers } = this.shape;
    const apply = (position: Sheet): void => {
      for (const { eliminations, placement } of steps) {
        for (const { cell, value } of eliminations)
          setNote(position, "marks", cellAt(cell, order), value, false);
        if (placement) {
          const cell = cellAt(placement.cell, order);
          place(position, cell, placement.value, peers[cell]);
        }
      }
    };
    const actions = [
      button("Play it", () => this.host.move(apply), { className: "primary" }),
      this.closer(),
    ];
    this.host.teach({
      title: "The move",
      givens: this.game.puzzle.values,
      values: this.game.position.values,
      steps,
      actions,
    });
  }

  private explain(): void {
    void this.task.run("Working out every step…", async (signal) => {
      const { puzzle } = this.game;
      // A finished game is explained from its start.
      const position = this.game.position.values.includes(0) ? this.game.position : puzzle;
      const {
        status,
        steps,
        rating = 0,
        level = "",
      } = await ask("explain", { puzzle, position }, { signal });
      const closing =
        status === "rated"
          ? `Solved in ${counted(steps.length, "step")}. ${capitalised(level)}, rated ${rating.toFixed(1)}.`
          : `The next step is beyond these techniques: it is rated ${rating.toFixed(1)} or more.`;
      this.host.teach({
        title: "The solution",
        givens: puzzle.values,
        values: [...position.values],
        steps,
        closing,
        actions: [this.closer()],
      });
    });
  }

  private closer(): HTMLElement {
    return button("Close", () => this.host.teach(), { title: "Esc" });
  }
}
