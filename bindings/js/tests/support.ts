import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { type Body, type BodyDef, World } from "samestep";
import { afterAll, expect } from "vitest";

export const PACKAGE = resolve(import.meta.dirname, "..");
export const ROOT = resolve(PACKAGE, "../..");

/** Runs a program that `cargo test --workspace` has built. */
export function native(program: string, ...words: string[]): string {
  const folder = process.env.SAMESTEP_NATIVE ?? join(ROOT, "target/debug");
  return execFileSync(join(folder, program), words, { encoding: "utf8", stdio: "pipe" });
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "samestep-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function withFloor(): World {
  const world = new World();
  world.spawn({ key: 1000, kind: "static", shape: { plane: true } });
  return world;
}

export function crate(world: World, def: BodyDef = {}): Body {
  return world.spawn({ shape: { box: [1, 1, 1] }, position: [0, 0.5, 0], mass: 10, ...def });
}

export function run(world: World, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) world.step();
}

export function expectRefusal(call: () => unknown, name: string, code: string, message = /./): void {
  expect(call).toThrow(
    expect.objectContaining({ name, code, message: expect.stringMatching(message) as string }) as Error,
  );
}
