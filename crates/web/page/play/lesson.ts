// Going through steps forwards and back, and through their chains link by link.

import { Picture } from "../board/picture";
import { button, fill, h } from "../dom";
import { type Link, type Shape, type Step, cellAt } from "../engine/protocol";
import { cellName } from "../words";
import { type Strand, illustrate, sentenceOf, strandsOf } from "./illustration";

export interface Script {
  title: string;
  givens: number[];
  /** The values before the first step. */
  values: number[];
  steps: Step[];
  /** What is said after the last step, on a page of its own. */
  closing?: string;
  actions: HTMLElement[];
}

/** Back, a slider and forwards, over the numbers from 0. */
class Stepper {
  private readonly slider = h("input", { type: "range", min: "0", value: "0" });
  private readonly back: HTMLButtonElement;
  private readonly forwards: HTMLButtonElement;
  readonly element: HTMLElement;

  constructor(
    noun: string,
    private readonly onChange: () => void,
  ) {
    this.back = button("←", () => this.move(-1), { ariaLabel: `Previous ${noun}` });
    this.forwards = button("→", () => this.move(1), { ariaLabel: `Next ${noun}` });
    this.slider.ariaLabel = `Choose a ${noun}`;
    this.slider.addEventListener("input", () => this.move(0));
    this.element = h("div.stepper", {}, this.back, this.slider, this.forwards);
  }

  get value(): number {
    return this.slider.valueAsNumber;
  }

  reset(last: number): void {
    this.slider.max = `${last}`;
    this.element.hidden = last === 0;
    this.move(-this.value);
  }

  move(by: number): void {
    this.slider.valueAsNumber += by;
    // A disabled button would lose the focus.
    this.back.ariaDisabled = `${this.value === 0}`;
    this.forwards.ariaDisabled = `${this.value === Number(this.slider.max)}`;
    this.onChange();
  }
}

export class Lesson {
  readonly element: HTMLElement;
  private readonly steps = new Stepper("step", () => this.showStep());
  /** 0 is the whole step. */
  private readonly links = new Stepper("link", () => this.showLink());
  private readonly text = h("div.step", { ariaLive: "polite" });
  private readonly linkText = h("p", { ariaLive: "polite" });
  private readonly list = h("div.links");
  private readonly chains = h("div.stack", {}, this.linkText, this.links.element, this.list);
  private stops: { strand: Strand; last: number; element: HTMLElement }[] = [];

  constructor(
    private readonly shape: Shape,
    private readonly script: Script,
    private readonly draw: (picture: Picture) => void,
  ) {
    const key = {
      pattern: "pattern",
      on: "true",
      off: "false",
      struck: "removed",
      placed: "placed",
    };
    this.element = h(
      "section.card.lesson",
      { tabIndex: -1, ariaLabel: script.title },
      h("div.heading", {}, h("h2", {}, script.title), ...script.actions),
      this.steps.element,
      this.text,
      this.chains,
      h(
        "p.key",
        {},
        ...Object.entries(key).map(([accent, word]) =>
          h("span", {}, h(`span.mark.${accent}`, { ariaHidden: "true" }, "5"), word),
        ),
      ),
    );
    this.steps.reset(script.steps.length - (script.closing ? 0 : 1));
  }

  /** Whether the key was one that moves. */
  press({ key, target }: KeyboardEvent): boolean {
    const across =
      target instanceof Node && this.links.element.contains(target) ? this.links : this.steps;
    if (key === "ArrowLeft" || key === "ArrowRight") across.move(key === "ArrowLeft" ? -1 : 1);
    else if (key === "ArrowUp" || key === "ArrowDown") this.links.move(key === "ArrowUp" ? -1 : 1);
    else return false;
    return true;
  }

  private showStep(): void {
    const { steps, closing } = this.script;
    const step = steps[this.steps.value];
    fill(
      this.text,
      step && h("p.quiet", {}, `Step ${this.steps.value + 1} of ${steps.length}`),
      step && h("h3", {}, step.technique, " ", h("span.badge", {}, step.rating.toFixed(1))),
      h("p", {}, step ? sentenceOf(step) : closing),
    );
    this.stops = [];
    const strands = step ? strandsOf(step) : [];
    fill(
      this.list,
      ...strands.flatMap((strand) => [h("h4", {}, strand.title), this.listLinks(strand)]),
    );
    this.chains.hidden = strands.length === 0;
    this.links.reset(this.stops.length);
  }

  private listLinks(strand: Strand): HTMLElement {
    const items = strand.links.map((link, last) => {
      const stop = this.stops.length + 1;
      const element = button(this.wording(link), () => this.links.move(stop - this.links.value), {
        tabIndex: -1,
      });
      this.stops.push({ strand, last, element });
      return h("li", {}, element);
    });
    return h("ol", {}, ...items);
  }

  private wording({ cell, value, holds, causes, reason }: Link): string {
    const claim = `${cellName(cellAt(cell, this.shape.order), this.shape.order)} is ${holds ? "" : "not "}${value}`;
    return causes.length === 0 ? `If ${claim}` : `${claim}: ${reason}`;
  }

  private showLink(): void {
    const stop = this.stops[this.links.value - 1];
    const place = `Link ${this.links.value} of ${this.stops.length}`;
    fill(
      this.linkText,
      stop ? `${place}. ${stop.element.textContent}` : "Follow the chain link by link:",
    );
    for (const { element } of this.stops) element.ariaCurrent = `${element === stop?.element}`;
    this.list.scrollTop = stop ? stop.element.offsetTop - this.list.clientHeight / 2 : 0;

    const { givens, steps } = this.script;
    const [values, step] = [[...this.script.values], steps[this.steps.value]];
    for (const { placement } of steps.slice(0, this.steps.value)) {
      if (placement) values[cellAt(placement.cell, this.shape.order)] = placement.value;
    }
    const picture = new Picture(givens, { values, marks: step?.candidates?.flat() ?? [] });
    if (step) illustrate(picture, this.shape, step, stop);
    this.draw(picture);
  }
}
