// Loading the module.

import { connect } from "./objects.js";
import * as glue from "./wasm/engine.js";
import * as packed from "./wasm/packed.js";

let loading: Promise<void> | undefined;
let isLoaded = false;

/** Readies the engine. Await it before anything else; every call gives the same promise. */
export function init(): Promise<void> {
  return (loading ??= load());
}

/** Whether `init` has finished. */
export function isInitialised(): boolean {
  return isLoaded;
}

/** What `packer/unpack.rs` exports. */
interface Unpacker {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  unpack(): number;
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

async function unpack(bytes: Uint8Array): Promise<Uint8Array> {
  const { instance } = await WebAssembly.instantiate(decode(packed.unpacker));
  const unpacker = instance.exports as unknown as Unpacker;
  const buffer = (length: number): Uint8Array => {
    const address = unpacker.buffer(length);
    return new Uint8Array(unpacker.memory.buffer, address, length);
  };
  buffer(bytes.length).set(bytes);
  return buffer(unpacker.unpack());
}

async function load(): Promise<void> {
  const { memory } = await glue.default({ module_or_path: await unpack(decode(packed.engine)) });
  connect(glue, memory);
  isLoaded = true;
}
