// A file of puzzles, solved and rated on several workers.

import { type Batch, keepBatch, keptBatch } from "../batch/keeping";
import { Records } from "../batch/records";
import { summary } from "../batch/summary";
import { showFault } from "../controls/fault";
import { filePicker } from "../controls/fields";
import { Task } from "../controls/task";
import { button, download, fill, h } from "../dom";
import { ask } from "../engine/engine";
import type { Reading, Run, Source } from "../engine/protocol";
import { type Game, gameOf } from "../game/game";
import { counted, number } from "../words";

/** Each worker holds a copy of the file. */
const MOST_WORKERS = 6;

const INVITATION =
  "Drop a file of puzzles anywhere on the page: lines, drawn grids, CSV or JSON, gzipped or not. Each is solved and rated on your device.";

interface Host {
  start(game: Game, signal: AbortSignal): Promise<void>;
  openFile(file: File): void;
}

export class BatchView {
  readonly element: HTMLElement;
  private readonly task = new Task();
  private readonly about = h("div.stack", {}, h("p", {}, INVITATION));
  private readonly results = h("div.contents");
  private surveys = 0;

  constructor(private readonly host: Host) {
    this.element = h(
      "div.page",
      {},
      h(
        "div.heading",
        {},
        h("h1", {}, "Batch"),
        filePicker((file) => host.openFile(file)),
      ),
      h("section.card.wide", { ariaLabel: "File" }, this.about, this.task.element),
      this.results,
    );
    // Without storage, there is just no earlier batch.
    keptBatch().then(
      (batch) => batch && this.surveys === 0 && this.present(batch),
      () => undefined,
    );
  }

  survey(file: Blob, source: Source, { count, notes }: Reading): void {
    void this.task.run(`0 of ${number(count)}`, async (signal) => {
      const [survey, runs, failed] = [
        ++this.surveys,
        [] as (Run | undefined)[],
        new AbortController(),
      ];
      const parts = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
      fill(this.results);
      this.introduce(source, notes);
      let done = 0;
      const onProgress = (run: Run): void => {
        runs[run.index] = run;
        done += run.rows.length;
        this.task.progress(`${number(done)} of ${number(count)}`, done / count);
      };
      const options = { signal: AbortSignal.any([signal, failed.signal]), file, onProgress };
      try {
        await Promise.all(
          Array.from({ length: parts }, (_, part) =>
            ask("survey", { source, part, parts }, options),
          ),
        );
      } finally {
        failed.abort();
        // After a cancellation, the runs up to the first gap still stand.
        const gap = runs.findIndex((run) => !run);
        const whole = runs.slice(0, gap < 0 ? runs.length : gap) as Run[];
        if (survey === this.surveys && whole.length > 0)
          await this.finish({ file, source, notes, runs: whole, count });
      }
    });
  }

  private introduce({ name }: Source, notes: string[]): void {
    fill(this.about, h("h2", {}, name), ...notes.map((note) => h("p.note", {}, note)));
  }

  private async finish(batch: Batch): Promise<void> {
    const isKept = await keepBatch(batch).then(
      () => true,
      () => false,
    );
    this.present(batch);
    if (!isKept)
      this.about.append(
        h("p.note", {}, "This browser has no room to keep these results past a reload."),
      );
  }

  private async forget(): Promise<void> {
    await keepBatch().catch(() => undefined);
    fill(this.results);
    fill(this.about, h("p", {}, INVITATION));
  }

  private present({ file, source, notes, runs, count }: Batch): void {
    this.introduce(source, notes);
    const rows = runs.flatMap((run) => run.rows);
    const [opening, fault] = [new Task(), h("div")];
    const open = (nth: number): void =>
      void opening.run("Reading…", async (signal) => {
        fill(fault);
        const { record } = await ask("read", { source, nth }, { signal, file });
        if (record && "fault" in record) {
          fill(fault, showFault(source.name, record.fault));
          fault.scrollIntoView({ block: "nearest" });
        } else if (record)
          await this.host.start(gameOf(record, `${source.name}, line ${record.line}`, []), signal);
      });
    const records = new Records(rows, open, h("div", {}, opening.element, fault));
    const isWhole = rows.length === count;
    const saver = (table: "solutions" | "ratings"): HTMLElement =>
      button(`Download ${table}`, () =>
        download(
          `${table}${isWhole ? "" : "-partial"}.csv`,
          "text/csv",
          runs.map((run) => run[table]),
        ),
      );
    this.about.append(
      h(
        "p",
        {},
        isWhole
          ? `${counted(count, "record")}.`
          : `Stopped: these are the first ${number(rows.length)} of ${counted(count, "record")}.`,
      ),
      h(
        "div.actions",
        {},
        saver("solutions"),
        saver("ratings"),
        button("Forget these", () => void this.forget()),
      ),
    );
    const charts = summary(rows, (group) => {
      records.choose(group);
      records.element.scrollIntoView({ block: "nearest" });
    });
    fill(this.results, h("div.charts.wide", {}, ...charts), records.element);
  }
}
