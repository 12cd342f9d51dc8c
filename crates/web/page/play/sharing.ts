// A link to the game.

import { tick } from "../controls/fields";
import { button, fill, h } from "../dom";
import type { Game } from "../game/game";
import { linkTo } from "../game/link";

/** WebKit lets a page write to the clipboard only during a click, so the text follows as a promise. */
async function copy(text: Promise<string>): Promise<void> {
  const blob = text.then((it) => new Blob([it], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

export function sharing(game: Game): HTMLElement {
  const [label, withPosition] = tick("With my position");
  const result = h("div.stack", { role: "status" });
  withPosition.addEventListener("change", () => fill(result));
  const share = async (): Promise<void> => {
    const link = linkTo(game, withPosition.checked);
    const isCopied = copy(link).then(
      () => true,
      () => false,
    );
    const box = h("input", { value: await link, readOnly: true, ariaLabel: "Link" });
    fill(result, box);
    if (!(await isCopied)) box.select();
    result.append(h("p.quiet", {}, (await isCopied) ? "Copied." : "Copy it from the box."));
  };
  const actions = h(
    "div.actions",
    {},
    button("Copy link", () => void share()),
    !game.isDraft && label,
  );
  return h("div.stack", {}, actions, result);
}
