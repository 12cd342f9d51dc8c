// Building the document. Strings only ever become text nodes.

export type Child = Node | string | false | null | undefined;
type Tags = HTMLElementTagNameMap;

/** An element from a `selector` such as `p.note`, with its properties and children. */
export function h<Tag extends keyof Tags>(
  selector: Tag | `${Tag}.${string}`,
  properties: Partial<Tags[Tag]> = {},
  ...children: Child[]
): Tags[Tag] {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag as Tag), properties);
  if (classes.length > 0) element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(
  text: string,
  onclick: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return h("button", { type: "button", onclick, ...properties }, text);
}

/** Whether the keys and the clipboard are this element's own business. */
export function takesText(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.matches("input:not([type=checkbox], [type=file], [type=range]), select, textarea")
  );
}

export function download(name: string, type: string, parts: BlobPart[]): void {
  /** Browsers read the address some time after the click. */
  const GRACE_MS = 60_000;
  const href = URL.createObjectURL(new Blob(parts, { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), GRACE_MS);
}
