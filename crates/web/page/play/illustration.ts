// Steps, as pictures.

import type { Accent, Picture, Spot } from "../board/picture";
import {
  type Candidate,
  type Link,
  type Shape,
  type Step,
  type Unit,
  cellAt,
} from "../engine/protocol";

/** A chain, and the step whose reason it is: the one being shown, or one inside that. */
export interface Strand {
  title: string;
  step: Step;
  links: Link[];
}

/** A step's message goes on to spell out its chains. */
export function sentenceOf(step: Step): string {
  return step.message.split("\n")[0] ?? "";
}

export function strandsOf(step: Step, path = ""): Strand[] {
  const own = step.chains.map((links, nth) => {
    const chain = step.chains.length > 1 ? `Chain ${nth + 1}` : "Chain";
    const inner =
      nth === 0
        ? `Inner step ${path}: ${sentenceOf(step)}`
        : `Inner step ${path}, chain ${nth + 1}`;
    return { title: path ? inner : chain, step, links };
  });
  const inner = (step.inner ?? []).flatMap((it, nth) =>
    strandsOf(it, `${path && `${path}.`}${nth + 1}`),
  );
  return [...own, ...inner];
}

export function cellsOf(units: Unit[], shape: Shape): number[] {
  return units.flatMap(
    ({ unit, index }) =>
      shape.units.find((it) => it.unit === unit && it.index === index)?.cells ?? [],
  );
}

/** The cells of the constraints at these positions, from 1, other than those that only add units. */
export function cellsOfClues(
  { constraints = [], units = [] }: Pick<Link, "constraints" | "units">,
  shape: Shape,
): number[] {
  const inUnits = new Set(cellsOf(units, shape));
  const all = constraints.map((it) => shape.constraints[it - 1]?.cells ?? []);
  return all
    .filter((cells) => cells.length < shape.order || !cells.every((it) => inUnits.has(it)))
    .flat();
}

/** Draws all of `step`, or else one of its strands as far as the link of index `last`. */
export function illustrate(
  picture: Picture,
  shape: Shape,
  step: Step,
  partly?: { strand: Strand; last: number },
): void {
  const spot = ({ cell, value }: Candidate): Spot => ({ cell: cellAt(cell, shape.order), value });
  const accent = (candidates: Candidate[], kind: Accent): void => {
    for (const candidate of candidates) picture.accent(spot(candidate), kind);
  };
  const chain = (links: Link[], current?: Link): void => {
    for (const link of links) {
      accent([link], link.holds ? "on" : "off");
      for (const cause of link.causes.flatMap((nth) => links[nth - 1] ?? [])) {
        picture.arrows.push({
          from: spot(cause),
          to: spot(link),
          holds: link.holds,
          isCurrent: link === current,
        });
      }
    }
  };
  const current = partly?.strand.links[partly.last];
  if (partly && current) {
    picture.tint(cellsOf(current.units ?? [], shape), "unit").tint([spot(current).cell], "focus");
    picture.tint(cellsOfClues(current, shape), "clue");
    accent(current.pattern ?? [], "pattern");
    chain(partly.strand.links.slice(0, partly.last + 1), current);
    return;
  }
  const placed = step.placement ? [step.placement] : [];
  const focus =
    step.chains.length > 0 ? [...placed, ...step.eliminations].map((it) => it.cell) : step.cells;
  picture.tint(cellsOf(step.units, shape), "unit").tint(
    focus.map((it) => cellAt(it, shape.order)),
    "focus",
  );
  picture.tint(cellsOfClues(step, shape), "clue");
  accent(step.pattern, "pattern");
  for (const links of step.chains) chain(links);
  accent(step.eliminations, "struck");
  accent(placed, "placed");
}
