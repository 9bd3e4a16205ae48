// What the module calls to read and make values. `rust/boundary/host.rs` declares each function.

import { ArgumentError, EngineError, RecordingError, RollbackError, SceneError, UsageError } from "./errors.js";
import { classes, HANDLE, heap, Part, Resource } from "./objects.js";
import { Poses } from "./poses.js";
import type { NumberArray, Quat, Vec3 } from "./values.js";

/** Above the engine's own limits, and low enough that a copy fits in the module's memory. */
const MOST_ITEMS = 1 << 26;
const MOST_BYTES = 1 << 29;
const AXES = ["x", "y", "z", "w"];

type Fields = Record<string, unknown>;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (isList(value)) return `a list of ${value.length}`;
  return isObject(value) ? "an object" : String(value);
}

function refuse(wanted: string, value: unknown): never {
  throw new ArgumentError(`must be ${wanted}, but is ${describe(value)}`);
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function isTyped(value: unknown): value is NumberArray {
  return ArrayBuffer.isView(value) && "length" in value;
}

function isList(value: unknown): value is unknown[] | NumberArray {
  return Array.isArray(value) || isTyped(value);
}

// Reading values

export function number(value: unknown): number {
  return typeof value === "number" ? value : refuse("a number", value);
}

export function integer(value: unknown, least: number, most: number): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  return fits ? value : refuse(`a whole number from ${least} to ${most}`, value);
}

export function wide(value: unknown): bigint {
  if (value === Infinity) return 2n ** 64n - 1n;
  const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  const fits = typeof whole === "bigint" && whole === BigInt.asUintN(64, whole);
  return fits ? whole : refuse("a whole number from 0 to 2⁵³ - 1, or a bigint of 64 bits", value);
}

export function flag(value: unknown): boolean {
  return typeof value === "boolean" ? value : refuse("true or false", value);
}

export function text(value: unknown): string {
  return typeof value === "string" && value.length <= MOST_BYTES / 3 ? value : refuse("a string under 170 MB", value);
}

export function bytes(value: unknown): Uint8Array {
  const view = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
  if (!isTyped(view) || view.BYTES_PER_ELEMENT !== 1) refuse("a Uint8Array or an ArrayBuffer", value);
  return view.length <= MOST_BYTES ? (view as Uint8Array) : refuse(`at most ${MOST_BYTES} bytes`, value);
}

export function callable(value: unknown): void {
  if (typeof value !== "function") refuse("a function", value);
}

/** One of the `count` numbers of a vector or a quaternion. */
export function component(value: unknown, index: number, count: number): number {
  const found = isList(value) ? value.length === count && value[index] : isObject(value) && value[AXES[index]];
  return typeof found === "number" ? found : refuse(`${count} numbers, ${AXES.slice(0, count).join(" ")}`, value);
}

/** How many items a list has, if each takes `width` numbers of a typed array. */
export function count(list: unknown, width: number): number {
  if (!isList(list)) refuse("an array", list);
  const items = isTyped(list) ? list.length / width : list.length;
  if (!Number.isInteger(items)) refuse(`a multiple of ${width} numbers`, list);
  return items <= MOST_ITEMS ? items : refuse(`at most ${MOST_ITEMS} items`, list);
}

export function item(list: unknown[] | NumberArray, index: number, width: number): unknown {
  return width > 1 && isTyped(list) ? list.subarray(index * width, (index + 1) * width) : list[index];
}

export function at(list: unknown[], index: number): unknown {
  return list[index];
}

// Reading by name

function camel(name: string): string {
  const word = name.replace("r#", "").replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return word[0].toLowerCase() + word.slice(1);
}

export function names(words: string): string[] {
  return words.split(" ").filter(Boolean).map(camel);
}

/** The values of these fields. Any other field is a mistake. */
export function pick(names: string[], value: unknown): unknown[] {
  if (!isObject(value) || isList(value)) refuse("an object", value);
  const stranger = Object.keys(value).find((key) => value[key] !== undefined && !names.includes(key));
  if (stranger === undefined) return names.map((name) => value[name]);
  throw new ArgumentError(`has the unknown field ${describe(stranger)} (known here: ${names.join(", ")})`);
}

