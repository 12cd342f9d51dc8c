// Whether a puzzle has one solution, and how hard it is.

import { Board } from "../board/board";
import { Picture } from "../board/picture";
import { Task } from "../controls/task";
import { fill, h } from "../dom";
import { ask } from "../engine/engine";
import type { Position, Rating, Shape } from "../engine/protocol";
import { capitalised, cellName, counted } from "../words";

/** Of the cells where two solutions differ, so many are named. */
const MOST_NAMED = 12;

interface Host {
  judged(puzzle: Position, status: string): void;
  rated(level: string | undefined): void;
}

export class VerdictPanel {
  private readonly headline = h("p.verdict", { role: "status" });
  private readonly task = new Task();
  readonly element = h("div", {}, this.headline, this.task.element);
  /** Two solutions, if there are several. */
  readonly evidence = h("div");
  /** The only one. */
  solution: number[] | undefined;

  constructor(
    private readonly shape: Shape,
    private readonly host: Host,
  ) {}

  judge(puzzle: Position): void {
    this.solution = undefined;
    fill(this.headline);
    void this.task.run("Solving…", async (signal) => {
      const { status, solutions } = await ask("judge", { puzzle }, { signal });
      const [first, second] = solutions;
      fill(this.evidence, first && second && this.compare(puzzle, first, second));
      if (status === "unique") {
        this.solution = first;
        this.say("good", "✓ Unique", "One solution");
      } else if (status === "multiple") {
        this.say("doubt", "? Ambiguous", "More than one solution");
      } else {
        const hasMarks = puzzle.marks.some(Boolean);
        this.say(
          "bad",
          "✗ Unsolvable",
          hasMarks ? "No solution keeps to its marks" : "No solution",
        );
      }
      this.host.judged(puzzle, status);
      if (status === "unique" && puzzle.values.includes(0)) {
        this.task.progress("Rating…", 0.5);
        const rating = await ask("rate", { puzzle, quick: true }, { signal });
        this.say("good", "✓ Unique", difficulty(rating));
        this.host.rated(rating.level);
      }
    });
  }

  stop(): void {
    this.task.stop();
  }

  private say(mood: string, badge: string, text: string): void {
    fill(this.headline, h(`span.badge.${mood}`, {}, badge), " ", text);
  }

  private compare(puzzle: Position, first: number[], second: number[]): HTMLElement {
    const cells = [...first.keys()].filter((cell) => first[cell] !== second[cell]);
    const names = cells.slice(0, MOST_NAMED).map((cell) => cellName(cell, this.shape.order));
    const board = (values: number[], label: string): HTMLElement =>
      new Board(this.shape, label).show(
        new Picture(puzzle.values, { values, marks: [] }).tint(cells, "differs"),
      ).element;
    return h(
      "section.card",
      {},
      h("h2", {}, "Two solutions"),
      h(
        "p",
        {},
        `They differ in ${counted(cells.length, "cell")}: ${names.join(", ")}${cells.length > MOST_NAMED ? " and more" : ""}.`,
      ),
      h("div.pair", {}, board(first, "One solution"), board(second, "Another solution")),
    );
  }
}

function difficulty({ status, rating = 0, level, technique }: Rating): string {
  const scale = `${rating.toFixed(1)}${status === "at_least" ? " or more" : ""}`;
  return [level && capitalised(level), scale, technique].filter(Boolean).join(" · ");
}
