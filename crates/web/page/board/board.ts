// A grid on the screen: labelled cells, with the printed drawing of its rules over them.

import { fill, h } from "../dom";
import type { Shape } from "../engine/protocol";
import { drawArrow, svg } from "./arrows";
import { Geometry } from "./geometry";
import { Marks } from "./marks";
import type { Accent, Picture, Tint } from "./picture";

const SPOKEN: Partial<Record<Tint, string>> = {
  conflict: "in conflict",
  mistake: "a mistake",
  differs: "differs",
  focus: "highlighted",
  clue: "in the clue",
};

/** Above this order, values have two digits, and could not be told apart side by side. */
const MOST_FOR_HANDWRITING = 9;

/** A cell's colours, as slices around its middle. */
function slices(colours: number[]): string {
  const turn = (nth: number): string => `${nth / colours.length}turn`;
  const stops = colours.map(
    (colour, nth) => `var(--colour-${colour}) ${turn(nth)} ${turn(nth + 1)}`,
  );
  return colours.length > 0 ? `conic-gradient(from 20deg, ${stops.join()})` : "";
}

export class Board {
  readonly element: HTMLElement;
  readonly cells: HTMLElement[];
  private readonly geometry: Geometry;
  private readonly marks: Marks;
  private readonly arrows: Element;
  /** What each cell shows, so that only changes are drawn. */
  private readonly shown: string[] = [];

  constructor(
    private readonly shape: Shape,
    label: string,
  ) {
    const { order } = shape;
    const lines = Array.from({ length: order }, (_, line) => line);
    this.geometry = new Geometry(shape);
    this.marks = new Marks(order, this.geometry);
    this.cells = Array.from({ length: order * order }, () => h("div", { role: "gridcell" }));
    for (const { text, cells } of shape.constraints) {
      for (const cell of cells.map((index) => this.cells[index])) {
        if (cell) cell.title = cell.title ? `${cell.title}\n${text}` : text;
      }
    }
    this.arrows = svg("svg", {
      class: "arrows",
      viewBox: `0 0 ${order} ${order}`,
      "aria-hidden": "true",
    });
    const rows = lines.map((row) =>
      h("div", { role: "row" }, ...this.cells.slice(row * order, (row + 1) * order)),
    );
    const ruler = (side: string): HTMLElement =>
      h(
        `div.ruler.${side}`,
        { ariaHidden: "true" },
        ...lines.map((line) => h("span", {}, `${line + 1}`)),
      );
    this.element = h(
      "div.board",
      {},
      h(
        "div.sheet",
        {},
        h("div.cells", { role: "grid", ariaLabel: label, ariaMultiSelectable: "true" }, ...rows),
        this.marks.element,
        h("img", { src: `data:image/svg+xml,${encodeURIComponent(shape.svg)}`, alt: "" }),
        this.arrows,
        ruler("top"),
        ruler("left"),
      ),
    );
    // Where the rules speak of black and white, a dark page must not exchange them.
    this.element.classList.toggle("paper", /\b(black|white)\b/.test(shape.legend));
    const sizes = {
      order,
      margin: shape.margin,
      mark: this.geometry.pitch,
      digits: `${order}`.length,
    };
    for (const [name, size] of Object.entries(sizes))
      this.element.style.setProperty(`--${name}`, `${size}`);
  }

  show(picture: Picture): this {
    this.cells.forEach((element, cell) => this.showCell(element, cell, picture));
    fill(
      this.arrows,
      ...picture.arrows.map((arrow) => drawArrow(arrow, this.shape.order, this.geometry)),
    );
    return this;
  }

  private showCell(element: HTMLElement, cell: number, picture: Picture): void {
    const value = picture.position.values[cell] ?? 0;
    const isGiven = Boolean(picture.givens[cell]);
    const tints = [...(picture.tints.get(cell) ?? [])];
    const accents = picture.accents.get(cell) ?? new Map<number, Accent>();
    const marks = value
      ? []
      : [...new Set([...(picture.position.marks[cell] ?? []), ...accents.keys()])];
    const [corners, colours] = [
      value ? [] : (picture.position.corners?.[cell] ?? []),
      picture.position.colours?.[cell] ?? [],
    ];
    const notes = {
      centre: marks.filter((mark) => !accents.has(mark)),
      corners,
      isSpread: !picture.isHandwritten || this.shape.order > MOST_FOR_HANDWRITING,
      stressed: [...marks, ...corners].includes(picture.stressed) ? picture.stressed : 0,
    };
    const state = JSON.stringify([value, isGiven, tints, notes, colours, [...accents]]);
    if (this.shown[cell] === state) return;
    this.shown[cell] = state;

    const { order } = this.shape;
    const contents = value
      ? `${value}${isGiven ? ", given" : ""}`
      : marks.length > 0
        ? `marks ${marks.join(" ")}`
        : "empty";
    const place = `Row ${Math.floor(cell / order) + 1}, column ${(cell % order) + 1}`;
    element.ariaLabel = [
      `${place}: ${contents}`,
      ...(corners.length > 0 ? [`corner marks ${corners.join(" ")}`] : []),
      ...colours.map((colour) => `colour ${colour}`),
      ...tints.flatMap((tint) => SPOKEN[tint] ?? []),
    ].join(", ");
    element.ariaSelected = `${tints.includes("selected")}`;
    element.className = ["cell", ...(isGiven ? ["given"] : []), ...tints].join(" ");
    const accented = value ? [] : [...accents];
    fill(element, value !== 0 && `${value}`, ...accented.map((it) => this.mark(...it)));
    element.style.backgroundImage = slices(colours);
    this.marks.set(cell, notes);
  }

  private mark(value: number, accent: Accent): HTMLElement {
    const element = h("span", { className: `mark ${accent}` }, `${value}`);
    const [x, y] = this.geometry.mark(value);
    Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
    return element;
  }
}