export function choose(names: string[], value: unknown): number {
  const index = names.indexOf(value as string);
  return index >= 0 ? index : refuse(`one of ${names.map(describe).join(", ")}`, value);
}

/** The place of an object's `type` among the names, and its other fields. */
export function untag(names: string[], value: unknown): [number, Fields] {
  if (!isObject(value)) refuse("an object with a type", value);
  const { type, ...fields } = value;
  try {
    return [choose(names, type), fields];
  } catch (error) {
    throw within(error, "type");
  }
}

// Making values

export function assemble(names: string[], values: unknown[]): Fields {
  const object: Fields = {};
  for (let index = 0; index < names.length; index++) object[names[index]] = values[index];
  return object;
}

export function tagged(type: string, fields: Fields): Fields {
  return { type, ...fields };
}

export function list(values: unknown[]): unknown[] {
  return values;
}

export function vector(x: number, y: number, z: number): Vec3 {
  return { x, y, z };
}

export function quaternion(x: number, y: number, z: number, w: number): Quat {
  return { x, y, z, w };
}

/** Takes a view out of the module's memory. */
export function copy(view: NumberArray): NumberArray {
  return view.slice();
}

export function overwrite(target: unknown, floats: Float32Array): void {
  const fits = target instanceof Float32Array && target.length >= floats.length;
  if (!fits) refuse(`a Float32Array of at least ${floats.length}`, target);
  target.set(floats);
}

export function keepState(target: number[], words: Uint32Array): void {
  words.forEach((word, index) => (target[index] = word));
}

let doubles = new Float64Array(0);

/** Copies by hand, since making a view for each frame would be an allocation. */
export function fillPoses(poses: unknown, address: number, length: number): void {
  if (!(poses instanceof Poses)) refuse("a Poses", poses);
  if (doubles.buffer !== heap()) doubles = new Float64Array(heap());
  if (poses.data.length < length) poses.data = new Float64Array(2 * length);
  const data = poses.data;
  const start = (address >>> 0) / 8;
  for (let index = 0; index < length; index++) data[index] = doubles[start + index];
  poses.count = length / Poses.STRIDE;
}

// Objects

/** Zero for what is no resource. */
export function handleOf(value: unknown): number {
  return value instanceof Resource ? value[HANDLE] : 0;
}

export function idOf(value: unknown): unknown {
  return value instanceof Part ? value.id : value;
}

export function ownerOf(part: Part<unknown, unknown>): unknown {
  return part.world;
}

/** An object of a class, without that class's own constructor. */
export function resource([name]: string[], handle: number): unknown {
  return Reflect.construct(Resource, [handle], classes.get(name) as typeof Resource);
}

export function part([name]: string[], world: unknown, id: unknown): unknown {
  return new (classes.get(name) as typeof Part)(world, id);
}

export function call(callback: (first: unknown, second: unknown) => unknown, first: unknown, second: unknown): unknown {
  return callback(first, second);
}

// Errors

const FAILURES = { EngineError, RecordingError, RollbackError, UsageError };

/** The code is the first word of how Rust shows the error. */
export function failure(name: keyof typeof FAILURES, debug: string, message: string): Error {
  return new FAILURES[name](debug.split(/\W/, 1)[0] as never, message);
}

export function sceneFailure(message: string, line?: number, column?: number): Error {
  return new SceneError(message, line, column);
}

export function misfit(problem: string): Error {
  return new ArgumentError(problem);
}

/** Puts a field's name or an item's place before the path of a misfit. */
export function within(error: unknown, key: string | number): unknown {
  if (!(error instanceof ArgumentError)) return error;
  const rest = /^\w/.test(error.path) ? `.${error.path}` : error.path;
  return new ArgumentError(error.problem, (typeof key === "number" ? `[${key}]` : key) + rest);
}
