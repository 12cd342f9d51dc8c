// What a key means, on any keyboard.

export interface Digit {
  value: number;
  /** Whether Shift is held for its own sake. On AZERTY it is needed just to type a digit. */
  isShifted: boolean;
}

export function digitOf({ key, code, shiftKey }: KeyboardEvent): Digit | undefined {
  if (/^\d$/.test(key)) return { value: Number(key), isShifted: false };
  // With Shift, or on AZERTY without it, a digit's key gives a sign.
  const value = /^Digit(\d)$/.exec(code)?.[1];
  return value === undefined ? undefined : { value: Number(value), isShifted: shiftKey };
}

/** Whether Space and Enter would press the element that has the focus. */
export function isOnControl({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("button, summary, input");
}
