// Times the package beside Rapier's, and weighs both. docs/performance.md gives the method.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { build } from "vite";

import { engines } from "./engines.js";

/** @import { Engine, Scene } from "./engines.js" */

const [ROUNDS, FRAMES, DEPTH] = [3, 30, 8];
const WORKLOADS = ["arena", "pyramid"];

/** @type {(work: () => void) => number} */
function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @type {(scene: Scene, engine: Engine) => (tick: number) => void} */
function player(scene, engine) {
  const places = new Map(scene.body.map(({ name }, index) => [name, index]));
  const actions = Array.from({ length: scene.steps + DEPTH }, (_, tick) =>
    scene.action?.filter((it) => it.tick === tick),
  );
  return (tick) => {
    for (const {
      body,
      velocity: [x, y, z],
    } of actions[tick] ?? [])
      engine.setVelocity(places.get(body) ?? 0, { x, y, z });
    engine.step();
  };
}

/** @type {(scene: Scene, engine: Engine) => number} */
function meanStep(scene, engine) {
  const advance = player(scene, engine);
  const total = time(() => {
    for (let tick = 0; tick < scene.steps; tick++) advance(tick);
  });
  return total / scene.steps;
}

/** @type {(scene: Scene, engine: Engine) => number} */
function meanFrame(scene, engine) {
  const [advance, interval] = [player(scene, engine), scene.steps / FRAMES];
  let total = 0;
  for (let tick = 0; tick < scene.steps; advance(tick++)) {
    if (tick % interval !== interval / 2) continue;
    const awake = [...scene.body.keys()].filter(engine.isAwake);
    const body = awake[tick % awake.length];
    /** @type {(kick: number[], ticks: number) => void} */
    const predict = ([dx, dy, dz], ticks) => {
      const { x, y, z } = engine.velocity(body);
      engine.setVelocity(body, { x: x + dx, y: y + dy, z: z + dz });
      for (let slot = 0; slot < ticks; engine.save(slot++)) advance(tick + slot);
    };
    engine.save(DEPTH);
    predict([-1, 2, -2], DEPTH - 1);
    total += time(() => {
      engine.restore(DEPTH);
      predict([2, 3, 1], DEPTH);
      engine.hash();
    });
    engine.restore(DEPTH);
  }
  return total / FRAMES;
}

/**
 * All that a package exports, as a bundler would send it.
 * @type {(name: string) => Promise<number[]>}
 */
async function download(name) {
  const input = fileURLToPath(import.meta.resolve(name));
  const rolldownOptions = { input, preserveEntrySignatures: /** @type {const} */ ("strict") };
  const built = await build({ configFile: false, logLevel: "error", build: { write: false, rolldownOptions } });
  const code = Buffer.from("output" in built ? built.output[0].code : "");
  return [code, gzipSync(code, { level: 9 }), brotliCompressSync(code)].map(({ length }) => length / 1e6);
}

/** @type {(what: string, unit: string, figures: number[]) => void} */
function row(what, unit, [ours, theirs]) {
  console.log(
    `| ${what} | ${ours.toPrecision(3)} ${unit} | ${theirs.toPrecision(3)} ${unit} | ${(theirs / ours).toFixed(2)} |`,
  );
}

const folder = mkdtempSync(join(tmpdir(), "samestep-"));
execFileSync("python3", [join(import.meta.dirname, "../../../benches/workloads"), folder, ...WORKLOADS]);
console.log("| | samestep | Rapier | Lead |\n|---|--:|--:|--:|");
for (const workload of WORKLOADS) {
  const parsed = /** @type {unknown} */ (JSON.parse(readFileSync(join(folder, `${workload}.json`), "utf8")));
  const scene = /** @type {Scene} */ (parsed);
  for (const measure of [meanStep, meanFrame]) {
    const best = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      Object.values(engines).forEach((make, index) => {
        const engine = make(scene, measure === meanFrame ? DEPTH - 1 : 0);
        best[index] = Math.min(best[index], measure(scene, engine));
        engine.free();
      });
    }
    row(`${measure === meanStep ? "Step" : "Rollback frame"} on ${workload}`, "ms", best);
  }
}
rmSync(folder, { recursive: true });

const sizes = await Promise.all(["samestep", "@dimforge/rapier3d-deterministic-compat"].map(download));
["Download", "With gzip", "With Brotli"].forEach((what, index) =>
  row(
    what,
    "MB",
    sizes.map((it) => it[index]),
  ),
);
