const held = new Set<string>();

addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

export const WASD = ["KeyW", "KeyA", "KeyS", "KeyD"];
export const IJKL = ["KeyI", "KeyJ", "KeyK", "KeyL"];

export function isHeld(code: string): boolean {
  return held.has(code);
}

/** Along x and z, each from -1 to 1. */
export function stick(keys: string[]): [number, number] {
  const [up, left, down, right] = keys.map((code) => Number(isHeld(code)));
  return [right - left, down - up];
}
