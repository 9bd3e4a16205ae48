// Objects whose data lies in the module's memory.

import { NotInitialisedError } from "./errors.js";
import type * as glue from "./wasm/engine.js";

let loaded: { exports: typeof glue; memory: WebAssembly.Memory } | undefined;

export function connect(exports: typeof glue, memory: WebAssembly.Memory): void {
  loaded = { exports, memory };
}

function connection(): NonNullable<typeof loaded> {
  if (!loaded) throw new NotInitialisedError();
  return loaded;
}

export function engine(): typeof glue {
  return connection().exports;
}

export function heap(): ArrayBuffer {
  return connection().memory.buffer;
}

/** The size of the module's memory, which never shrinks, and how many objects have yet to be freed. */
export function memoryUse(): { bytes: number; objects: number } {
  return { bytes: heap().byteLength, objects: engine().liveObjects() };
}

/** Those of which the module makes objects. */
export const classes = new Map<string, object>();

export const HANDLE = Symbol("handle");

const collector = new FinalizationRegistry((handle: number) => engine().release(handle));

/**
 * Holds memory in the module. Free it when you are done, or declare it with `using`. The garbage collector frees one
 * that is forgotten, but only late, since it cannot see how large it is.
 */
export class Resource {
  readonly [HANDLE]: number;

  protected constructor(handle: number) {
    this[HANDLE] = handle;
    collector.register(this, handle, this);
  }

  /** Any later use throws, except freeing it again. */
  free(): void {
    collector.unregister(this);
    engine().release(this[HANDLE]);
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** A body, a collider or a joint. It is only a world and an id, so there is nothing to free. */
export class Part<World, Id> {
  constructor(
    readonly world: World,
    readonly id: Id,
  ) {}
}
