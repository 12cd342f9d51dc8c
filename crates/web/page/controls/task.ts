// Long work: what is being done, a way to cancel it, and why it failed.

import { type Child, button, fill, h } from "../dom";
import { LoadError } from "../engine/engine";
import { capitalised, causeOf } from "../words";

export class Task {
  readonly element = h("div.task", { role: "status" });
  private readonly label = h("span");
  private readonly bar = h("progress", { ariaLabel: "Progress" });
  private running: AbortController | undefined;

  /** `isReady` checks any form that the work reads, before another try. */
  constructor(private readonly isReady = (): boolean => true) {}

  /** Does `work` in place of any that is under way. Its signal is aborted once it is replaced. */
  async run(label: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.stop();
    const { signal } = (this.running = new AbortController());
    const again = button("Try again", () => this.isReady() && void this.run(label, work));
    const cancel = (): void => {
      this.stop();
      fill(this.element, h("p.quiet", {}, "Cancelled. ", again));
      again.focus();
    };
    this.label.textContent = label;
    this.bar.removeAttribute("value");
    fill(this.element, h("div.busy", {}, this.label, this.bar, button("Cancel", cancel)));
    try {
      await work(signal);
      if (!signal.aborted) fill(this.element);
    } catch (error) {
      if (!signal.aborted) this.fail(error, error instanceof LoadError && again);
    }
  }

  fail(error: unknown, remedy?: Child): void {
    fill(this.element, h("p.problem", {}, capitalised(causeOf(error)), " ", remedy));
  }

  progress(label: string, share: number): void {
    this.label.textContent = label;
    this.bar.value = share;
  }

  stop(): void {
    this.running?.abort();
    fill(this.element);
  }
}
