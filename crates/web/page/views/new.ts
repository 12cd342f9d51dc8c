// The ways to get a puzzle in.

import { showFault } from "../controls/fault";
import { field, filePicker, form, tick } from "../controls/fields";
import { KindFields } from "../controls/kinds";
import { Task } from "../controls/task";
import { button, fill, h } from "../dom";
import { asUtf8 } from "../engine/decoding";
import { LoadError, ask, randomSeed } from "../engine/engine";
import type { Reading, Source } from "../engine/protocol";
import { type Game, draftOf, gameOf, newGame } from "../game/game";
import { gameIn, isLink } from "../game/link";
import { type Saved, findGame, isSaved, shelf } from "../game/storage";
import { capitalised, counted } from "../words";

const PASTED = "Pasted text";
/** A text box with more than this makes the page slow. */
const MOST_SHOWN = 50_000;

interface Host {
  start(game: Game, signal: AbortSignal): Promise<void>;
  survey(file: Blob, source: Source, reading: Reading): void;
  show(view: "New"): void;
  delete(id: string): void;
}

function dateOf(time: number): string {
  return time ? new Date(time).toLocaleDateString("en", { dateStyle: "medium" }) : "";
}

export class NewView {
  readonly element: HTMLElement;
  private readonly text = h("textarea", {
    rows: 6,
    spellcheck: false,
    wrap: "off",
    placeholder:
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
  });
  private readonly rules = h("input", { placeholder: "sudoku 2x3, mudoku, …" });
  private readonly column = h("input", { placeholder: "The puzzles' column" });
  private readonly symbols = h("input", { placeholder: "0-F, A-P, …" });
  private readonly encoding = h("input", { placeholder: "windows-1252, …" });
  private readonly knownRulesOnly = tick("Known rules only");
  private readonly options = h(
    "details",
    {},
    h("summary", {}, "How to read it"),
    h(
      "div.fields",
      {},
      field("Rules", this.rules),
      field("Column", this.column),
      field("Symbols", this.symbols),
      field("Encoding", this.encoding),
      this.knownRulesOnly[0],
    ),
  );
  private readonly fault = h("div");
  private readonly earlier = h("section.card.wide", { ariaLabel: "Your games" });
  private readonly reading = new Task();
  private readonly generating = new Task();
  /** It is opened again with other options, unless there is text in the box. */
  private lastFile: File | undefined;

  constructor(private readonly host: Host) {
    const [generated, typed] = [new KindFields("generate"), new KindFields("type")];
    const generate = (): void =>
      void this.generating.run(
        "Generating… A small grid may have no puzzle of a high level.",
        async (signal) => {
          const [kind, name] = [generated.value, generated.name];
          const puzzle = await ask("generate", { kind, seed: randomSeed() }, { signal });
          await host.start(newGame(puzzle, { title: `${name} ${kind.size}×${kind.size}` }), signal);
        },
      );
    const type = (): void =>
      this.attempt(async (signal) => {
        await host.start(draftOf(await ask("blank", { kind: typed.value }, { signal })), signal);
      });

    const submit = (): void =>
      this.lastFile && !this.text.value
        ? this.openFile(this.lastFile)
        : this.openText(this.text.value);
    this.element = h(
      "div.page",
      {},
      h("div.heading", {}, h("h1", {}, "A new puzzle")),
      this.reading.element,
      h(
        "section.card",
        { ariaLabel: "Generate" },
        h("h2", {}, "Generate"),
        form(generate, generated.element, h("button.primary", {}, "Generate")),
        this.generating.element,
      ),
      h(
        "section.card",
        { ariaLabel: "Type its givens" },
        h("h2", {}, "Type its givens"),
        form(type, typed.element, h("button", {}, "Open an empty grid")),
      ),
      h(
        "section.card.wide",
        { ariaLabel: "Paste or drop" },
        h("h2", {}, "Paste or drop"),
        h(
          "p.quiet",
          {},
          "A line, a drawn grid, pencil marks, an f-puzzles link, or a whole file. You can paste or drop anywhere on the page, and nothing leaves your device.",
        ),
        form(
          submit,
          field("Puzzle", this.text),
          this.options,
          h(
            "div.actions",
            {},
            h("button.primary", {}, "Open"),
            filePicker((file) => this.openFile(file)),
          ),
        ),
        this.fault,
      ),
      this.earlier,
    );
  }

