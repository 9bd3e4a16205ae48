// The module has the bits of the native program, and each reads the other's files.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { init, Playback, Recorder, Scene, Snapshot } from "samestep";
import { expect, test } from "vitest";

import { native, ROOT, temporaryFolder } from "./support.js";

await init();
const [golden, folder] = [join(ROOT, "golden"), temporaryFolder()];
const scenes = readdirSync(golden).filter((name) => /\.(toml|json|gltf)$/.test(name));

test("there are golden scenes", () => expect(scenes.length).toBeGreaterThan(20));

test.each(scenes)("%s has its native hashes, and its files pass both ways", (name) => {
  const [path, file] = [join(golden, name), (suffix: string) => join(folder, `${name}.${suffix}`)];
  using scene = new Scene(path, readFileSync(path), (mesh) => readFileSync(mesh));
  const half = Math.floor(scene.steps / 2);
  native(
    "samestep",
    "run",
    path,
    "--threads=1",
    `--steps=${half}`,
    "--snapshot",
    file("snapshot"),
    "--record",
    file("replay"),
  );

  using world = scene.start();
  using recorder = new Recorder(world, { namesOf: scene });
  const record = (end: number) => {
    while (world.tick < end) {
      scene.advance(world);
      recorder.endTick(world);
    }
  };
  record(half);
  using saved = world.save();
  expect(Buffer.from(saved.toBytes()).equals(readFileSync(file("snapshot")))).toBe(true);
  writeFileSync(file("ours.snapshot"), saved.toBytes());
  expect(native("samestep", "info", file("ours.snapshot"))).toContain(world.hash());
  record(scene.steps);

  // It exits with 1 if any body differs at any tick.
  writeFileSync(file("ours.replay"), recorder.finish());
  native("samestep", "diff", file("ours.replay"), path.replace(/\.\w+$/, ".trace"));
  const last = world.hash();
  expect(native("samestep", "seek", file("ours.replay"), `--tick=${scene.steps}`)).toContain(last);

  using playback = new Playback(readFileSync(file("replay")));
  expect(playback.verify()).toBeNull();
  playback.seek(half);
  expect(playback.hash()).toBe(saved.hash());

  using theirs = new Snapshot(readFileSync(file("snapshot")));
  world.restore(theirs);
  while (world.tick < scene.steps) scene.advance(world);
  expect(world.hash()).toBe(last);
});

test("files of every format version open", () => {
  const saved = (prefix: string) => readdirSync(join(golden, "saved")).filter((name) => name.startsWith(prefix));
  for (const name of saved("snapshot.")) {
    using snapshot = new Snapshot(readFileSync(join(golden, "saved", name)));
    expect(snapshot.bodyIds().length).toBeGreaterThan(0);
  }
  for (const name of saved("recording.")) {
    using playback = new Playback(readFileSync(join(golden, "saved", name)));
    expect(playback.lastTick).toBeGreaterThan(playback.firstTick);
  }
});
