import { init, memoryUse, Poses, Shape } from "samestep";
import { expect, test } from "vitest";

import { crate, run, withFloor } from "./support.js";

await init();

test("200,000 saves and restores grow the module's memory by nothing", () => {
  using world = withFloor();
  const [box] = [0, 1, 2].map((level) => crate(world, { position: [0, level + 0.5, 0], canSleep: false }));
  const cycle = (count: number) => {
    for (let index = 0; index < count; index++) {
      using saved = world.save();
      box.applyImpulse([1, 0, 0]);
      if (index % 10 === 0) world.step();
      world.restore(saved);
    }
  };
  run(world, 10);
  cycle(100);
  const before = memoryUse();
  cycle(200_000);
  expect(memoryUse()).toEqual(before);
});

test("poses stay in one array, and read rightly after memory has grown", () => {
  using world = withFloor();
  const box = crate(world, { key: 3, position: [1, 9, 2], angularVelocity: [1, 2, 3] });
  const poses = new Poses();
  const row = () => {
    const { position: p, rotation: q } = box;
    return [3, p.x, p.y, p.z, q.x, q.y, q.z, q.w];
  };
  world.readPoses(poses);
  const [array, { bytes }] = [poses.data, memoryUse()];

  using terrain = new Shape({ heightfield: { cell: 1, columns: 1024, heights: new Float32Array(1 << 20) } });
  expect([terrain.view.type, memoryUse().bytes > bytes]).toEqual(["triangles", true]);
  expect([poses.count, ...poses.data.subarray(0, 8)]).toEqual([2, ...row()]);
  run(world, 5);
  world.readPoses(poses, "moved");
  expect([poses.count, ...poses.data.subarray(0, 8)]).toEqual([1, ...row()]);
  expect(poses.data).toBe(array);
});