  /** Lists the saved games. */
  refresh(): void {
    const { games, unread } = shelf();
    const item = ({ game, time }: Saved): HTMLElement => {
      const { values } = game.position;
      const name = game.title || `A ${Math.sqrt(values.length)}×${Math.sqrt(values.length)} puzzle`;
      const resume = (): void =>
        this.attempt((signal) => this.host.start(findGame(game.id) ?? game, signal));
      const state = `${counted(game.past.length, "move")}, ${counted(values.filter((it) => it === 0).length, "blank")}`;
      const remove = (): void => {
        if (confirm(`Delete “${name}” (${state})? This cannot be undone.`))
          this.host.delete(game.id);
      };
      return h(
        "li",
        {},
        button(name, resume, { className: "link" }),
        h(
          "span.quiet",
          {},
          ` ${[capitalised(game.level ?? ""), dateOf(time), state].filter(Boolean).join(" · ")} `,
        ),
        !isSaved(game.id) && h("strong", {}, "Not saved "),
        button("Delete", remove, { className: "link", ariaLabel: `Delete ${name}` }),
      );
    };
    this.earlier.hidden = games.length + unread === 0;
    fill(
      this.earlier,
      h("h2", {}, "Your games"),
      unread > 0 &&
        h(
          "p.note",
          {},
          `${counted(unread, "saved game")} cannot be opened: damaged, or from a newer version of this page.`,
        ),
      h("ul", {}, ...games.map(item)),
    );
  }

  /** The user has turned elsewhere, and wants no new game, unless it is to await a file in Batch. */
  stop(awaitsFile: boolean): void {
    this.generating.stop();
    if (!awaitsFile) this.reading.stop();
  }

  fail(error: unknown): void {
    this.host.show("New");
    this.reading.fail(error);
  }

  /** If a link cannot open for want of a network, it goes into the address bar, so a reload tries again. */
  openText(text: string): void {
    const [file, link] = [new File([text], PASTED), text.trim()];
    const openLink = async (signal: AbortSignal): Promise<void> => {
      await this.host.start(await gameIn(link), signal).catch((error: unknown) => {
        if (error instanceof LoadError)
          history.replaceState(history.state, "", link.slice(link.indexOf("#")));
        throw error;
      });
      history.replaceState(history.state, "", location.pathname + location.search);
    };
    if (isLink(link)) this.attempt(openLink);
    else this.openFile(file);
    if (text.length <= MOST_SHOWN) [this.text.value, this.lastFile] = [text, undefined];
  }

  openFile(file: File): void {
    [this.text.value, this.lastFile] = ["", file];
    const source = {
      name: file.name,
      rules: this.rules.value.trim(),
      column: this.column.value.trim(),
      symbols: this.symbols.value.trim(),
      knownRulesOnly: this.knownRulesOnly[1].checked,
    };
    this.attempt(async (signal) => {
      const text = await asUtf8(file, file.name === PASTED ? "" : this.encoding.value.trim());
      const reading = await ask("read", { source, nth: 0 }, { signal, file: text });
      const { count, record, notes } = reading;
      // The options were for this text, and would misread the next.
      if (count > 1 || (record && !("fault" in record))) this.clearOptions();
      if (count > 1) this.host.survey(text, source, reading);
      else if (!record) throw new Error(`${file.name}: there is no puzzle in it`);
      else if ("fault" in record) {
        fill(this.fault, showFault(file.name, record.fault));
        this.fault.scrollIntoView({ block: "nearest" });
        this.options.open ||= Boolean(
          record.fault.setting || source.rules || source.column || source.symbols,
        );
      } else
        await this.host.start(gameOf(record, file.name === PASTED ? "" : file.name, notes), signal);
    });
  }

  private clearOptions(): void {
    for (const input of [this.rules, this.column, this.symbols, this.encoding]) input.value = "";
    this.knownRulesOnly[1].checked = false;
  }

  attempt(work: (signal: AbortSignal) => Promise<void>): void {
    this.host.show("New");
    this.generating.stop();
    fill(this.fault);
    void this.reading.run("Reading…", work);
  }
}
