// The time spent on a game, and a pause for it.

import { button, h } from "../dom";
import type { Game } from "../game/game";

export class Clock {
  private readonly time = h("span.clock", { role: "timer", ariaLabel: "Time" });
  private readonly pausing = button("Pause", () => this.toggle(), {
    className: "link",
    title: "P",
  });
  readonly element = h("span.actions", {}, this.time, this.pausing);
  isPaused = false;

  /** It counts the seconds in which it can be seen and the game `isRunning`, until `signal`. */
  constructor(
    private readonly game: Game,
    isRunning: () => boolean,
    private readonly onToggle: () => void,
    signal: AbortSignal,
  ) {
    const timer = setInterval(() => {
      if (!document.hidden && this.element.offsetParent && !this.isPaused && isRunning())
        game.seconds += 1;
      this.show();
    }, 1000);
    signal.addEventListener("abort", () => clearInterval(timer));
    this.show();
  }

  toggle(): void {
    this.isPaused = !this.isPaused;
    this.pausing.textContent = this.isPaused ? "Resume" : "Pause";
    this.onToggle();
  }

  reset(): void {
    this.game.seconds = 0;
    this.show();
  }

  private show(): void {
    const { seconds } = this.game;
    this.time.textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  }
}
