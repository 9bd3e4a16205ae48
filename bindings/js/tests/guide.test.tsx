// The code of the manual is that of `guide/`, and does what it says.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import Renderer from "@react-three/test-renderer";
import { expect, test, vi } from "vitest";

import { Level } from "./guide/level.js";
import { news, timeline } from "./guide/rollback.js";
import { hit, poses } from "./guide/world.js";
import { PACKAGE, ROOT } from "./support.js";

test.each(["docs/javascript.md", "docs/react.md", "bindings/js/README.md"])("the code of %s is tested", (page) => {
  const folder = join(PACKAGE, "tests/guide");
  const sources = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const blocks = [...readFileSync(join(ROOT, page), "utf8").matchAll(/```tsx?\n(.*?)```/gs)];
  expect(blocks).not.toEqual([]);
  for (const [, code] of blocks) expect(sources.join("")).toContain(code);
});

test("the ball is back where it was", () => expect([hit?.distance, poses.count]).toEqual([3.5, 2]));

test("the late jump is played", () => {
  expect([timeline.gameState.jumps, timeline.body(1).position.y > 0.1]).toEqual([1, true]);
  expect(news).toContainEqual(expect.objectContaining({ tick: 4, event: { type: "game", value: "jump" } }));
});

test("the crate lands", async () => {
  Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
  using log = vi.spyOn(console, "log").mockImplementation(() => {});
  const renderer = await Renderer.create(<Level />);
  await renderer.advanceFrames(60, 1 / 60);
  expect(log.mock.calls[0][0]).toBeCloseTo(Math.sqrt(2 * 9.81 * 2.5), 0);
  await renderer.unmount();
});
