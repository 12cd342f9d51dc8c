// One game: its board, and the panels beside it.

import { Board } from "../board/board";
import { Picture } from "../board/picture";
import { Selection } from "../board/selection";
import { Task } from "../controls/task";
import { button, fill, h, takesText } from "../dom";
import { ask } from "../engine/engine";
import { type Check, type Position, type Shape, cellAt } from "../engine/protocol";
import {
  type Game,
  type Sheet,
  carriedOver,
  clear,
  draftOf,
  newGame,
  place,
  play,
  puzzleOf,
} from "../game/game";
import { isSaved, saveGame } from "../game/storage";
import { Clock } from "../play/clock";
import { keyOf } from "../controls/keys";
import { Lesson, type Script } from "../play/lesson";
import { Mender } from "../play/mender";
import { Pad } from "../play/pad";
import { sharing } from "../play/sharing";
import { Tutor } from "../play/tutor";
import { Typist } from "../play/typist";
import { VerdictPanel } from "../play/verdict";
import { capitalised } from "../words";

const KEYS = [
  "Arrows move, and with Shift, Ctrl or a drag they select more. Ctrl+A selects all.",
  "Z, X, C and V choose digits, corner marks, centre marks and colours, and Space goes through those.",
  "With a digit, Shift makes a corner mark, Ctrl a centre mark, and both a colour.",
  "F fills the marks, H gives a hint, P pauses, and Ctrl+Z and Ctrl+Y undo and redo.",
  "In a solution, ← and → go through steps, and ↑ and ↓ through links.",
];

/** A box that only shows a link needs no keys but those that copy. */
function isReadOnly(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement && target.readOnly;
}

export class PlayView {
  readonly element: HTMLElement;
  private readonly board: Board;
  private readonly selection: Selection;
  private readonly verdict: VerdictPanel;
  private readonly pad: Pad | Typist;
  private readonly mender: Mender;
  private readonly clock: Clock | undefined;
  private readonly tutor: Tutor;
  private readonly task = new Task();
  private readonly findings = h("div.findings", { role: "status" });
  private readonly unsaved = h(
    "p.problem",
    { role: "alert", hidden: true },
    "Not saved: this browser's storage is full or switched off. Delete a game under New, or copy a link to this one.",
  );
  private readonly revealing = button("Reveal cell", () => this.reveal(this.selected));
  private readonly solving = button("Solve", () => this.reveal(this.game.puzzle.values.keys()));
  private readonly controls: HTMLElement;
  private readonly closed = new AbortController();
  private lesson: Lesson | undefined;
  private check: Check | undefined;
  /** Counts the positions, so that an answer about an earlier one is dropped. */
  private turn = 0;

