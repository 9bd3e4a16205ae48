/** Whether two props hold equal data, since a render makes their arrays and objects afresh. */
export function same(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!isData(a) || !isData(b)) return false;
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, index) => same(item, b[index]));
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

/** A `Shape` is known by its identity, and a `Vector3` by its fields. */
function isData(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !("free" in value);
}

function isList(value: object): value is unknown[] {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
