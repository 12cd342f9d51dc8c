// What a key means, on any keyboard.

export interface Digit {
  value: number;
  /** Whether Shift is held for its own sake. On AZERTY it is needed just to type a digit. */
  isShifted: boolean;
}

export function digitOf(event: KeyboardEvent): Digit | undefined {
  const { key, code, shiftKey } = event;
  // With Ctrl, a digit's key needs no Shift on any keyboard.
  const isShifted = shiftKey && (event.ctrlKey || event.metaKey);
  if (/^\d$/.test(key)) return { value: Number(key), isShifted };
  // With Shift, or on AZERTY without it, a digit's key gives a sign.
  const value = /^Digit(\d)$/.exec(code)?.[1];
  return value === undefined ? undefined : { value: Number(value), isShifted: shiftKey };
}

/** The key's name in small letters. A letter of another script is the Latin one in its place. */
export function keyOf({ key, code }: KeyboardEvent): string {
  const isForeign = /^[^\P{Letter}\p{Script=Latin}]$/u.test(key);
  return ((isForeign && /^Key(\w)$/.exec(code)?.[1]) || key).toLowerCase();
}

/** Whether Space and Enter would press the element that has the focus. */
export function isOnControl({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("button, summary, input");
}