  constructor(
    readonly game: Game,
    readonly shape: Shape,
    private readonly start: (game: Game) => void,
  ) {
    this.board = new Board(shape, "Puzzle");
    this.selection = new Selection(this.board, shape.order, () => this.redraw());
    this.verdict = new VerdictPanel(shape, this);
    this.pad = game.isDraft ? new Typist(game, shape, this) : new Pad(game, shape, this);
    this.tutor = new Tutor(game, shape, this);
    this.mender = new Mender(shape, this);
    const { signal } = this.closed;
    const isRunning = (): boolean => this.check?.status !== "valid";
    this.clock = game.isDraft
      ? undefined
      : new Clock(game, isRunning, () => this.showPause(), signal);
    const restart = button("Restart", () => this.restart());
    const finish = (): void =>
      start(newGame(structuredClone(game.position), { ...this.names, id: game.id }));
    const edit = (): void => start(draftOf(game.puzzle, this.names));
    this.controls = h(
      "div.stack",
      {},
      this.pad.element,
      this.task.element,
      this.findings,
      !game.isDraft && this.mender.element,
      game.description && h("p.description", {}, game.description),
      shape.legend && h("p.quiet", {}, shape.legend),
      game.isDraft
        ? h(
            "section.card",
            {},
            h(
              "p",
              {},
              "Type the givens, with a dot for each blank. Above 9, a space ends a value of one digit.",
            ),
            button("Start playing", finish, { className: "primary" }),
          )
        : this.tutor.element,
      game.isDraft && this.mender.element,
      this.verdict.evidence,
      h(
        "section.card",
        { ariaLabel: "More" },
        h(
          "div.actions",
          {},
          restart,
          this.revealing,
          this.solving,
          !game.isDraft && button("Edit givens", edit),
        ),
        sharing(game),
        h("details", {}, h("summary", {}, "Keys"), ...KEYS.map((it) => h("p.quiet", {}, it))),
      ),
    );
    const title =
      game.title ||
      `${shape.legend && "Variant "}${capitalised(shape.name)} ${shape.order}×${shape.order}`;
    this.element = h(
      "div.play",
      {},
      h(
        "div.about",
        {},
        h("div.heading", {}, h("h1", {}, title), this.clock?.element),
        this.verdict.element,
        this.unsaved,
        ...game.notes.map((note) => h("p.note", {}, note)),
      ),
      h(
        "div.stage",
        {},
        this.board.element,
        button("Paused. Resume", () => this.clock?.toggle(), { className: "primary" }),
      ),
      h("div.panel", {}, this.controls),
    );
    // A button that kept the focus after a click would take the next Space for another click.
    this.controls.addEventListener("click", ({ target, detail }) => {
      const control = target instanceof Element && target.closest("button, label, summary");
      if (detail > 0 && control && !this.lesson) setTimeout(() => this.takeKeys());
    });
    document.addEventListener("keydown", (event) => this.press(event), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.save(), { signal });
    if (game.isDraft) this.selection.choose(0, false);
    else this.verdict.judge(game.puzzle);
    this.changed();
  }

  close(): void {
    this.closed.abort();
    this.verdict.stop();
    this.tutor.forget();
    this.mender.forget();
    this.task.stop();
  }

  get selected(): Set<number> {
    return this.selection.cells;
  }

  move(edit: (position: Sheet) => void): boolean {
    const hasMoved = play(this.game, edit);
    if (hasMoved) this.changed();
    return hasMoved;
  }

  /** Another tab has saved this `game`. */
  adopt(game: Game): void {
    const hasMoved = JSON.stringify(game.position) !== JSON.stringify(this.game.position);
    Object.assign(this.game, game);
    if (hasMoved) this.refresh();
  }

  changed(): void {
    this.refresh();
    this.save();
  }

  save(): void {
    saveGame(this.game);
    this.unsaved.hidden = isSaved(this.game.id);
  }

  advance(by: number): void {
    this.selection.advance(by);
  }

  /** Takes a pasted `value` as if it were typed. */
  paste(value: number): void {
    if (!this.lesson && !this.clock?.isPaused) this.pad.enter(value);
  }

  judged(puzzle: Position, status: string): void {
    if (status !== "unique") this.mender.audit(puzzle, this.game.isDraft);
    this.redraw();
  }

  rated(level: string | undefined): void {
    if (!level || this.game.isDraft || this.game.level === level) return;
    this.game.level = level;
    this.save();
  }

  mend(puzzle: Position): void {
    const { isDraft, position } = this.game;
    if (isDraft && puzzle.rules === position.rules) this.move((it) => Object.assign(it, puzzle));
    else if (isDraft) this.start(draftOf(puzzle, this.names));
    else this.start(newGame(puzzle, { ...this.names, position: carriedOver(this.game, puzzle) }));
  }

  private get names(): Partial<Game> {
    return { title: this.game.title, description: this.game.description };
  }

  private restart(): void {
    this.clock?.reset();
    if (
      !this.move((it) =>
        Object.assign(it, this.game.puzzle, { corners: undefined, colours: undefined }),
      )
    )
      this.save();
  }

  private showPause(): void {
    this.element.classList.toggle("paused", this.clock?.isPaused);
    this.controls.inert = Boolean(this.clock?.isPaused);
    this.teach();
    this.save();
    this.takeKeys();
  }

