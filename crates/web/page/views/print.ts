// The puzzle, or a booklet of new ones, as a PDF.

import { choice, field, form, tick } from "../controls/fields";
import { KindFields } from "../controls/kinds";
import { Task } from "../controls/task";
import { button, download, h } from "../dom";
import { ask, load, randomSeed } from "../engine/engine";
import type { Design } from "../engine/protocol";
import { type Game, puzzleOf } from "../game/game";

const FONT = "font.ttf";

export function printView(current: () => Game | undefined): HTMLElement {
  const title = h("input", { placeholder: "The kind of puzzle", maxLength: 200 });
  const paper = choice([
    ["a4", "A4"],
    ["a5", "A5"],
    ["letter", "Letter"],
  ]);
  const perPage = choice([
    ["", "To suit the size"],
    ...["1", "2", "4", "6"].map((it): [string, string] => [it, it]),
  ]);
  const count = h("input", { type: "number", min: "1", max: "1000", value: "12", required: true });
  const [withSolutions, solutions] = tick("Add the solutions", true);
  const [kinds, sheet, booklet] = [
    new KindFields("generate"),
    new Task(),
    new Task(() => count.reportValidity()),
  ];
  const design = (each: number | null): Design => ({
    title: title.value,
    paper: paper.value,
    perPage: each,
    solutions: solutions.checked,
  });

  const printSheet = async (signal: AbortSignal): Promise<void> => {
    const game = current();
    if (!game) throw new Error("there is no puzzle yet");
    const pdf = await ask(
      "sheet",
      { puzzle: puzzleOf(game), design: design(1) },
      { signal, file: await load(FONT) },
    );
    download("puzzle.pdf", "application/pdf", [pdf]);
  };
  const printBooklet = async (signal: AbortSignal): Promise<void> => {
    const request = {
      kind: kinds.value,
      seed: randomSeed(),
      count: count.valueAsNumber,
      design: design(Number(perPage.value) || null),
    };
    const onProgress = (made: number): void =>
      booklet.progress(`${made} of ${request.count}`, made / request.count);
    download("booklet.pdf", "application/pdf", [
      await ask("booklet", request, { signal, onProgress, file: await load(FONT) }),
    ]);
  };

  return h(
    "div.page",
    {},
    h("div.heading", {}, h("h1", {}, "Print")),
    h(
      "section.card.wide",
      { ariaLabel: "Pages" },
      h("h2", {}, "Pages"),
      h("div.fields", {}, field("Title", title), field("Paper", paper)),
      withSolutions,
    ),
    h(
      "section.card",
      { ariaLabel: "This puzzle" },
      h("h2", {}, "This puzzle"),
      h(
        "p.quiet",
        {},
        "The one that you are playing, on a page of its own. Its solution is added only if it has exactly one.",
      ),
      h(
        "div.actions",
        {},
        button("Download the puzzle", () => void sheet.run("Printing…", printSheet), {
          className: "primary",
        }),
      ),
      sheet.element,
    ),
    h(
      "section.card",
      { ariaLabel: "A booklet" },
      h("h2", {}, "A booklet of new ones"),
      form(
        () => void booklet.run("Generating…", printBooklet),
        kinds.element,
        h("div.fields", {}, field("Puzzles", count), field("On a page", perPage)),
        h("button.primary", {}, "Download the booklet"),
      ),
      booklet.element,
    ),
  );
}
