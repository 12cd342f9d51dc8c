// The views, and what moves between them.

import { button, fill, h, takesText } from "./dom";
import { ask, randomSeed } from "./engine/engine";
import type { Reading, Shape, Source } from "./engine/protocol";
import { type Game, continues, newGame } from "./game/game";
import { isLink } from "./game/link";
import {
  type Saved,
  currentGame,
  deleteGame,
  findGame,
  hasUnsavedGames,
  saveGame,
  shelf,
  watchGames,
} from "./game/storage";
import { BatchView } from "./views/batch";
import { NewView } from "./views/new";
import { PlayView } from "./views/play";
import { printView } from "./views/print";

const VIEWS = ["Play", "New", "Batch", "Print"] as const;
type View = (typeof VIEWS)[number];

function noGame(): HTMLElement {
  return h("div.page", {}, h("p.quiet", {}, "No puzzle is open yet."));
}

class App {
  private play: PlayView | undefined;
  private readonly intake = new NewView(this);
  private readonly batch = new BatchView(this);
  private readonly views: Record<View, HTMLElement> = {
    Play: h("div", {}, noGame()),
    New: this.intake.element,
    Batch: this.batch.element,
    Print: printView(() => this.play?.game),
  };
  private readonly tabs = VIEWS.map((view) => button(view, () => this.show(view)));

  constructor() {
    const brand = h("span.brand", {}, h("img", { src: "icon.svg", alt: "" }), "grid");
    document.body.append(
      h("header", {}, brand, h("nav", {}, ...this.tabs)),
      h("main", { tabIndex: -1 }, ...Object.values(this.views)),
    );
    this.show("Play");
    document.addEventListener(
      "paste",
      (event) => takesText(event.target) || this.take(event, event.clipboardData),
    );
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => this.take(event, event.dataTransfer));
    window.addEventListener(
      "popstate",
      () => isLink(location.hash) || this.show(history.state ?? "Play"),
    );
    watchGames((id) => this.follow(id));
    // A tab in the history hears of no change, and must not save an old position over a new one.
    window.addEventListener("pageshow", () => this.play && this.follow(this.play.game.id));
    window.addEventListener("beforeunload", (event) => hasUnsavedGames() && event.preventDefault());
    window.addEventListener("hashchange", () => this.followLink());
    void this.begin()
      .catch(() => isLink(location.hash) || this.intake.attempt((signal) => this.begin(signal)))
      .finally(() => {
        this.followLink();
        // It is missing where the page is not served securely.
        navigator.serviceWorker?.register("offline.js").catch(() => undefined);
      });
  }

  show(view: View): void {
    const hadFocus =
      document.activeElement?.closest("main") && !this.views[view].contains(document.activeElement);
    if (this.views[view].hidden) window.scrollTo(0, 0);
    if (view === "New") this.intake.refresh();
    else this.intake.stop(view === "Batch");
    // One entry of the history, so that Back leads to the game and not off the page.
    if (history.state) history.replaceState(view, "");
    else if (view !== "Play") history.pushState(view, "");
    for (const name of VIEWS) this.views[name].hidden = name !== view;
    for (const tab of this.tabs) tab.ariaCurrent = tab.textContent === view ? "page" : null;
    if (hadFocus) document.querySelector("main")?.focus({ preventScroll: true });
  }

  /** A puzzle or a link that comes again goes on where it was left. */
  async start(wanted: Game, signal?: AbortSignal): Promise<void> {
    const isBegun = ({ game }: Saved): boolean => game.past.length > 0 && continues(game, wanted);
    const { games } = shelf();
    const isNew = games.every(({ game }) => game.id !== wanted.id);
    const game = (isNew && games.find(isBegun)?.game) || wanted;
    const shape = await ask("describe", { puzzle: game.puzzle }, { signal });
    if (this.play) saveGame(this.play.game);
    this.open(game, shape);
    this.show("Play");
  }

  delete(id: string): void {
    deleteGame(id);
    this.follow(id);
    this.play?.save();
  }

  survey(file: Blob, source: Source, reading: Reading): void {
    this.show("Batch");
    this.batch.survey(file, source, reading);
  }

  openFile(file: File): void {
    this.intake.openFile(file);
  }

  private open(game: Game, shape: Shape): void {
    this.play?.close();
    this.play = new PlayView(game, shape, (next) => void this.start(next));
    fill(this.views.Play, this.play.element);
  }

  /** Brings the views into line with the storage, where the game with this `id` has changed. */
  private follow(id: string): void {
    if (!this.views.New.hidden) this.intake.refresh();
    if (id !== this.play?.game.id) return;
    const game = findGame(id);
    if (!game) {
      this.play.close();
      this.play = undefined;
      fill(this.views.Play, noGame());
    } else if (game.isDraft === this.play.game.isDraft) this.play.adopt(game);
    else this.open(game, this.play.shape);
  }

  /** The saved game, or for a newcomer an easy one. A second try has a `signal`. */
  private async begin(signal?: AbortSignal): Promise<void> {
    const found = shelf();
    const saved = currentGame(found);
    if (saved) {
      const shape = await ask("describe", { puzzle: saved.puzzle }, { signal });
      // The user may have gone on to another view or game meanwhile.
      if (!this.play) this.open(saved, shape);
      if (signal) this.show("Play");
      return;
    }
    if (found.unread > 0) return this.show("New");
    if (isLink(location.hash)) return;
    const kind = { rules: "", variant: "", size: 9, level: "easy" };
    const puzzle = await ask("generate", { kind, seed: randomSeed() }, { signal });
    if (!this.play && (signal || !this.views.Play.hidden))
      await this.start(newGame(puzzle), signal);
  }

  private followLink(): void {
    if (!isLink(location.hash)) return;
    const link = location.href;
    // A reload must bring back the game as it was played since.
    history.replaceState(null, "", location.pathname + location.search);
    this.intake.openText(link);
  }

  private take(event: Event, data: DataTransfer | null): void {
    event.preventDefault();
    const [[file, ...others], text] = [data?.files ?? [], data?.getData("text/plain")];
    if (text && /^\s*\d{1,2}\s*$/.test(text)) {
      if (this.views.Play.hidden) this.intake.fail("one number is no puzzle");
      else this.play?.paste(Number(text));
    } else if (text) this.intake.openText(text);
    else if (others.length > 0) this.intake.fail("give one file at a time");
    else if (file) this.openFile(file);
  }
}

export const app = new App();