  /** Leaves the focus where text is being copied, and in a lesson. */
  private takeKeys(): void {
    if (this.lesson || takesText(document.activeElement) || !this.element.offsetParent) return;
    if (this.selected.size > 0 && !this.clock?.isPaused) this.selection.focus();
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  private refresh(): void {
    const { game } = this;
    const turn = ++this.turn;
    this.task.stop();
    this.tutor.forget();
    this.pad.refresh();
    this.teach();
    if (game.isDraft) {
      this.mender.forget();
      this.verdict.judge(structuredClone(game.position));
    }
    // The player's own marks are no rule, so they are not checked.
    const position = { ...game.position, marks: game.position.marks.map(() => null) };
    ask("check", { puzzle: game.puzzle, position }).then(
      (check) => turn === this.turn && this.report(check),
      (error: unknown) => this.task.fail(error),
    );
  }

  fillMarks(): void {
    void this.task.run("Marking…", async (signal) => {
      const { puzzle, position } = this.game;
      const filled = await ask("fill", { puzzle, position }, { signal });
      this.move((it) => Object.assign(it, filled));
    });
  }

  teach(script?: Script): void {
    const hadFocus = this.lesson?.element.contains(document.activeElement);
    this.lesson?.element.remove();
    this.lesson = script && new Lesson(this.shape, script, (picture) => this.board.show(picture));
    this.controls.hidden = Boolean(this.lesson);
    if (this.lesson) this.controls.before(this.lesson.element);
    this.lesson?.element.focus({ preventScroll: true });
    if (hadFocus && !this.lesson) this.selection.focus();
    this.redraw();
  }

  redraw(): void {
    if (this.lesson) return;
    const { position } = this.game;
    const picture = new Picture(puzzleOf(this.game).values, position).tint(
      this.selected,
      "selected",
    );
    const [cell] = this.selected;
    picture.isHandwritten = true;
    if (cell !== undefined && this.selected.size === 1) {
      const value = position.values[cell] ?? 0;
      picture.tint(this.shape.peers[cell] ?? [], "peer");
      picture.tint(
        [...position.values.keys()].filter((it) => value && position.values[it] === value),
        "same",
      );
      picture.stressed = value;
    }
    for (const { cells } of this.check?.violations ?? []) {
      picture.tint(
        cells.map((it) => cellAt(it, this.shape.order)),
        "conflict",
      );
    }
    this.tutor.point(picture);
    this.mender.point(picture);
    this.board.show(picture);
    this.revealing.hidden = this.solving.hidden = this.game.isDraft || !this.verdict.solution;
    this.revealing.disabled = cell === undefined;
  }

  private report(check: Check): void {
    this.check = check;
    const reasons = check.violations.map(({ message }) => h("li", {}, capitalised(message)));
    fill(
      this.findings,
      reasons.length > 0 && h("ul.problem", { ariaLabel: "Conflicts" }, ...reasons),
      check.status === "valid" && h("p.success", {}, "✓ Solved: every rule holds."),
    );
    this.redraw();
  }

  private reveal(cells: Iterable<number>): void {
    this.move((position) => {
      for (const cell of cells) {
        const value = this.verdict.solution?.[cell] ?? 0;
        if (position.values[cell] === value) continue;
        clear(this.game, position, cell, this.shape.peers);
        place(position, cell, value, this.shape.peers[cell]);
      }
    });
  }

  private press(event: KeyboardEvent): void {
    if (!this.element.offsetParent || event.altKey) return;
    const isPlain = !event.ctrlKey && !event.metaKey;
    if (this.lesson && event.key === "Escape") this.teach();
    else if (takesText(event.target) && !(isPlain && isReadOnly(event.target))) return;
    else if (isPlain && keyOf(event) === "p" && this.clock) this.clock.toggle();
    else if (this.clock?.isPaused) return;
    else if (this.lesson) {
      if (!isPlain || !this.lesson.press(event)) return;
    } else if (isPlain && keyOf(event) === "h" && !this.game.isDraft) this.tutor.hint();
    else if (!this.pad.press(event) && !this.selection.press(event)) return;
    event.preventDefault();
  }
}
