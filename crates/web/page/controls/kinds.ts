// Choosing a kind, a size and a level.

import { fill, h } from "../dom";
import type { Kind, Level } from "../engine/protocol";
import { capitalised } from "../words";
import { choice, field } from "./fields";

interface Offer {
  name: string;
  rules?: string;
  variant?: string;
  /** Those that are made while a person waits. */
  sizes: number[];
  /** Whether it has regions or clues of its own, which cannot be typed. */
  isDrawn?: true;
}

const OFFERS: Offer[] = [
  { name: "Sudoku", rules: "sudoku", sizes: [4, 6, 8, 9, 12, 16, 25] },
  { name: "Mudoku", rules: "mudoku", sizes: [4, 5, 6, 7, 8, 9, 12] },
  { name: "Diagonal", variant: "diagonal", sizes: [4, 6, 8, 9] },
  { name: "Windoku", variant: "windoku", sizes: [9] },
  { name: "Disjoint groups", variant: "disjoint", sizes: [4, 6, 9] },
  { name: "Anti-knight", variant: "anti-knight", sizes: [6, 9] },
  { name: "Anti-king", variant: "anti-king", sizes: [6, 9] },
  { name: "Non-consecutive", variant: "non-consecutive", sizes: [6, 9] },
  { name: "Jigsaw", variant: "jigsaw", sizes: [5, 6, 7, 8, 9], isDrawn: true },
  { name: "KenKen", variant: "kenken", sizes: [4, 5, 6, 7, 8, 9], isDrawn: true },
  { name: "Futoshiki", variant: "futoshiki", sizes: [4, 5, 6, 7, 8, 9], isDrawn: true },
  { name: "Towers", rules: "mudoku", variant: "skyscraper", sizes: [4, 5, 6, 7], isDrawn: true },
  ...[
    "Killer",
    "Thermo",
    "Arrow",
    "Kropki",
    "XV",
    "Renban",
    "Whispers",
    "Sandwich",
    "Skyscraper",
  ].map((name): Offer => ({
    name,
    variant: name.toLowerCase(),
    sizes: [4, 6, 8, 9],
    isDrawn: true,
  })),
];

export const LEVELS: Level[] = ["easy", "medium", "hard", "diabolical"];

export class KindFields {
  readonly element: HTMLElement;
  private readonly kind: HTMLSelectElement;
  private readonly size = choice([]);
  private readonly level = choice([
    ["", "Any"],
    ...LEVELS.map((it): [string, string] => [it, capitalised(it)]),
  ]);

  constructor(purpose: "generate" | "type") {
    const offers = OFFERS.filter((offer) => purpose === "generate" || !offer.isDrawn);
    this.kind = choice(offers.map(({ name }) => [name, name]));
    this.kind.addEventListener("change", () => this.adapt());
    this.element = h(
      "div.fields",
      {},
      field("Kind", this.kind),
      field("Size", this.size),
      purpose === "generate" && field("Level", this.level),
    );
    this.adapt();
  }

  get name(): string {
    return this.kind.value;
  }

  get value(): Kind {
    const { rules = "", variant = "" } = this.offer ?? {};
    return { rules, variant, size: Number(this.size.value), level: this.level.value };
  }

  private get offer(): Offer | undefined {
    return OFFERS.find(({ name }) => name === this.kind.value);
  }

  private adapt(): void {
    const { sizes = [] } = this.offer ?? {};
    const size = sizes.includes(Number(this.size.value))
      ? this.size.value
      : `${Math.min(9, ...sizes.slice(-1))}`;
    fill(this.size, ...choice(sizes.map((it) => [`${it}`, `${it}×${it}`])).options);
    this.size.value = size;
  }
}
