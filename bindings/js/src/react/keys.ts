/** Names a body or a joint for good, so that the order in which React mounts it changes no bit. */
export type Key = number | string;

/** The engine's id for a key. A number is its own, and a string gives one from 2⁵² up, by FNV-1a. */
export function keyOf(key: Key): number {
  if (typeof key === "number") return key;
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(key)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return 2 ** 52 + Number(BigInt.asUintN(52, hash ^ (hash >> 52n)));
}
